from collections.abc import Iterator

from suitewise.api import ERROR, WARNING, ConfigFile, Identity, Options, Problem, nodes, rule

BAD = """
import { defineConfig } from '@playwright/test';

export default defineConfig({
  use: { baseURL: 'http://localhost:3000' },
});
"""
GOOD = BAD.replace("3000' }", "3000', trace: 'retain-on-failure' }")

_ON_RETRY = {"on-first-retry", "on-all-retries", "retry-with-trace"}


@rule(
    id="CI-001",
    title="No trace or screenshot on failure",
    severity=WARNING,
    qaiq=ERROR,
    heuristic=True,
    bad=BAD,
    good=GOOD,
    example_path="playwright.config.ts",
)
def no_evidence(config: ConfigFile) -> Iterator[Problem]:
    """A failure in CI that leaves no trace or screenshot can only be rerun, not understood.

    A setting in any project, spread or imported base counts. A trace that is recorded only on a
    retry does not count beside `retries: 0`. A config that runs no test, such as one for
    `merge-reports`, is not judged.
    """
    top = config.options
    if top.has_unknown_projects or config.is_base or not config.runs_tests:
        return
    sections = (top, *top.projects)
    modes = {
        mode for one in sections for key in ("trace", "screenshot") for mode in _modes(one, key)
    }
    modes.discard("off")
    if not modes:
        problem = "This config keeps neither a trace nor a screenshot of a failed test."
    elif modes <= _ON_RETRY and _never_retries(sections):
        problem = "This config records a trace only on a retry, and `retries` is 0."
    else:
        return
    advice = "Set `trace: 'retain-on-failure'` under `use`."
    yield Problem(config.head, f"{problem} {advice}", identity=Identity("", "trace"))


def _modes(section: Options, key: str) -> Iterator[object]:
    """None stands for a value that is not known."""
    forms = section.get("use", key)
    if forms.unknown:
        yield None
    for written in forms.found:
        if isinstance(written.node, nodes.ObjectLiteral):
            mode = section.get("use", key, "mode").sole
            yield mode.constant if mode else None
        else:
            yield written.constant


def _never_retries(sections: tuple[Options, ...]) -> bool:
    """Left unset, they may be meant to come from `--retries`."""
    retries = [section.get("retries") for section in sections]
    counts = {written.constant for forms in retries for written in forms.found}
    return counts == {0} and not any(forms.unknown for forms in retries)

from collections.abc import Iterator

from suitewise.api import ERROR, ON_RETRY, WARNING, ConfigFile, Identity, Options, Problem, rule

BAD = """
import { defineConfig } from '@playwright/test';

export default defineConfig({
  use: { baseURL: 'http://localhost:3000' },
});
"""
GOOD = BAD.replace("3000' }", "3000', trace: 'retain-on-failure' }")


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

    A setting in any project, spread or imported base counts, and so does `--trace` in a script or
    a pipeline. One that applies only outside CI does not, nor does a trace that is recorded only
    on a retry beside `retries: 0`. A config that runs no test, such as one for `merge-reports`, is
    not judged.
    """
    top = config.options
    if top.has_unknown_projects or config.is_base or not config.runs_tests:
        return
    sections = (top, *top.projects)
    settings = [one.mode("use", key) for one in sections for key in ("trace", "screenshot")]
    if any(forms.unknown for forms in settings):
        return
    found = (written for forms in settings for written in forms.found)
    modes = {one.constant for one in found if one.in_ci is not False or not config.is_for_ci}
    modes.discard("off")
    if not modes:
        problem = "This config keeps neither a trace nor a screenshot of a failed test."
    elif modes <= ON_RETRY and _never_retries(sections):
        problem = "This config records a trace only on a retry, and `retries` is 0."
    else:
        return
    if config.is_flag_given(r"--trace[ =](?!off)"):
        return
    advice = "Set `trace: 'retain-on-failure'` under `use`."
    yield Problem(config.head, f"{problem} {advice}", identity=Identity("", "trace"))


def _never_retries(sections: tuple[Options, ...]) -> bool:
    """Left unset, they may be meant to come from `--retries`."""
    retries = [section.get("retries") for section in sections]
    counts = {written.constant for forms in retries for written in forms.found}
    return counts == {0} and not any(forms.unknown for forms in retries)

from collections.abc import Iterator

from suitewise.api import INFO, MORE_WORKERS, ConfigFile, Identity, Problem, rule

BAD = """
import { defineConfig } from '@playwright/test';

export default defineConfig({
  workers: process.env.CI ? 1 : undefined,
});
"""
GOOD = """
import { defineConfig } from '@playwright/test';

export default defineConfig({
  fullyParallel: true,
  workers: process.env.CI ? 4 : undefined,
});
"""


@rule(
    id="CI-003",
    title="No parallelism in CI",
    severity=INFO,
    qaiq=INFO,
    heuristic=True,
    bad=BAD,
    good=GOOD,
    example_path="playwright.config.ts",
)
def no_parallelism(config: ConfigFile) -> Iterator[Problem]:
    """Tests that always run one after another are slow, and come to depend on their order
    unnoticed.

    One worker can be right on a small machine, or when the pipeline shards the suite: suppress
    the finding and say so. A config named for local use, such as `playwright-local.config.js`, is
    not judged, nor is one that runs no test, or whose scripts or pipeline pass more `--workers`.
    """
    problems = list(_problems(config)) if config.is_for_ci and config.runs_tests else []
    # Last, since it reads every pipeline above the config.
    if problems and not config.is_flag_given(MORE_WORKERS):
        yield from problems


def _problems(config: ConfigFile) -> Iterator[Problem]:
    top = config.options
    workers = top.given("workers")
    for given in () if workers.unknown else workers.found:
        forms = top.expand(given)
        in_ci = [value for value in forms.found if value.in_ci is not False]
        # An unknown or unset value is no doubt once the branch for CI is known.
        is_sure = any(value.in_ci for value in in_ci) or not (forms.unknown or forms.unset)
        if in_ci and is_sure and all(value.constant in (1, "1") for value in in_ci):
            message = "CI runs one test at a time. Allow more workers, or shard the suite."
            yield from config.problems_at(given, in_ci[0], message)
    sections = (top, *top.projects)
    settings = [one.given(key) for one in sections for key in ("workers", "fullyParallel")]
    is_set = top.has_unknown_projects or any(one.found or one.unknown for one in settings)
    if not is_set and not config.is_base:
        message = (
            "This config sets no parallelism, so the tests of a file run in order. "
            "Set `fullyParallel: true`, or choose a number of `workers`."
        )
        yield Problem(config.head, message, identity=Identity("", "fullyParallel"))

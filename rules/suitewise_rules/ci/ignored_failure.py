from collections.abc import Iterator

from suitewise.api import WARNING, Cause, PipelineFile, Problem, Tolerance, ignored_runs, rule

BAD = """
jobs:
  e2e:
    runs-on: ubuntu-latest
    steps:
      - run: npx playwright test
        continue-on-error: true
      - uses: actions/upload-artifact@v4
        with: { name: report, path: playwright-report }
"""
GOOD = """
jobs:
  e2e:
    runs-on: ubuntu-latest
    steps:
      - run: npx playwright test
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: { name: report, path: playwright-report }
"""


@rule(
    id="CI-102",
    title="Test run that cannot fail the pipeline",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    example_path=".github/workflows/e2e.yml",
)
def ignored_failure(pipeline: PipelineFile) -> Iterator[Problem]:
    """When a failed Playwright run leaves the pipeline green, no test in it can stop a change.

    That is the effect of `continue-on-error`, `allow_failure` and their kin, of `|| true` and
    `set +e`, and of a pipe into `tee` in GitHub's default shell. The scripts of package.json are
    followed. The rule is silent when a later step reads the outcome, judges the reports, runs the
    tests again or exits with a failure.
    """
    reported: set[Tolerance] = set()
    for job in pipeline.jobs:
        for command, tolerance in ignored_runs(job):
            if tolerance not in reported:
                reported.add(tolerance)
                run = Cause(pipeline.path, pipeline.source, command, "Playwright runs here.")
                yield Problem(tolerance, _message(tolerance), causes=(run,))


def _message(tolerance: Tolerance) -> str:
    where = f" in the script `{tolerance.script}` of package.json" if tolerance.script else ""
    if tolerance.words == "| tee":
        advice = "Add `shell: bash` to the step, which turns on pipefail."
    else:
        advice = "Remove it, or fail a later step on the outcome."
    return f"`{tolerance.words}`{where} keeps the pipeline green when Playwright fails. {advice}"

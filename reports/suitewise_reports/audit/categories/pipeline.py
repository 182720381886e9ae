"""9. CI/CD Integration & Observability."""

import os

from suitewise_reports.audit.categories.artifacts import (
    ADD_REPORTER,
    KEEP_ARTIFACTS,
    PUBLISH,
    artifact,
    published,
    reporter,
    unpublished,
)
from suitewise_reports.audit.evidence import Place, Suite
from suitewise_reports.audit.rubric import Action, Fact, NotApplicable, Readings, Share, category

_RUN_IN_CI = Action(
    "Run the suite in CI",
    "Add a job that runs it on each pull request and uploads its report.",
    "pipeline",
)
_GATE = Action(
    "Let a failing test fail the pipeline",
    "Remove `continue-on-error`, `allow_failure` and `|| true` from the test run.",
)
RUNS = Fact("runs-in-ci", "A pipeline runs the suite", 1, _RUN_IN_CI)
IGNORED = Share(
    "ignored-failures",
    "Test runs whose failure leaves the pipeline green",
    {5: 0, 3: 50, 2: 99, 1: None},
    _GATE,
    rules=("CI-102",),
)
RESULTS = Fact("results-published", "The pipeline publishes results", 2, PUBLISH)
DIAGNOSTICS = Fact(
    "report-published", "A report or artifacts are published after a failure", 3, PUBLISH
)
REPORTER = Fact("reporter", "A reporter writes results to a file", 3, ADD_REPORTER)
EVIDENCE = Fact("failure-evidence", "A failure leaves a trace or a screenshot", 2, KEEP_ARTIFACTS)


@category(9, "CI/CD Integration & Observability", weight=3)
def measure(suite: Suite) -> Readings:
    """A failure that stops nothing, or that needs a local re-run to be understood, gets ignored."""
    delivery = suite.delivery
    if not delivery.runs and delivery.foreign:
        name = os.path.basename(delivery.foreign)
        raise NotApplicable(f"No pipeline that was read runs the suite, and {name} cannot be read.")
    others = (Place(each.path, 1, "runs none of these tests") for each in delivery.pipelines)
    yield RUNS.of(*(run.place for run in delivery.runs), instead=others)._replace(lacking=())
    if delivery.runs:
        tolerated = filter(None, (run.tolerance for run in delivery.runs))
        hidden = suite.unless_suppressed("CI-102", tolerated)
        hidden += suite.findings(*IGNORED.rules)
        yield from IGNORED.of(hidden, max(len(hidden), len(delivery.runs)))
        yield RESULTS.of(*(each.place for each in delivery.uploads), instead=unpublished(suite))
        yield DIAGNOSTICS.of(published(suite), instead=unpublished(suite))
    yield REPORTER.of(reporter(suite, browsable=False))
    yield EVIDENCE.of(artifact(suite, "trace") or artifact(suite, "screenshot"))

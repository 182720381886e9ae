"""A suite test by test: what each reaches, and what that makes of the score's opportunities."""

from collections import Counter
from collections.abc import Callable, Iterable

from suitewise.document import Document
from suitewise.findings import FileReport, Finding, Report, TestOutline
from suitewise.model.api_calls import Kind
from suitewise.model.config import ConfigFile
from suitewise.model.file import SuiteFile
from suitewise.model.reached import ReachedCode, ReachedFindings, code_reached
from suitewise.model.setting import Setting
from suitewise.model.tests import Test
from suitewise.runs.evidence import run_counts

# The test goes on meanwhile.
_COSTS_NO_TIME = Setting.HANDLER | Setting.UNAWAITED


def outlined(report: FileReport, document: Document) -> FileReport:
    """One file's share of the work, as plain data."""
    if not isinstance(document, SuiteFile):
        return report
    places = {
        dimension: tuple(document.source.position(span.start) for span in spans)
        for dimension, spans in document.opportunities().items()
        if dimension in report.opportunities
    }
    configs = tuple(each.path for each in document.running_configs) if document.tests else ()
    outlines = tuple(_outline(test, configs) for test in document.tests)
    is_config = isinstance(document, ConfigFile)
    return report._replace(outlines=outlines, opportunity_places=places, is_config=is_config)


def followed(report: Report, findings_of: Callable[[str], Iterable[Finding]]) -> Report:
    """Gives each test its findings, and keeps the opportunities that running tests reach.

    `findings_of` is asked about the helpers that lie outside the report.
    """
    known = {file.path: file.findings for file in report.files}
    findings = ReachedFindings(lambda path: known[path] if path in known else findings_of(path))
    tests = tuple(
        test._replace(findings=tuple(findings.within(test.code)))
        for file in report.files
        for test in file.outlines
    )
    running = [test for test in tests if test.runs]
    reached = ReachedCode(code for test in running for code in test.code)
    configs = {config for test in running for config in test.configs}

    def earned(file: FileReport) -> dict[str, int]:
        counts = Counter(file.opportunities)
        for dimension, places in file.opportunity_places.items():
            counts[dimension] -= sum(not reached.holds(file.path, place) for place in places)
        is_idle = not running or (file.is_config and file.path not in configs)
        return {} if is_idle else dict(+counts)

    files = tuple(file._replace(opportunities=earned(file)) for file in report.files)
    return report._replace(files=files, tests=tests)


def _outline(test: Test, configs: tuple[str, ...]) -> TestOutline:
    file = test.file
    steps = [step for part in test.parts for step in part]
    sleeps = (step for step in steps if step.kind is Kind.SLEEP)
    return TestOutline(
        path=file.path,
        line=test.listed_line,
        title=file.mask(test.full_title),
        tags=tuple(dict.fromkeys(map(file.mask, test.tags))),
        runs=test.is_run_by_a_project,
        code=tuple(code_reached(test)),
        configs=configs,
        sleep_ms=round(
            sum(step.milliseconds or 0 for step in sleeps if not step.setting & _COSTS_NO_TIME)
        ),
        unknown_calls=frozenset(step.call.name for step in steps if step.kind is Kind.UNKNOWN),
        is_wrapped=test.wrapped is not None,
        is_shared=file.is_left_out and file.is_collected,
        counts=run_counts(test),
    )

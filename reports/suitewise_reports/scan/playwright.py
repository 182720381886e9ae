"""Takes what the engine knows of a Playwright suite in place of the JavaScript table's guesses."""

from collections.abc import Iterator, Mapping

from suitewise import wordlists
from suitewise.findings import FileReport, Report
from suitewise.model.assertions import as_assertion
from suitewise.model.declarations import SKIPS
from suitewise.model.file import SuiteFile
from suitewise.model.tests import Test
from suitewise.syntax.suffixes import is_script
from suitewise.workspace import Workspace
from suitewise_reports.output.plain import relative_path
from suitewise_reports.output.questions import CANNOT_FAIL_RULES
from suitewise_reports.scan.facts import Case, Known, Signal, Site, SourceFile

RULE_SIGNALS = {
    **dict.fromkeys((*CANNOT_FAIL_RULES, "ASR-004"), Signal.CANNOT_FAIL),
    "WAIT-001": Signal.SLEEP,
    "ISO-001": Signal.SHARED_STATE,
    "ASR-001": Signal.NO_ASSERTION,
}


def suite_reports(report: Report, root: str) -> dict[str, FileReport]:
    """The scripts that the engine takes for suite code. A config is not among them."""
    return {
        relative_path(file.path, root): file
        for file in report.files
        if file.checked
        and is_script(file.path)
        and (file.tests or ".config." not in file.path.rpartition("/")[2])
    }


def known_of(workspace: Workspace, path: str) -> Known | None:
    """The model knows a test, a skip and an assertion under any name."""
    file, known = workspace.document(path), None
    if isinstance(file, SuiteFile):
        known = Known(list(map(_case, file.tests)), [*_assertions(file), *_skips(file)])
    workspace.release(path)
    return known


def _case(test: Test) -> Case:
    start, end, body = test.call.start, test.call.end, (test.title_node or test.call).end
    scope = start if not test.title_node else test.parent.call.start if test.parent else 0
    return Case(test.title, start, end, start, body, scope, is_off=not test.is_run_by_a_project)


def _assertions(file: SuiteFile) -> Iterator[tuple[int, Signal, str]]:
    for call in file.calls:
        is_helper = file.graph.helpers and file.graph.is_assertion_helper(file.operation(call))
        if is_helper or as_assertion(call, file.callee(call)):
            yield call.start, Signal.ASSERTION, ""


def _skips(file: SuiteFile) -> Iterator[tuple[int, Signal, str]]:
    declarations = file.declarations
    found = {m.call: m.switches_off for m in declarations.modifiers if m.path[0] in SKIPS}
    for call, always in (found | dict.fromkeys(declarations.switched_off.values(), True)).items():
        # Only an argument is a reason: a comment may be a step that is yet to be written.
        given = file.constant(call.args[-1]) if call in found and call.args else ""
        reason = given if isinstance(given, str) else ""
        yield call.start, Signal.SKIP if always else Signal.CONDITIONAL_SKIP, reason
        if wordlists.FLAKINESS.search(reason):
            yield call.start, Signal.FLAKY, reason


def adopt_findings(files: Mapping[str, SourceFile], reports: Mapping[str, FileReport]) -> None:
    """A finding that was suppressed with a reason is left out, as everywhere else."""
    for path, report in reports.items():
        if not (file := files.get(path)):
            continue
        file.test_count = report.tests
        file.frameworks["playwright"] = {""}
        for signal in RULE_SIGNALS.values():
            file.test.sites[signal] = []
        for finding in report.findings:
            if finding.rule_id in RULE_SIGNALS:
                site = Site(path, finding.range.line, f"{finding.rule_id} {finding.title}")
                file.test.sites[RULE_SIGNALS[finding.rule_id]].append(site)
        if all(test.skipped for test in file.tests):
            file.test.sites[Signal.NO_ASSERTION] = []

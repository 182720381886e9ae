"""Takes what the engine knows of a Playwright suite in place of the JavaScript table's guesses."""

from collections.abc import Mapping

from suitewise.findings import FileReport, Report
from suitewise.model.file import SuiteFile
from suitewise.syntax.suffixes import is_script
from suitewise.workspace import Workspace
from suitewise_reports.output.plain import relative_path
from suitewise_reports.scan.facts import Case, Signal, Site, SourceFile

RULE_SIGNALS = {
    "WAIT-001": Signal.SLEEP,
    "ISO-001": Signal.SHARED_STATE,
    "ASR-001": Signal.NO_ASSERTION,
    **dict.fromkeys(("ASR-002", "ASR-004", "ASR-101", "ASR-102", "ASR-103"), Signal.CANNOT_FAIL),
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


def engine_cases(workspace: Workspace, path: str) -> list[Case]:
    """The model knows a test under any name, and whether it runs."""
    file = workspace.document(path)
    cases = []
    for test in file.tests if isinstance(file, SuiteFile) else ():
        start, end, body = test.call.start, test.call.end, (test.title_node or test.call).end
        scope = start if not test.title_node else test.parent.call.start if test.parent else 0
        cases.append(Case(test.title, start, end, start, body, scope, is_off=not test.runs))
    workspace.release(path)
    return cases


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

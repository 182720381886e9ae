"""The findings of a probe, and its fixes. Both come from the stored evidence, as in `check`."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from suitewise.errors import SuitewiseError
from suitewise.files.atomic import replace_file
from suitewise.files.disk import Disk
from suitewise.findings import Finding, Report
from suitewise.fixing import apply_edits
from suitewise.model.api_calls import method_span
from suitewise.model.operations import Site
from suitewise.model.tests import Test
from suitewise.rule import Rule
from suitewise.syntax.nodes import Call
from suitewise.workspace import Workspace

RULE_OF = {"slow": "RUN-101", "skip": "RUN-102", "sleeps": "RUN-103"}


class Written(NamedTuple):
    """The findings whose fixes were written."""

    findings: list[Finding]

    @property
    def places(self) -> list[tuple[str, int, str]]:
        """The path, the former line and the title of each fix."""
        return [(each.path, each.range.line, each.fix.title) for each in self.findings if each.fix]

    def line_now(self, path: str, line: int) -> int:
        own = (each.fix for each in self.findings if each.path == path)
        return line + sum(
            text.count("\n") - (where.end_line - where.line)
            for fix in own
            for where, text in (fix.edits if fix else ())
            if (where.end_line, where.end_column) <= (line, 1) or where.end_line < line
        )


def findings_about(
    tests: Sequence[Test], probes: Collection[str], root: str, rules: Iterable[Rule]
) -> Report:
    """Those on the lines that these tests run through, in their helpers too."""
    sites = {Site(test.call, test.file.module) for test in tests}
    sites |= {each.site for test in tests for step in test.steps for each in step.stack}
    lines = {
        (module.path, line)
        for node, module in sites
        for where in [module.script.source.range(node)]
        for line in range(where.line, where.end_line + 1)
    }

    def is_ours(finding: Finding) -> bool:
        return (finding.path, finding.range.line) in lines

    workspace = Workspace(root, rules, select=[RULE_OF[name] for name in probes])
    return Report(
        tuple(
            file._replace(
                findings=tuple(filter(is_ours, file.findings)),
                suppressed=tuple(each for each in file.suppressed if is_ours(each.finding)),
            )
            for file in workspace.check({path for path, _ in lines}).files
        )
    )


def write_fixes(sleeps: Collection[Site], root: str, rules: Iterable[Rule]) -> Written:
    """Replaces these sleeps, except those that have no fix or whose finding is suppressed."""
    sources = {module.path: module.script.source for _, module in sleeps}
    places = {
        (module.path, module.script.source.range(method_span(node)))
        for node, module in sleeps
        if isinstance(node, Call)
    }
    report = Workspace(root, rules, select=[RULE_OF["sleeps"]]).check(sources)
    fixable = [each for each in report.findings if each.fix and (each.path, each.range) in places]
    changed = {}
    for path, findings in groupby(fixable, lambda each: each.path):
        if Disk().read(path) != sources[path].raw:
            raise SuitewiseError(f"{path}: cannot be written: it changed while it was being probed")
        edits = [edit for each in findings if each.fix for edit in each.fix.edits]
        changed[path] = apply_edits(sources[path], edits)
    for path, data in changed.items():
        replace_file(path, data)
    return Written(fixable)

"""The findings that a test inherits: those of its hooks, fixtures, helpers and page objects."""

import os
from collections import Counter
from collections.abc import Sequence
from functools import partial

from suitewise.findings import Finding, Severity
from suitewise.model.reached import ReachedFindings, code_reached
from suitewise.model.tests import Test
from suitewise.rule import RUN_EVIDENCE
from suitewise_reports.output.plain import counted
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.markup import Markup, Piece, joined
from suitewise_server.lsp.session import Session

_MOST_RULES = 4
_MOST_PLACES = 3
_WORST_FIRST = (Severity.ERROR, Severity.WARNING, Severity.INFO)
_NOUNS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "hint"}


def inherited_findings(session: Session, buffer: Buffer, test: Test) -> list[Finding]:
    """The worst first. Those in the test's own lines are underlined there already."""
    if not test.runs:
        return []
    own = test.file.source.range(test.call)
    reached = ReachedFindings(partial(session.findings_beside, buffer)).within(code_reached(test))
    found = [
        each
        for each in reached
        if not (each.path == test.file.path and own.holds(each.range[:2]))
        # What a run showed in a shared hook may be about another test.
        and each.dimension != RUN_EVIDENCE
    ]
    return sorted(found, key=lambda each: _WORST_FIRST.index(each.severity))


def tally(findings: Sequence[Finding]) -> str:
    counts = Counter(each.severity for each in findings)
    return ", ".join(counted(count, _NOUNS[severity]) for severity, count in counts.items())


def describe_inherited(markup: Markup, session: Session, findings: Sequence[Finding]) -> None:
    """A row for each rule. No code is quoted, so no value of another file can get out."""
    by_rule: dict[str, list[Finding]] = {}
    for each in findings:
        by_rule.setdefault(each.rule_id, []).append(each)
    rows = [[Piece("Inherits", "bold"), Piece(f" {tally(findings)}")]]
    for rule_id, found in list(by_rule.items())[:_MOST_RULES]:
        places = [[place(session, each.path, *each.range[:2])] for each in found[:_MOST_PLACES]]
        if rest := found[_MOST_PLACES:]:
            places.append([Piece(f"{len(rest):,} more")])
        rows.append([Piece(f"{rule_id} {found[0].title}: "), *joined(places)])
    if others := list(by_rule)[_MOST_RULES:]:
        rows.append([Piece(f"Also {', '.join(others)}")])
    markup.section()
    markup.lines(rows)


def place(session: Session, path: str, line: int, column: int) -> Piece:
    return Piece(f"{os.path.basename(path)}:{line}", link=session.link(path, line, column))

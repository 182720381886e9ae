"""Hover on what runs have shown: a RUN finding's evidence, and the counts of a test."""

from suitewise.findings import Finding
from suitewise.model.tests import Test
from suitewise.runs.evidence import run_counts
from suitewise_reports.output.plain import counted, listed
from suitewise_server.lsp.inherited import place
from suitewise_server.lsp.markup import Markup, Piece
from suitewise_server.lsp.session import Session


def describe_evidence(
    markup: Markup, session: Session, finding: Finding, test: Test | None
) -> None:
    """What was seen here takes the place of the rule's example. `test` is the one around it."""
    markup.title(f"{finding.rule_id}: {finding.title}")
    markup.text(f"Evidence: {finding.message}")
    rows = [
        [place(session, each.path, *each.range[:2]), Piece(f" {each.message}")]
        for each in finding.related
    ]
    if test and (counts := _counts(test)):
        rows.append(counts)
    if finding.fix:
        rows.append([Piece(f"Quick fix: {finding.fix.title}")])
    if rows:
        markup.lines(rows)
    markup.prose(finding.rationale)


def describe_runs(markup: Markup, test: Test) -> None:
    if counts := _counts(test):
        markup.section()
        markup.lines([counts])


def _counts(test: Test) -> list[Piece]:
    counts = run_counts(test)
    if counts is None:
        return []
    facts = [f"failed {counts.failed:,} of {counted(counts.attempts, 'attempt')}"]
    if counts.last_failed:
        facts[0] += f", last on {counts.last_failed}"
    if counts.retried:
        facts.append(f"{counted(counts.retried, 'run')} passed only on a retry")
    if counts.projects:
        facts.append(f"flaky in {listed(counts.projects)}")
    return [Piece("Run reports", "bold"), Piece(f": {test.file.mask('; '.join(facts))}")]

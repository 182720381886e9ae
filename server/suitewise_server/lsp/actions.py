"""Code actions: a finding's fix, its suppression, and all safe fixes at once."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from suitewise.findings import Finding
from suitewise.fixing import is_safe_on_save, keeping_syntax
from suitewise.source import Source
from suitewise.suppressions.applying import can_be_suppressed
from suitewise.suppressions.insertion import suppression_edit
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.diagnostics import finding_diagnostic
from suitewise_server.lsp.edits import edits_towards, workspace_edit
from suitewise_server.lsp.markup import one_line
from suitewise_server.lsp.session import Session

QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = "source.fixAll.suitewise"
# The client's command, not the server's: the protocol has no way to ask for text.
_PROMPT_FOR_REASON = "suitewise.promptForReason"
# Its fix has passed real runs, so it comes before any that was only worked out.
_PROVEN = "RUN-103"
# A selection can hold thousands of findings; no menu is of use at that length.
_MOST_FINDINGS = 20


def code_actions(
    session: Session, buffer: Buffer, params: types.CodeActionParams
) -> list[types.CodeAction]:
    only = params.context.only
    actions: list[types.CodeAction] = []
    if not only or _is_among(QUICK_FIX, only):
        findings = _findings_near(session, buffer, params.range)
        actions += _fixes(session, buffer, findings)
        actions += _suppressions(session, buffer, findings)
    # Editors ask on each cursor move whether to show a light bulb, which lists no source action.
    is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
    if _is_among(FIX_ALL, only) if only else not is_automatic:
        actions += _fix_all(session, buffer)
    return actions


def _is_among(kind: str, only: Sequence[str]) -> bool:
    return any(not asked or f"{kind}.".startswith(asked + ".") for asked in only)


def _findings_near(session: Session, buffer: Buffer, asked: types.Range) -> list[Finding]:
    """The findings on the lines asked about, those under the cursor first."""
    start, end = buffer.positions.place(asked.start), buffer.positions.place(asked.end)
    last_line = end[0] - 1 if end[1] == 1 and end[0] > start[0] else end[0]
    near = [
        finding
        for finding in session.analysis(buffer).report.findings
        if finding.range.line <= last_line and finding.range.end_line >= start[0]
    ]
    near.sort(key=lambda finding: finding.range[:2] > end or finding.range[2:] < start)
    return near[:_MOST_FINDINGS]


def _fixes(session: Session, buffer: Buffer, findings: list[Finding]) -> Iterator[types.CodeAction]:
    if not any(finding.fix for finding in findings):
        return
    keeps_syntax = keeping_syntax(Source(buffer.text.encode(errors="replace")), buffer.path)
    for finding in sorted(findings, key=lambda finding: finding.rule_id != _PROVEN):
        if (fix := finding.fix) and keeps_syntax(fix):
            is_proven = finding.rule_id == _PROVEN
            yield types.CodeAction(
                title=one_line(fix.title) + " (proven by a probe)" * is_proven,
                kind=QUICK_FIX,
                diagnostics=[finding_diagnostic(finding, buffer.positions, session.locate)],
                is_preferred=fix.safe or is_proven or None,
                edit=workspace_edit(buffer, buffer.positions.text_edits(fix.edits), session.client),
            )


def _suppressions(
    session: Session, buffer: Buffer, findings: list[Finding]
) -> Iterator[types.CodeAction]:
    findings = [finding for finding in findings if can_be_suppressed(finding.rule_id)]
    document = session.document(buffer) if findings else None
    if document is None:
        return
    offered = set()
    for whole_file in (False, True):
        for finding in findings:
            rule_id, line = finding.rule_id, finding.range.line
            reach = rule_id, None if whole_file else line
            if reach in offered:
                continue
            offered.add(reach)
            edit = suppression_edit(document, line, rule_id, whole_file=whole_file)
            if edit is None:
                continue
            action = types.CodeAction(
                title=f"Suppress {rule_id}{' in this file' if whole_file else ''} with a reason",
                kind=QUICK_FIX,
                diagnostics=[finding_diagnostic(finding, buffer.positions, session.locate)],
            )
            if session.client.prompts_for_reason:
                target = {"uri": buffer.uri, "line": line - 1, "ruleId": rule_id}
                action.command = types.Command(
                    title=action.title,
                    command=_PROMPT_FOR_REASON,
                    arguments=[{**target, "wholeFile": True} if whole_file else target],
                )
            else:
                action.edit = workspace_edit(
                    buffer, buffer.positions.text_edits([edit]), session.client
                )
            yield action


def _fix_all(session: Session, buffer: Buffer) -> Iterator[types.CodeAction]:
    findings = session.analysis(buffer).report.findings
    if not any(finding.fix and is_safe_on_save(finding.fix) for finding in findings):
        return
    if edits := edits_towards(buffer, session.fixed_text(buffer)):
        yield types.CodeAction(
            title="Apply all safe suitewise fixes",
            kind=FIX_ALL,
            edit=workspace_edit(buffer, edits, session.client),
        )

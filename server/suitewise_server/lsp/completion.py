"""Completes a directive's keyword and its rule ids."""

import re

from lsprotocol import types

from suitewise.findings import Range
from suitewise.suppressions.applying import can_be_suppressed
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.session import Session

# Not a space or a comma: some editors would open every server's menu after each one.
TRIGGERS = ["-"]

_KEYWORDS = {
    "suitewise-disable-next-line": "Suppress rules on the next line of code, with a reason",
    "suitewise-disable-line": "Suppress rules on this line, with a reason",
    "suitewise-disable-file": "Suppress rules in this file, with a reason",
}
_KEYWORD_SO_FAR = re.compile(r"(?://|#|\*)\s*(suitew[\w-]*)$")
_IDS_SO_FAR = re.compile(r"(?:suitewise|qaiq)-disable-(?:next-line|line|file)(\s[\w\s,-]*)$")
_REST_OF_WORD = re.compile(r"(?:\w|-(?!-))*")
_LOOK_BEHIND = 1000


def completions(
    session: Session, buffer: Buffer, params: types.CompletionParams
) -> list[types.CompletionItem]:
    line, column = buffer.positions.place(params.position)
    text = buffer.positions.line(line)
    before = text[max(0, column - 1 - _LOOK_BEHIND) : column - 1]
    found = _KEYWORD_SO_FAR.search(before) or _IDS_SO_FAR.search(before)
    if not found or "--" in found[1] or not _is_in_comment(session, buffer, line, column):
        return []
    *named, typed = re.split(r"[\s,]+", found[1])
    rest = _REST_OF_WORD.match(text, column - 1)
    end = rest.end() + 1 if rest else column
    word = buffer.positions.range(Range(line, column - len(typed), line, end))
    if found.re is _KEYWORD_SO_FAR:
        return [
            types.CompletionItem(
                label=keyword,
                kind=types.CompletionItemKind.Keyword,
                detail=detail,
                text_edit=types.TextEdit(word, keyword),
            )
            for keyword, detail in _KEYWORDS.items()
        ]
    nearest = _nearest_findings(session, buffer, line)
    return [
        types.CompletionItem(
            label=rule.id,
            kind=types.CompletionItemKind.EnumMember,
            detail=rule.title,
            documentation=rule.rationale,
            sort_text=f"{nearest.get(rule.id, len(nearest)):03} {rule.id}",
            text_edit=types.TextEdit(word, rule.id),
        )
        for rule in session.rules(buffer).values()
        if can_be_suppressed(rule.id) and rule.id not in named
    ]


def _is_in_comment(session: Session, buffer: Buffer, line: int, column: int) -> bool:
    document = session.document(buffer)
    if document is None:
        return False
    offset = document.source.offset(line, column)
    return any(comment.start < offset <= comment.end for comment in document.comments)


def _nearest_findings(session: Session, buffer: Buffer, line: int) -> dict[str, int]:
    """Ranks the rules by how soon below the directive they have a finding."""
    findings = session.analysis(buffer).report.findings
    below = dict.fromkeys(finding.rule_id for finding in findings if finding.range.line > line)
    return {rule_id: rank for rank, rule_id in enumerate(below)}

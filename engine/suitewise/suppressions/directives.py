"""Reads suppression directives from a document's comments."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from suitewise.config.eslint_plugin import COUNTERPARTS
from suitewise.document import Comment, Document
from suitewise.patterns import pattern
from suitewise.reasons import reason_problem
from suitewise.source import Source
from suitewise.suppressions.extent import NextLines

_MARKERS = (b"suitewise-disable", b"qaiq-disable", b"eslint-disable")
# A directive begins its comment, or a line of a block comment.
_KEYWORD = pattern(
    rb"^[ \t*]*+((?:suitewise|qaiq)-disable-(?:next-line|line|file)"
    rb"|eslint-(?:disable(?:-next-line|-line)?|enable))(?!-?\w)",
    re.MULTILINE,
)
_PARAGRAPH_END = pattern(rb"\n[ \t*]*+(?:\r?\n|@)")
_MARGIN = pattern(r"\n[ \t*]*+")
_NAME = pattern(rb"[^\s,*]+")
_LEADING_IDS = pattern(rb"(?:[\s,*]*+[A-Za-z]++[-_]?\d++)++")


class RuleName(NamedTuple):
    """A rule as a directive names it, rightly or not."""

    start: int
    end: int
    id: str


class Directive(NamedTuple):
    """A comment that suppresses findings, or tries to.

    `start` and `end` span its words inside `comment`, and it stands on `line`.
    It covers the findings that start on `lines`. One that is `from_eslint` names our counterparts
    of its rules, and always has a substantive reason. `stray_text` follows the rule ids where the
    `--` was left out.
    """

    start: int
    end: int
    comment: Comment
    line: int
    names: tuple[RuleName, ...]
    reason: str
    lines: range
    whole_file: bool = False
    from_eslint: bool = False
    stray_text: str = ""

    @property
    def rule_ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name.id for name in self.names))


def may_hold_directives(data: bytes) -> bool:
    return b"-disable" in data and any(marker in data for marker in _MARKERS)


def lines_lacking_a_reason(document: Document, rule_id: str) -> list[range]:
    """Where an eslint comment would suppress the rule, if only it said why."""
    return [
        each.lines
        for each in read_directives(document, any_reason=True)
        if each.from_eslint and rule_id in each.rule_ids and reason_problem(each.reason)
    ]


def read_directives(
    document: Document,
    any_reason: bool = False,
    counterparts: Mapping[str, tuple[str, ...]] = COUNTERPARTS,
) -> list[Directive]:
    """In the order of the file. An eslint comment that counts for nothing here is left out."""
    source = document.source
    if not may_hold_directives(source.data):
        return []
    next_lines = NextLines(document)
    past_end = len(source.line_starts) + 1
    directives: list[Directive] = []
    open_blocks: dict[str, list[int]] = {}
    written = (one for comment in document.comments for one in written_in(comment, source))
    for keyword, found in written:
        line = found.line
        if keyword == "eslint-enable":
            for name in found.rule_ids or list(open_blocks):
                for index in open_blocks.pop(name, ()):
                    block = directives[index]
                    directives[index] = block._replace(lines=range(block.line, line + 1))
            continue
        if keyword.endswith("-next-line"):
            found = found._replace(lines=next_lines.below(found.comment))
        elif keyword.endswith("-file"):
            found = found._replace(lines=range(1, past_end), whole_file=True)
        elif keyword == "eslint-disable":
            found = found._replace(lines=range(line, past_end))
        if not keyword.startswith("eslint"):
            directives.append(found)
        elif any_reason or reason_problem(found.reason) is None:
            # Each rule of a block can be enabled again on its own.
            for named in found.names:
                ours = tuple(named._replace(id=id) for id in counterparts.get(named.id, ()))
                if ours and keyword == "eslint-disable":
                    open_blocks.setdefault(named.id, []).append(len(directives))
                if ours:
                    directives.append(found._replace(names=ours, from_eslint=True))
    return directives


def written_in(comment: Comment, source: Source) -> Iterator[tuple[str, Directive]]:
    """Each keyword with its directive, which so far covers its own line."""
    if "-disable" not in comment.text and "eslint-enable" not in comment.text:
        return
    text, base = comment.text.encode(), comment.text_start
    keywords = list(_KEYWORD.finditer(text))
    limits = [keyword.start() for keyword in keywords[1:]] + [len(text)]
    for keyword, limit in zip(keywords, limits, strict=False):
        start = keyword.end()
        paragraph_end = _PARAGRAPH_END.search(text, start, limit)
        body = text[start : paragraph_end.start() if paragraph_end else limit].rstrip(b" \t\r\n*")
        head, dashes, reason = body.partition(b"--")
        stray = b""
        if not dashes and not keyword[1].startswith(b"eslint"):
            ids = _LEADING_IDS.match(head)
            head, stray = (ids[0], head[ids.end() :]) if ids else (b"", head)
        at = base + start
        names = tuple(
            RuleName(at + word.start(), at + word.end(), word[0].decode())
            for word in _NAME.finditer(head)
        )
        span = base + keyword.start(1), at + len(body)
        line = source.line_of(span[0])
        found = Directive(*span, comment, line, names, _prose(reason), range(line, line + 1))
        yield keyword[1].decode(), found._replace(stray_text=_prose(stray))


def _prose(text: bytes) -> str:
    return " ".join(_MARGIN.sub(" ", text.lstrip(b"-").decode()).split())

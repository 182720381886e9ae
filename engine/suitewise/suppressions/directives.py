"""Reads suppression directives from a document's comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from suitewise.document import Comment, Document
from suitewise.reasons import reason_problem
from suitewise.source import Span
from suitewise.suppressions.eslint import COUNTERPARTS
from suitewise.suppressions.extent import Reach

_MARKERS = (b"suitewise-disable", b"qaiq-disable", b"eslint-disable")
# A directive begins its comment, or a line of a block comment.
_KEYWORD = re.compile(
    rb"^[ \t*]*+((?:suitewise|qaiq)-disable-(?:next-line|file)"
    rb"|eslint-(?:disable(?:-next-line|-line)?|enable))(?!-?\w)",
    re.MULTILINE,
)
_PARAGRAPH_END = re.compile(rb"\n[ \t*]*+(?:\r?\n|@)")
_MARGIN = re.compile(r"\n[ \t*]*+")
_NAME = re.compile(rb"[^\s,*]+")
_LEADING_IDS = re.compile(rb"(?:[\s,*]*+[A-Za-z]++[-_]?\d++)++")


class RuleName(NamedTuple):
    """A rule as a directive names it, rightly or not."""

    start: int
    end: int
    id: str


class Directive(NamedTuple):
    """`start` and `end` span its words inside `comment`; it stands on `line`.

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


class _Written(NamedTuple):
    keyword: str
    span: Span
    comment: Comment
    names: tuple[RuleName, ...]
    reason: str
    stray_text: str


def may_hold_directives(data: bytes) -> bool:
    return b"-disable" in data and any(marker in data for marker in _MARKERS)


def read_directives(document: Document) -> list[Directive]:
    """In the order of the file. An eslint comment that counts for nothing here is left out."""
    source = document.source
    if not may_hold_directives(source.data):
        return []
    reach = Reach(document)
    past_end = len(source.line_starts) + 1
    directives: list[Directive] = []
    open_blocks: dict[str, list[int]] = {}
    for found in (one for comment in document.comments for one in _written_in(comment)):
        line = source.line_of(found.span.start)
        if found.keyword == "eslint-enable":
            for name in [name.id for name in found.names] or list(open_blocks):
                for index in open_blocks.pop(name, ()):
                    block = directives[index]
                    directives[index] = block._replace(lines=range(block.line, line + 1))
            continue
        whole_file = found.keyword.endswith("-file")
        if found.keyword.endswith("-next-line"):
            lines = reach.lines_below(found.comment)
        elif found.keyword.endswith("-line"):
            lines = range(line, line + 1)
        else:
            lines = range(1 if whole_file else line, past_end)
        directive = Directive(*found.span, found.comment, line, found.names, found.reason, lines)
        if not found.keyword.startswith("eslint"):
            directives.append(
                directive._replace(whole_file=whole_file, stray_text=found.stray_text)
            )
        elif reason_problem(found.reason) is None:
            # Each rule of a block can be enabled again on its own.
            for named in found.names:
                ours = tuple(named._replace(id=id) for id in COUNTERPARTS.get(named.id, ()))
                if ours and found.keyword == "eslint-disable":
                    open_blocks.setdefault(named.id, []).append(len(directives))
                if ours:
                    directives.append(directive._replace(names=ours, from_eslint=True))
    return directives


def _written_in(comment: Comment) -> Iterator[_Written]:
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
        span = Span(base + keyword.start(1), base + start + len(body))
        yield _Written(keyword[1].decode(), span, comment, names, _prose(reason), _prose(stray))


def _prose(text: bytes) -> str:
    return " ".join(_MARGIN.sub(" ", text.lstrip(b"-").decode()).split())

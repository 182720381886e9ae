"""Finds the comments that are plainly meant as a directive, but are none."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from suitewise.document import Document
from suitewise.patterns import pattern

_LOOKALIKE = pattern(
    rb"(?im)^[ \t*]*+(@?(suitewise|qaiq)[-_: ]{1,3}"
    rb"(?:ignore|disable|skip|suppress|allow|off|expect-error)(?:[-_ ]?(?:next|line|file))*+"
    rb"|@?(suitewise|qaiq)-[\w-]{1,40}+):?(?=[ \t]++[a-z]++-\d|[ \t]*+(--|\r?$))"
)
_VERB = pattern(rb"(?i)ignore|disable|skip|suppress")


class Lookalike(NamedTuple):
    """The misspelled keyword, and the one that was most likely `meant`."""

    start: int
    end: int
    meant: str


def lookalikes(document: Document, real: Collection[int]) -> Iterator[Lookalike]:
    """`real` are the places where directives start."""
    data = document.source.data
    if not any(name in data for name in (b"uitewise", b"uiteWise", b"qaiq", b"QAIQ")):
        return
    for comment in document.comments:
        text, base = comment.text.encode(), comment.text_start
        for found in _LOOKALIKE.finditer(text):
            names_a_rule = found[4] is None
            if base + found.start(1) not in real and (names_a_rule or _VERB.search(found[1])):
                line = document.source.line_span(document.source.line_of(comment.start))
                is_beside_code = bool(data[line.start : comment.start].strip(b" \t{"))
                reach = "line" if is_beside_code else "next-line"
                meant = f"suitewise-disable-{'file' if b'file' in found[1].lower() else reach}"
                yield Lookalike(base + found.start(1), base + found.end(1), meant)

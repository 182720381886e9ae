"""The dotted names in a file's code, and what a language's table says that they mean."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from suitewise_reports.scan.facts import Signal
from suitewise_reports.scan.languages import BY_SUFFIX
from suitewise_reports.scan.languages.table import ROUTES
from suitewise_reports.scan.outline import Outline

_WORD = rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*+"
_CHAIN = rb"((?:(?<!\.)\.)?(?<![\w])%b(?:\s*+(?:[?!]{0,2}\.|::)\s*+%b){0,15})" % (_WORD, _WORD)
_TYPE_ARGUMENTS = rb"(?:::)?<[\w\s,.:<>?*&\[\]]{1,120}>"
# What follows a name is only looked at, since type arguments are names too.
_NAME = re.compile(_CHAIN + rb"(?=(!)\s*+[(\[{]|(?:%b)?[ \t]*+(\()|)" % _TYPE_ARGUMENTS)
_NAME_OR_BLOCK = re.compile(
    _CHAIN + rb"(?=(?!)(!)|(?:%b|\[[\w\s,.\[\]]{1,120}\])?[ \t]*+([({])|)" % _TYPE_ARGUMENTS
)
_BRACKET = re.compile(rb"[()\[\]{}]")
_LONGEST_ARGUMENTS = 400
_LONGEST_NAME = 300


class Name(NamedTuple):
    """`ending` is `(` for a call, `!` for a macro, `@` for an annotation, or empty."""

    text: str
    ending: str
    start: int
    end: int

    @property
    def dotted(self) -> str:
        return self.text.replace("::", ".") + self.ending


def read_names(outline: Outline, trailing_blocks: bool) -> Iterator[Name]:
    """Read from the emptied code, so they are found inside macros and syntax errors too."""
    declared = {declaration.name_start for declaration in outline.declarations}
    marked = {mark.name_start for mark in outline.marks}
    for found in (_NAME_OR_BLOCK if trailing_blocks else _NAME).finditer(outline.code):
        start = found.start()
        if start not in declared:
            ending = "@" if start in marked else "!" if found[2] else "(" if found[3] else ""
            written = found[1][:_LONGEST_NAME].translate(None, b" \t\r\n?!")
            yield Name(
                written.decode(errors="replace"), ending, start, max(found.end(), found.end(3))
            )


def arguments(outline: Outline, name: Name) -> str:
    """The start of what a call is given, or else the rest of the line."""
    end = min(name.end + _LONGEST_ARGUMENTS, len(outline.code))
    if outline.code[name.end - 1] in b"({":
        depth = 1
        for bracket in _BRACKET.finditer(outline.code, name.end, end):
            depth += 1 if bracket[0] in b"([{" else -1
            if not depth:
                end = bracket.start()
                break
    elif (line_end := outline.code.find(b"\n", name.end, end)) >= 0:
        end = line_end
    return outline.data[name.end : end].decode(errors="replace")


def signals(outline: Outline, suffix: str, name: Name, imported: Mapping[str, str]) -> set[Signal]:
    """`imported` spells out the file's local names."""
    written = name.dotted
    head = written.partition(".")[0].rstrip("(!@")
    rows = _rows_for(suffix, written)
    if head in imported:
        rows += _rows_for(suffix, imported[head] + written[len(head) :])
    return {
        signal
        for signal, pattern in rows
        if not pattern or re.search(pattern, arguments(outline, name))
    }


@lru_cache(maxsize=100_000)
def _rows_for(suffix: str, name: str) -> tuple[tuple[Signal, str], ...]:
    anything, rows = _compiled(suffix)
    if not anything.search(name):
        return ()
    return tuple((signal, given) for signal, pattern, given in rows if pattern.search(name))


@cache
def _compiled(suffix: str) -> tuple[re.Pattern[str], list[tuple[Signal, re.Pattern[str], str]]]:
    def last_words(pattern: str) -> re.Pattern[str]:
        return re.compile(rf"(?:^|(?<=[./:]))(?:{pattern})$")

    rows = [line.split() for line in (BY_SUFFIX[suffix].signals + ROUTES).splitlines() if line]
    anything = last_words("|".join(row[1] for row in rows))
    return anything, [(Signal[kind], last_words(name), "".join(rest)) for kind, name, *rest in rows]

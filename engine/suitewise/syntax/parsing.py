"""Parses bytes with tree-sitter, and gives up on a file that takes too long."""

import time
from functools import cache

import tree_sitter

from suitewise.errors import Unreadable
from suitewise.syntax.suffixes import SUFFIXES_WITHOUT_JSX

_DEADLINE_SECONDS = 2
# Too small to be slow even when hostile, so not worth the callbacks.
_HARMLESS_BYTES = 4096


def parse(data: bytes, path: str, edited: tree_sitter.Tree | None = None) -> tree_sitter.Tree:
    return parse_with(_grammar(jsx=not path.endswith(SUFFIXES_WITHOUT_JSX)), data, edited)


def parse_with(
    language: tree_sitter.Language, data: bytes, edited: tree_sitter.Tree | None = None
) -> tree_sitter.Tree:
    """Raises `Unreadable` after 2 seconds of this thread's own time, however busy the machine."""
    parser = tree_sitter.Parser(language)
    if len(data) <= _HARMLESS_BYTES:
        return parser.parse(data)
    view = memoryview(data)
    cheap_deadline = time.monotonic() + _DEADLINE_SECONDS
    deadline = time.thread_time() + _DEADLINE_SECONDS

    def read(offset: int, _point: tree_sitter.Point) -> memoryview:
        return view[offset:]

    def is_late(_offset: int, _has_error: bool) -> bool:
        return time.monotonic() > cheap_deadline and time.thread_time() > deadline

    try:
        if edited is None:
            tree = parser.parse(read, progress_callback=is_late)
        else:
            tree = parser.parse(read, edited, progress_callback=is_late)
    except ValueError:
        tree = None
    if tree is None:
        raise Unreadable(f"parsing took over {_DEADLINE_SECONDS} seconds")
    return tree


@cache
def _grammar(jsx: bool) -> tree_sitter.Language:
    import tree_sitter_typescript as grammars

    return tree_sitter.Language(grammars.language_tsx() if jsx else grammars.language_typescript())

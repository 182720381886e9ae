"""tree-sitter, with a deadline."""

import time
from functools import cache

import tree_sitter
import tree_sitter_typescript

from suitewise.errors import Unreadable
from suitewise.syntax.suffixes import SUFFIXES_WITHOUT_JSX

_DEADLINE_SECONDS = 2
# Too small to be slow even when hostile, so not worth the callbacks.
_HARMLESS_BYTES = 4096


def parse(data: bytes, path: str) -> tree_sitter.Tree:
    return parse_with(_grammar(jsx=not path.endswith(SUFFIXES_WITHOUT_JSX)), data)


def parse_with(language: tree_sitter.Language, data: bytes) -> tree_sitter.Tree:
    """Raises `Unreadable` after 2 seconds of this thread's own time, however busy the machine."""
    parser = tree_sitter.Parser(language)
    if len(data) <= _HARMLESS_BYTES:
        return parser.parse(data)
    view = memoryview(data)
    cheap_deadline = time.monotonic() + _DEADLINE_SECONDS
    deadline = time.thread_time() + _DEADLINE_SECONDS

    def is_late(_offset: int, _has_error: bool) -> bool:
        return time.monotonic() > cheap_deadline and time.thread_time() > deadline

    try:
        tree = parser.parse(lambda offset, _point: view[offset:], progress_callback=is_late)
    except ValueError:
        tree = None
    if tree is None:
        raise Unreadable(f"parsing took over {_DEADLINE_SECONDS} seconds")
    return tree


@cache
def _grammar(jsx: bool) -> tree_sitter.Language:
    grammars = tree_sitter_typescript
    return tree_sitter.Language(grammars.language_tsx() if jsx else grammars.language_typescript())

"""Parses an edited file from its earlier tree."""

from bisect import bisect_left
from typing import NamedTuple

from tree_sitter import Tree

from suitewise.syntax.parsing import parse


class Earlier(NamedTuple):
    """A file's text before the edit, and its tree."""

    data: bytes
    tree: Tree


def reparse(data: bytes, path: str, earlier: Earlier | None) -> Tree:
    """The same tree as `parse` gives. Error recovery may differ, so errors are parsed afresh."""
    if earlier is None or earlier.tree.root_node.has_error:
        return parse(data, path)
    old = earlier.data
    most = min(len(old), len(data))
    start = bisect_left(range(most), True, key=lambda n: old[: n + 1] != data[: n + 1])
    kept = bisect_left(range(most - start), True, key=lambda n: old[-n - 1 :] != data[-n - 1 :])
    old_end, new_end = len(old) - kept, len(data) - kept
    edited = earlier.tree.copy()
    edited.edit(
        start, old_end, new_end, _point(old, start), _point(old, old_end), _point(data, new_end)
    )
    tree = parse(data, path, edited)
    return parse(data, path) if tree.root_node.has_error else tree


def _point(data: bytes, offset: int) -> tuple[int, int]:
    return data.count(b"\n", 0, offset), offset - data.rfind(b"\n", 0, offset) - 1

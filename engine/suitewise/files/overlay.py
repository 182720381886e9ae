"""Unsaved text laid over other files."""

import os
import re
from collections.abc import Callable, Hashable, Iterator
from itertools import count, takewhile
from typing import NamedTuple

from suitewise.errors import Unreadable
from suitewise.files.base import MAX_FILE_BYTES, Files, ancestors, is_within
from suitewise.files.disk import too_large

_versions = count()


class _Layout(NamedTuple):
    """The buffers by their real paths, their files' names, and those that each folder lacks."""

    opened_as: dict[str, str]
    file_names: frozenset[str]
    children: dict[str, frozenset[str]]


class Overlay(Files):
    """Shows buffers in place of their files, under every name that leads to one, links included."""

    def __init__(self, base: Files) -> None:
        self._base = base
        self._buffers: dict[str, tuple[int, bytes]] = {}
        self._known_layout: _Layout | None = None

    def set(self, path: str, text: str) -> None:
        self.set_bytes(path, encodable(text).encode())

    def set_bytes(self, path: str, data: bytes) -> None:
        known = self._buffers.get(path)
        if known is None or known[1] != data:
            self._buffers[path] = next(_versions), data
        if known is None:
            self._known_layout = None

    def drop(self, path: str) -> None:
        if self._buffers.pop(path, None):
            self._known_layout = None

    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        buffer = self._buffer(path)
        if buffer is None:
            return self._base.read(path, limit)
        if len(buffer[1]) > limit:
            raise Unreadable(too_large(limit))
        return buffer[1]

    def is_file(self, path: str) -> bool:
        return path in self._buffers or self._base.is_file(path)

    def is_folder(self, path: str) -> bool:
        return path in self._layout.children or self._base.is_folder(path)

    def names(self, folder: str) -> list[str]:
        return sorted(
            self._layout.children.get(folder, frozenset()).union(self._base.names(folder))
        )

    def walk(self, folder: str, prune: Callable[[str], bool]) -> Iterator[str]:
        yield from self._base.walk(folder, prune)
        for path in list(self._buffers):
            if is_within(path, folder) and not self._base.is_file(path):
                between = takewhile(folder.__ne__, ancestors(os.path.dirname(path)))
                if not any(map(prune, between)):
                    yield path

    def stamp(self, path: str) -> Hashable:
        if buffer := self._buffer(path):
            return "unsaved", buffer[0]
        stamp = self._base.stamp(path)
        children = self._layout.children.get(path)
        return (stamp, children) if children else stamp

    def real(self, path: str) -> str:
        return self._base.real(path)

    def _buffer(self, path: str) -> tuple[int, bytes] | None:
        if path in self._buffers:
            return self._buffers[path]
        # Following links is slow, and a watching workspace stamps every path at each keystroke.
        if os.path.basename(path) not in self._layout.file_names:
            return None
        opened_as = self._layout.opened_as.get(self._base.real(path))
        return None if opened_as is None else self._buffers[opened_as]

    @property
    def _layout(self) -> _Layout:
        """Worked out on demand, since a folder that is moved takes many buffers with it."""
        if self._known_layout is None:
            opened_as = {self._base.real(path): path for path in self._buffers}
            names = frozenset(map(os.path.basename, (*self._buffers, *opened_as)))
            self._known_layout = _Layout(opened_as, names, self._unsaved_children())
        return self._known_layout

    def _unsaved_children(self) -> dict[str, frozenset[str]]:
        children: dict[str, list[str]] = {}
        for path in self._buffers:
            for below in ancestors(path):
                folder, name = os.path.split(below)
                if not name or self._base.is_file(below) or self._base.is_folder(below):
                    break
                children.setdefault(folder, []).append(name)
        return {folder: frozenset(names) for folder, names in children.items()}


def encodable(text: str) -> str:
    """A client's JSON can carry half of a surrogate pair, and UTF-8 cannot.

    U+FFFD takes each one's place, and is as wide however columns are counted.
    """
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)

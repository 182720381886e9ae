"""The one interface through which the engine sees files. Paths are absolute and normalised."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator

from suitewise.errors import Unreadable
from suitewise.source import Source

MAX_FILE_BYTES = 2 * 1024 * 1024
TOO_LARGE = "larger than 2 MB"


class Files(ABC):
    """A tree of files to read: the disk, an editor's buffers, git's index or a commit."""

    @abstractmethod
    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        """Raises `Unreadable` if the file is missing, special, closed to us or over `limit`."""

    @abstractmethod
    def is_file(self, path: str) -> bool:
        """Whether something other than a folder is there."""

    @abstractmethod
    def is_folder(self, path: str) -> bool: ...

    @abstractmethod
    def names(self, folder: str) -> list[str]:
        """What a folder holds directly, sorted; nothing if it is missing."""

    @abstractmethod
    def walk(self, folder: str, prune: Callable[[str], bool]) -> Iterator[str]:
        """Every file below `folder` that git would not ignore, outside the pruned folders.

        A folder that cannot be listed is yielded too, so that it is reported, not passed over.
        """

    def data(self, path: str) -> bytes:
        """A file in UTF-8, however it was saved; empty if it is missing or cannot be read."""
        try:
            return Source(self.read(path)).data if self.is_file(path) else b""
        except Unreadable:
            return b""

    def text(self, path: str) -> str:
        return self.data(path).decode()

    def stamp(self, path: str) -> Hashable:
        """A value that differs once the file or folder has changed, appeared or gone."""
        return None

    def real(self, path: str) -> str:
        """The path with symbolic links followed."""
        return path

    def is_link(self, path: str) -> bool:
        """Whether the last part of the path may be a symbolic link."""
        return self.real(path) != path


def ancestors(folder: str) -> Iterator[str]:
    """`folder` and each folder above it."""
    while True:
        yield folder
        parent = os.path.dirname(folder)
        if parent == folder:
            return
        folder = parent


def is_within(path: str, folder: str) -> bool:
    if path[1:2] == ":":
        # Windows spells one folder in several cases.
        path, folder = os.path.normcase(path), os.path.normcase(folder)
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)

"""The folders that the server was started with, and files that end at their edge."""

import os
from collections.abc import Callable, Iterator, Sequence

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.base import MAX_FILE_BYTES, Files, is_within
from suitewise.files.disk import Disk
from suitewise.files.walking import walk
from suitewise.workspace import Workspace
from suitewise_rules import RULES

_OUTSIDE = "outside the folders that the server may read"


class Roots(Files):
    """The disk as the MCP server may see it.

    Whatever lies outside the roots looks absent. A link that leads out is seen, but cannot be read.
    Relative paths, given and returned, start at `base`, the first root.
    """

    def __init__(self, folders: Sequence[str]) -> None:
        for folder in folders:
            if not os.path.isdir(folder):
                raise SuitewiseError(f"{folder}: no such folder")
        self.folders = [os.path.realpath(folder) for folder in folders]
        self.base = self.folders[0]
        self._disk = Disk()

    def admit(self, given: str) -> str:
        """A client's path, made absolute. Raises `SuitewiseError` if it leads out."""
        path = self._disk.real(os.path.join(self.base, given))
        if "\0" in given or not self._root_of(path):
            raise SuitewiseError(f"{given}: {_OUTSIDE} ({', '.join(self.folders)})")
        return path

    def workspace(self, path: str, files: Files | None = None) -> Workspace:
        """A fresh one, for an admitted path. `files` must be laid over these."""
        return Workspace(self._root_of(path) or self.base, RULES, files=files or self)

    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        if not self._holds(path):
            raise Unreadable(f"it leads {_OUTSIDE}")
        return self._disk.read(path, limit)

    def is_file(self, path: str) -> bool:
        return self._lists(path) and self._disk.is_file(path)

    def is_folder(self, path: str) -> bool:
        return self._lists(path) and self._disk.is_folder(path)

    def names(self, folder: str) -> list[str]:
        return self._disk.names(folder) if self._holds(folder) else []

    def real(self, path: str) -> str:
        return self._disk.real(path) if self._holds(path) else path

    def walk(self, folder: str, prune: Callable[[str], bool]) -> Iterator[str]:
        return walk(folder, prune, self._holds)

    def _root_of(self, real: str) -> str | None:
        return max((root for root in self.folders if is_within(real, root)), key=len, default=None)

    def _holds(self, path: str) -> bool:
        return bool(self._root_of(self._disk.real(path)))

    def _lists(self, path: str) -> bool:
        return self._holds(os.path.dirname(path)) or self._holds(path)

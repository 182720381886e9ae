"""The editor's buffers over the disk, without a look at every file on each keystroke."""

from collections.abc import Hashable

from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay

# Up to this many files, a look at the disk takes about a millisecond.
_FEW_FILES = 200


class EditorFiles(Overlay):
    """The files that the server's workspaces read.

    A refresh asks for the stamp of every path that was ever read: thousands, in a monorepo.
    So the disk's stamps are kept until `look_again`, which polling calls between keystrokes.
    """

    def __init__(self) -> None:
        super().__init__(Disk())
        self._on_disk: dict[str, Hashable] = {}

    def look_again(self) -> None:
        self._on_disk.clear()

    def set(self, path: str, text: str) -> None:
        if path not in self._buffers or len(self._on_disk) <= _FEW_FILES:
            self.look_again()
        super().set(path, text)

    def drop(self, path: str) -> None:
        self.look_again()
        super().drop(path)

    def stamp(self, path: str) -> Hashable:
        if path in self._on_disk:
            return self._on_disk[path]
        stamp = super().stamp(path)
        if self._buffer(path) is None:
            self._on_disk[path] = stamp
        return stamp

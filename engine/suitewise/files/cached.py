"""Remembers what was asked of the files, the missing ones too, and notices when it changes."""

from collections.abc import Callable, Hashable, Iterator

from suitewise.files.base import MAX_FILE_BYTES, Files


class CachedFiles(Files):
    """Caches the layout of other files. With `watch`, `changed` lists what has to be read again."""

    def __init__(self, files: Files, watch: bool) -> None:
        self._files = files
        self._watch = watch
        self._stamps: dict[str, Hashable] = {}
        self._read: set[str] = set()
        self._is_file: dict[str, bool] = {}
        self._is_folder: dict[str, bool] = {}
        self._names: dict[str, list[str]] = {}
        self._real: dict[str, str] = {}

    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        self._note(path)
        self._read.add(path)
        return self._files.read(path, limit)

    def was_read(self, path: str) -> bool:
        return path in self._read

    def is_file(self, path: str) -> bool:
        if path not in self._is_file:
            self._note(path)
            self._is_file[path] = self._files.is_file(path)
        return self._is_file[path]

    def is_folder(self, path: str) -> bool:
        if path not in self._is_folder:
            self._note(path)
            self._is_folder[path] = self._files.is_folder(path)
        return self._is_folder[path]

    def names(self, folder: str) -> list[str]:
        if folder not in self._names:
            self._note(folder)
            self._names[folder] = self._files.names(folder)
        return self._names[folder]

    def walk(self, folder: str, prune: Callable[[str], bool]) -> Iterator[str]:
        def noting(below: str) -> bool:
            if prune(below):
                return True
            self._note(below)
            return False

        self._note(folder)
        return self._files.walk(folder, noting)

    def stamp(self, path: str) -> Hashable:
        return self._files.stamp(path)

    def real(self, path: str) -> str:
        if path not in self._real:
            self._real[path] = self._files.real(path)
        return self._real[path]

    def is_link(self, path: str) -> bool:
        return self._files.is_link(path)

    def changed(self) -> list[str]:
        stamp = self._files.stamp
        return [path for path, seen in self._stamps.items() if stamp(path) != seen]

    def forget(self, path: str) -> bool:
        """Returns whether the layout changed: something appeared, went, or points elsewhere."""
        known = (
            (self._is_file, self._files.is_file),
            (self._is_folder, self._files.is_folder),
            (self._names, self._files.names),
            (self._real, self._files.real),
        )
        self._stamps.pop(path, None)
        self._note(path)
        moved = False
        for answers, ask in known:
            if path in answers and answers[path] != ask(path):
                del answers[path]
                moved = True
        return moved

    def _note(self, path: str) -> None:
        if self._watch and path not in self._stamps:
            self._stamps[path] = self._files.stamp(path)

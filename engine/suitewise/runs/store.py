"""Reads the files of `.suitewise/`, the folder beside a Playwright config that holds evidence."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.base import Files
from suitewise.findings import Skipped

FOLDER = ".suitewise"
PROBES = "probes.json"
RUNS = "runs.json"
# Each file, with the module and class of its record. Those are imported once the file exists.
RECORDS = {PROBES: ("suitewise.runs.probed", "Probes"), RUNS: ("suitewise.runs.counted", "Runs")}

_Record = TypeVar("_Record")


def path_of(folder: str, name: str) -> str:
    return os.path.join(folder, FOLDER, name)


class Store:
    """The evidence beside each config, read once. `folder` is always the config's."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._read: dict[str, Any] = {}

    def read(self, folder: str, name: str) -> Any:
        """A file's record, or None if it is missing or cannot be used."""
        found = self._load(folder, name)
        return None if isinstance(found, Skipped) else found

    def read_for_update(self, folder: str, name: str, empty: _Record) -> _Record:
        """Raises `SuitewiseError` for a file that cannot be used, lest it be written over."""
        found = self._load(folder, name)
        if isinstance(found, Skipped):
            raise SuitewiseError(f"{found.path}: {found.reason}")
        return empty if found is None else found

    def unusable(self, folders: Iterable[str]) -> Iterator[Skipped]:
        found = (self._load(folder, name) for folder in folders for name in RECORDS)
        return (each for each in found if isinstance(each, Skipped))

    def _load(self, folder: str, name: str) -> Any:
        path = path_of(folder, name)
        if path not in self._read:
            self._read[path] = self._decode(path, name) if self._files.is_file(path) else None
        return self._read[path]

    def _decode(self, path: str, name: str) -> Any:
        from importlib import import_module

        from suitewise.runs.format import MOST_BYTES, decode

        module, record = RECORDS[name]
        try:
            data = self._files.read(path, MOST_BYTES)
            return decode(data, getattr(import_module(module), record))
        except Unreadable as error:
            return Skipped(path, str(error))

"""An earlier state of the files under today's config."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress

from suitewise.config.lookup import CONFIG_NAMES
from suitewise.errors import ConfigError
from suitewise.files.base import MAX_FILE_BYTES, Files
from suitewise.workspace import Workspace


class WithCurrentConfig(Files):
    """Serves `files`, but takes suitewise's configs, and what they extend, from `now`.

    Turning a rule on then makes no old code new, and a config that was broken does no harm.
    """

    def __init__(self, files: Files, now: Workspace) -> None:
        self._files = files
        self._now = now
        self._extended: set[str] = set()

    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        return self._holder(path).read(path, limit)

    def is_file(self, path: str) -> bool:
        return self._holder(path).is_file(path)

    def is_folder(self, path: str) -> bool:
        return self._files.is_folder(path)

    def names(self, folder: str) -> list[str]:
        return self._files.names(folder)

    def walk(self, folder: str, prune: Callable[[str], bool]) -> Iterator[str]:
        return self._files.walk(folder, prune)

    def real(self, path: str) -> str:
        return self._holder(path).real(path)

    def _holder(self, path: str) -> Files:
        if os.path.basename(path) not in CONFIG_NAMES:
            return self._now.files if path in self._extended else self._files
        if self._now.files.is_file(path):
            # Whoever reads a broken one is told so.
            with suppress(ConfigError):
                self._extended.update(self._now.settings(path).sources)
        return self._now.files

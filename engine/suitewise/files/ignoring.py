"""What git would ignore."""

import os
from typing import TYPE_CHECKING, Protocol

from suitewise.errors import Unreadable
from suitewise.files.base import ancestors
from suitewise.files.disk import Disk
from suitewise.source import Source

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class Ignored(Protocol):
    def holds(self, path: str, is_folder: bool) -> bool: ...

    def entering(self, folder: str) -> "Ignored":
        """What is ignored inside a folder that has a .gitignore."""


def ignored_below(folder: str) -> Ignored:
    above = list(ancestors(folder))
    top = next((one for one in above if os.path.lexists(os.path.join(one, ".git"))), None)
    if top is None:
        return _Patterns()
    patterns = _Patterns().reading(top, os.path.join(top, ".git", "info", "exclude"))
    for parent in reversed(above[1 : above.index(top) + 1]):
        patterns = patterns.entering(parent)
    # Whoever names an ignored folder wants it read.
    return _Patterns() if folder != top and patterns.holds(folder, True) else patterns


class _Patterns:
    """Ignore files, the innermost first, each with the length of its folder's path."""

    def __init__(self, levels: tuple[tuple[int, "GitIgnoreSpec"], ...] = ()) -> None:
        self._levels = levels

    def holds(self, path: str, is_folder: bool) -> bool:
        for prefix, spec in self._levels:
            verdict = spec.check_file(path[prefix:] + "/" * is_folder).include
            if verdict is not None:
                return verdict
        return False

    def entering(self, folder: str) -> "_Patterns":
        return self.reading(folder, os.path.join(folder, ".gitignore"))

    def reading(self, folder: str, path: str) -> "_Patterns":
        try:
            lines = Source(Disk().read(path)).text.splitlines()
        except Unreadable:
            return self
        from pathspec import GitIgnoreSpec

        level = len(os.path.join(folder, "")), GitIgnoreSpec.from_lines(lines)
        return _Patterns((level, *self._levels))

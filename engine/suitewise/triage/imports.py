"""Which scripts of a repository import which, read from their bytes."""

from collections.abc import Iterable

from suitewise.membership.screening import imported_specifiers
from suitewise.project import Project


class Imports:
    """Among `scripts`. Text that only looks like an import counts, so there may be too many."""

    def __init__(self, project: Project, scripts: Iterable[str]) -> None:
        self._importers: dict[str, list[str]] = {}
        for path in scripts:
            for specifier in imported_specifiers(project.files.data(path)):
                if target := project.modules.specifiers.resolve(specifier, path):
                    self._importers.setdefault(target, []).append(path)

    def dependents(self, paths: Iterable[str]) -> set[str]:
        """These, and all that import one of them, however indirectly."""
        found = set(paths)
        pending = list(found)
        while pending:
            fresh = set(self._importers.get(pending.pop(), ())) - found
            found |= fresh
            pending += fresh
        return found

    def is_imported(self, path: str) -> bool:
        return path in self._importers

"""The files that a piece of code refers to, in any language."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import TypeVar

from suitewise_reports.scan.facts import SourceFile, Unit, Usage
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.links.go import GoLinks
from suitewise_reports.scan.links.modules import ModuleLinks
from suitewise_reports.scan.links.namespaces import NamespaceLinks
from suitewise_reports.scan.links.python import PythonLinks
from suitewise_reports.scan.links.rust import RustLinks
from suitewise_reports.scan.links.scripts import ScriptLinks

_Item = TypeVar("_Item")


class References:
    def __init__(self, inventory: Inventory) -> None:
        self._files = inventory.files
        self._links: dict[str, ModuleLinks | GoLinks | NamespaceLinks] = {
            "js": ScriptLinks(inventory),
            "python": PythonLinks(inventory),
            "rust": RustLinks(inventory),
            "go": GoLinks(inventory),
            "java": NamespaceLinks(inventory, "java"),
            "csharp": NamespaceLinks(inventory, "csharp"),
        }
        self.used_by = cache(self._used_by)
        self.named = cache(self._named)
        self.used_by_tests_in = cache(lambda file: self._targets(file, file.test))
        self.used_by_code_in = cache(lambda file: self._targets(file, file.main))
        # What each name was called before an import or a re-export gave it this one.
        self.aliases: defaultdict[str, set[str]] = defaultdict(set)
        for file in inventory.files.values():
            for entry in (*file.main.imports, *file.test.imports):
                for alias in {entry.local, entry.exported} - {entry.name, ""}:
                    self.aliases[alias].add(entry.name)

    def reached_from(self, files: Iterable[SourceFile]) -> set[SourceFile]:
        """Through all of each file, whether or not anything calls it."""
        return closure(files, self.used_by_code_in)

    def _used_by(self, file: SourceFile, in_tests: bool, units: frozenset[Unit]) -> set[SourceFile]:
        whole = file.test if in_tests else file.main
        imports = [entry for entry in whole.imports if entry.local or entry.exported or entry.name]
        imports += (entry for unit in units for entry in unit.loads)
        names = {name for unit in units for name in unit.names}
        return self._targets(file, Usage(imports, names, root=whole.root))

    def _named(self, file: SourceFile, names: frozenset[str]) -> set[SourceFile]:
        return self._targets(
            file, Usage([e for e in file.main.imports if e.name or e.local], {*names})
        )

    def _targets(self, file: SourceFile, usage: Usage) -> set[SourceFile]:
        paths = self._links[file.ecosystem].targets(file, usage)
        return {self._files[path] for path in paths if path != file.path}


def closure(start: Iterable[_Item], step: Callable[[_Item], Iterable[_Item]]) -> set[_Item]:
    found = set(start)
    pending = list(found)
    while pending:
        new = set(step(pending.pop())) - found
        found |= new
        pending += new
    return found

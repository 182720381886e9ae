"""JavaScript and TypeScript, with the engine's resolution of tsconfig paths and workspaces."""

import re

from suitewise.files.cached import CachedFiles
from suitewise.resolve.specifiers import Specifiers
from suitewise_reports.output.plain import relative_path
from suitewise_reports.scan.facts import SourceFile, Usage
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.links.modules import ModuleLinks, Place
from suitewise_reports.scan.path_roles import joined

_STANDS_FOR_SRC = re.compile(r"(?:[@~]/|#/?|\$(?=lib)|src/|(?:\.\./)+(?:dist|build|lib)\b/?)(.*)")


class ScriptLinks(ModuleLinks):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory)
        self._specifiers = Specifiers(CachedFiles(inventory.disk, watch=False), inventory.root)

    def targets(self, file: SourceFile, usage: Usage) -> set[str]:
        """A barrel is itself reached only where it is used whole, so it hands on all it has."""
        is_barrel = usage.root is file.main.root and not file.has_logic
        places = filter(None, (self._imported(file, e) for e in usage.imports if is_barrel))
        return super().targets(file, usage).union(*(self.follow(place, True) for place in places))

    def module(self, file: SourceFile, written: str) -> Place | None:
        found = self._specifiers.resolve(written, self.inventory.absolute(file.path))
        package = file.package
        if package and not (found and relative_path(found, self.inventory.root) in self.files):
            # A bundler's alias, the build's output and the package itself all stand for `src`.
            is_own = written.strip("./") in ("", package.name)
            if rest := _STANDS_FOR_SRC.fullmatch("src/" if is_own else written):
                manifest = self.inventory.absolute(package.manifest)
                found = self._specifiers.resolve(f"./{joined('src', rest[1])}", manifest)
        return Place(relative_path(found, self.inventory.root)) if found else None

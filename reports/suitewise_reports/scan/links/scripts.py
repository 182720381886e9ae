"""JavaScript and TypeScript, with the engine's resolution of tsconfig paths and workspaces."""

from suitewise.files.cached import CachedFiles
from suitewise.resolve.specifiers import Specifiers
from suitewise_reports.output.plain import relative_path
from suitewise_reports.scan.facts import SourceFile
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.links.modules import ModuleLinks, Place


class ScriptLinks(ModuleLinks):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory)
        self._specifiers = Specifiers(CachedFiles(inventory.disk, watch=False), inventory.root)

    def module(self, file: SourceFile, written: str) -> Place | None:
        found = self._specifiers.resolve(written, self.inventory.absolute(file.path))
        return Place(relative_path(found, self.inventory.root)) if found else None

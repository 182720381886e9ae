"""Python's imports, from the folders that a test run would have on its path."""

import sys

from suitewise_reports.scan.facts import Role, SourceFile, Usage
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.links.modules import ModuleLinks, Place
from suitewise_reports.scan.path_roles import folders_above, joined

_INIT = "__init__.py"


class PythonLinks(ModuleLinks):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory)
        paths = [path for path in self.files if path.endswith(".py")]
        self._folders = {folder for path in paths for folder in folders_above(path)}
        # Any top-level package of the product may be installed.
        self._installed: dict[str, str] = {}
        for path in sorted(paths, key=len):
            above, _, name = self.files[path].folder.rpartition("/")
            is_top = path.endswith(f"/{_INIT}") and not self._is_package(above)
            if is_top and self.files[path].role is Role.MAIN:
                self._installed.setdefault(name, path)

    def module(self, file: SourceFile, written: str) -> Place | None:
        dotted = written.lstrip(".")
        names = tuple(dotted.split(".")) if dotted else ()
        above = folders_above(file.path)
        if dots := len(written) - len(dotted):
            return Place(joined(above[dots - 1], _INIT), names) if dots <= len(above) else None
        if not names or names[0] in sys.stdlib_module_names:
            return None
        for folder in above:
            for root in (folder, joined(folder, "src"), joined(folder, "lib")):
                found = self.submodule(joined(root, _INIT), names[0])
                # A folder of tests often bears the name of the package that it tests.
                is_main = found in self.files and self.files[found].role is Role.MAIN
                is_namesake = not is_main and names[0] in self._installed
                if found and not is_namesake and not (root and self._is_package(root)):
                    return Place(found, names[1:])
        installed = self._installed.get(names[0])
        return Place(installed, names[1:]) if installed else None

    def submodule(self, path: str, name: str) -> str | None:
        """A folder with no `__init__.py` is a package too, so that file need not exist."""
        if not path.endswith(_INIT):
            return None
        inner = path.removesuffix(_INIT) + name
        if f"{inner}.py" in self.files and not self._is_package(inner):
            return f"{inner}.py"
        return f"{inner}/{_INIT}" if inner in self._folders else None

    def targets(self, file: SourceFile, usage: Usage) -> set[str]:
        found = super().targets(file, usage)
        if file.role is Role.TEST:
            conftests = (joined(folder, "conftest.py") for folder in folders_above(file.path))
            found.update(path for path in conftests if path in self.files)
        elif usage.root is file.main.root:
            # A module that is imported and never named is there for what it registers.
            named = {name.partition(".")[0] for name in file.main.names}
            for entry in (entry for entry in usage.imports if entry.local not in named):
                place = self._imported(file, entry)
                paths = self.follow(place, True) if place else ()
                found.update(path for path in paths if path.endswith(f"/{entry.name}.py"))
        return found

    def _is_package(self, folder: str) -> bool:
        return joined(folder, _INIT) in self.files

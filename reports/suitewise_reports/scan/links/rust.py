"""Rust's module tree and `use` paths."""

from suitewise_reports.scan.facts import SourceFile, Usage
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.links.modules import ModuleLinks, Place
from suitewise_reports.scan.path_roles import joined


class RustLinks(ModuleLinks):
    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory)
        self._children = {
            (file.path, module.name): path
            for file in self.files.values()
            for module in file.submodules
            if (path := inventory.submodule_file(file, module))
        }
        self._parents = {child: parent for (parent, _), child in self._children.items()}
        self._macros = {
            symbol.name: file.path
            for file in self.files.values()
            for symbol in file.symbols * (file.ecosystem == "rust" and "macro" in file.name)
        } | {name: file.path for file in self.files.values() for name in file.test_macros}
        self._crates = {
            package.name: library
            for package in inventory.packages
            if (library := joined(package.folder, "src/lib.rs")) in self.files
        }

    def module(self, file: SourceFile, written: str) -> Place | None:
        names = tuple(filter(None, written.split("::")))
        return None if names[:1] in (("std",), ("core",)) else Place(file.path, names)

    def submodule(self, path: str, name: str) -> str | None:
        if name == "crate":
            seen = set()
            while path in self._parents and path not in seen:
                seen.add(path)
                path = self._parents[path]
            return path
        if name in ("self", "super"):
            return path if name == "self" else self._parents.get(path)
        return self._children.get((path, name)) or self._crates.get(name)

    def split(self, name: str) -> tuple[str, ...]:
        return tuple(name.partition(".")[0].split("::"))

    def targets(self, file: SourceFile, usage: Usage) -> set[str]:
        found = super().targets(file, usage)
        is_inline = usage.root is file.test.root and file.main_loc > 0
        # A path needs no import, and a trait that is imported is never named again.
        for name in usage.names:
            if "::" in name and name[0] != ".":
                parts = self.split(name.removeprefix("super::") if is_inline else name)
                found |= self.follow(Place(file.path, parts), False)
        found.update(self._macros[name] for name in usage.names & self._macros.keys())
        members = {name.rpartition(".")[2] for name in usage.names if "." in name}
        for entry in usage.imports:
            if place := entry.local[:1].isupper() and self.module(file, entry.module):
                for path in self.follow(place.then((entry.name,)), False):
                    if any(s.owner and s.name in members for s in self.files[path].symbols):
                        found.add(path)
        return found

"""Go: a package is a folder, and a name leads to the one file of it that declares the name."""

from collections import defaultdict

from suitewise_reports.scan.facts import Role, SourceFile, Usage
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.path_roles import joined


class GoLinks:
    def __init__(self, inventory: Inventory) -> None:
        modules = [p for p in inventory.packages if p.ecosystem == "go" and p.name]
        self._modules = sorted(modules, key=lambda module: -len(module.name))
        self._declared: defaultdict[tuple[str, str], list[SourceFile]] = defaultdict(list)
        self._methods: defaultdict[str, list[tuple[SourceFile, str]]] = defaultdict(list)
        self._package_names: dict[str, str] = {}
        self._joining: defaultdict[str, list[SourceFile]] = defaultdict(list)
        for file in inventory.files.values():
            if file.ecosystem != "go":
                continue
            if file.namespaces and not file.name.endswith("_test.go"):
                self._package_names[file.folder] = file.namespaces[0]
                self._joining[file.folder] += [file] * bool(file.joins)
            for name, owner in file.symbols:
                if owner:
                    self._methods[name].append((file, owner))
                # A suite's tests may lie in several files, and all run with its type.
                if not owner or (name.startswith("Test") and file.role is Role.TEST):
                    self._declared[file.folder, owner or name].append(file)

    def targets(self, file: SourceFile, usage: Usage) -> set[str]:
        imported: dict[str, str | None] = {}
        open_folders = []
        found: set[SourceFile] = set()
        for entry in usage.imports:
            folder = self._folder(entry.module)
            if folder is not None and entry.name == "*":
                open_folders.append(folder)
            imported[entry.local] = folder
            if entry.local == "_" and folder is not None:
                found.update(self._joining[folder])
            if folder in self._package_names and entry.module.endswith(entry.local):
                imported.setdefault(self._package_names[folder], folder)
        members: set[str] = set()
        for name in usage.names:
            head, *rest = name.split(".")
            if head not in imported:
                beside = self._declared.get((file.folder, head), ())
                found.update(other for other in beside if other.namespaces == file.namespaces)
                for folder in open_folders:
                    found.update(self._declared.get((folder, head), ()))
            elif rest:
                name = rest.pop(0)
                if (folder := imported[head]) is not None:
                    declaring = self._declared.get((folder, name), ())
                    found.update(other for other in declaring if other.role is not Role.TEST)
            members.update(rest)
        # With no types, a method counts only where its receiver's own file is referenced.
        methods = {
            holder
            for member in members
            for holder, owner in self._methods.get(member, ())
            if not found.isdisjoint(self._declared.get((holder.folder, owner), ()))
        }
        return {other.path for other in found | methods}

    def _folder(self, imported: str) -> str | None:
        for module in self._modules:
            if f"{imported}/".startswith(f"{module.name}/"):
                return joined(module.folder, imported[len(module.name) + 1 :])
        return None

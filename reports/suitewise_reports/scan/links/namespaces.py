"""Java, Kotlin, Scala and C#: a name is looked up in the packages that the file can see."""

from collections import defaultdict

from suitewise_reports.scan.facts import Import, SourceFile, Usage
from suitewise_reports.scan.inventory import Inventory
from suitewise_reports.scan.manifests import Package


class NamespaceLinks:
    def __init__(self, inventory: Inventory, ecosystem: str) -> None:
        self._declared: defaultdict[str, set[SourceFile]] = defaultdict(set)
        self._global: defaultdict[Package | None, list[Import]] = defaultdict(list)
        for file in inventory.files.values():
            if file.ecosystem != ecosystem:
                continue
            namespace = file.namespaces[0] if file.namespaces else ""
            for name, owner in file.symbols:
                if not owner:
                    self._declared[_qualified(namespace, name)].add(file)
            for entry in (*file.main.imports, *file.test.imports):
                if entry.exported:
                    self._global[file.package].append(entry)

    def targets(self, file: SourceFile, usage: Usage) -> set[str]:
        imports = usage.imports + self._global.get(file.package, [])
        named = {e.local: _qualified(e.module, e.name) for e in imports if e.local}
        wildcards = [entry.module for entry in imports if entry.name == "*"]
        scopes = [*(file.namespaces or ("",)), *wildcards]
        own = {symbol.name for symbol in file.symbols}
        words = {word for name in usage.names for word in name.split(".")}
        found: set[SourceFile] = set()
        for local in named.keys() & words:
            found |= self._lookup(named[local], words)
        for wildcard in wildcards:
            # Of a class, not a package: it counts if one of its members is used.
            holders = self._declared.get(wildcard, ())
            found.update(holder for holder in holders if _members(holder) & words)
        for name in usage.names:
            head, *rest = name.split(".")
            if head and head not in named and head not in own:
                candidates = (self._declared.get(_qualified(scope, head)) for scope in scopes)
                found |= _narrowed(next(filter(None, candidates), set()), head, words)
                if rest:
                    found |= self._lookup(name, words)
            for member in rest:
                for scope in scopes:
                    found |= self._declared.get(_qualified(scope, f".{member}"), set())
        return {other.path for other in found}

    def _lookup(self, qualified: str, words: set[str]) -> set[SourceFile]:
        """The longest prefix of two or more words that is declared."""
        while "." in qualified:
            above, _, name = qualified.rpartition(".")
            if files := self._declared.get(qualified):
                return _narrowed(files, name, words)
            qualified = above
        return set()


def _narrowed(files: set[SourceFile], name: str, words: set[str]) -> set[SourceFile]:
    """Of a partial class, only the parts whose members are used."""
    if len(files) < 2 or not any(_members(file, name) for file in files):
        return files
    return {file for file in files if (_members(file, name) - {name}) & words}


def _members(file: SourceFile, owner: str | None = None) -> set[str]:
    return {s.name for s in file.symbols if s.owner and owner in (None, s.owner)}


def _qualified(package: str, name: str) -> str:
    return f"{package}.{name}" if package else name

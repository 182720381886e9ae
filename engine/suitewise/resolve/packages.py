"""Resolves an import of a package to the project's own files, by what package.json says."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

from suitewise import wordlists
from suitewise.files.base import Files, ancestors
from suitewise.files.json_files import strings, table
from suitewise.files.manifests import DEPENDENCY_KEYS, Manifest, Manifests, dependencies, scripts
from suitewise.patterns import pattern

_LINKS = ("file:", "link:", "portal:")
_PNPM_DOWNLOAD = pattern(r"/\.pnpm/(?!file\+)@?[^/@]+@\d")


def split_specifier(specifier: str) -> tuple[str, str]:
    """A package's name, and the path inside it."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join(parts[length:])


class Packages:
    """Finds workspace packages, linked packages and their entry points."""

    def __init__(self, files: Files) -> None:
        self._manifests = Manifests(files)

    def manifests(self, folder: str) -> Iterator[tuple[str, Manifest]]:
        """Each package.json at or above `folder`, nearest first, with its folder."""
        return self._manifests.above(folder)

    def listed(self, folder: str) -> set[str]:
        """The dependencies of each package.json at or above a folder."""
        return {name for _, manifest in self.manifests(folder) for name in dependencies(manifest)}

    def is_undeclared(self, name: str, folder: str) -> bool:
        """Whether dependencies are listed, and this is not among them."""
        listed = self.listed(folder)
        return bool(listed) and name not in listed

    def workspace_folder(self, name: str, folder: str) -> str | None:
        for home, manifest in self.manifests(folder):
            if manifest.get("name") == name and "exports" in manifest:
                return home
            for key in DEPENDENCY_KEYS:
                for version in strings(table(manifest, key).get(name)):
                    if version.startswith(_LINKS):
                        return os.path.normpath(os.path.join(home, version.partition(":")[2]))
            # What pnpm has downloaded is no member, which spares the hook the YAML parser.
            if name in dependencies(manifest):
                installed = self._manifests.files.real(os.path.join(home, "node_modules", name))
                if _PNPM_DOWNLOAD.search(installed):
                    return None
        for ancestor in ancestors(folder):
            if member := self._manifests.members(ancestor).get(name):
                return member
        return None

    def entry_points(self, home: str, subpath: str) -> Iterator[str]:
        """Where `subpath` of a package may lie. Sources come before what is built from them."""
        manifest = self._manifests.read(home)
        exports = manifest.get("exports")
        if not any(key.startswith(".") for key in table(exports)):
            exports = {".": exports}
        targets = _mapped(table(exports), f"./{subpath}" if subpath else ".")
        if not subpath:
            for key in ("source", "module", "main", "types"):
                targets += strings(manifest.get(key))
        built = rf"^(?:\./)?{wordlists.BUILD_FOLDERS.regex}(?:/(?:esm|cjs|es|types|src))?/"
        sources = [re.sub(built, "src/", target) for target in targets]
        for target in (*sources, *targets, subpath or "index", f"src/{subpath or 'index'}"):
            yield os.path.join(home, target)

    def field(self, folder: str, key: str) -> list[str]:
        """The path that a field such as `main` names in a folder's own package.json, if any."""
        named = strings(self._manifests.read(folder).get(key))
        return [os.path.normpath(os.path.join(folder, each)) for each in named]

    def scripts(self, folder: str) -> Iterable[str]:
        return scripts(self._manifests.read(folder)).values()

    def private_imports(self, specifier: str, folder: str) -> list[str]:
        """The targets of a `#name` specifier."""
        for home, manifest in self.manifests(folder):
            targets = _mapped(table(manifest, "imports"), specifier)
            return [os.path.join(home, target) for target in targets]
        return []


def substitutions(patterns: dict[str, Any], name: str) -> Iterator[tuple[Any, str]]:
    """Each entry for `name` and what its `*` stands for, the longest prefix first."""
    if name in patterns:
        yield patterns[name], ""
    for entry in sorted(patterns, key=lambda key: -key.find("*")):
        prefix, star, suffix = entry.partition("*")
        rest = name[len(prefix) :]
        if star and name.startswith(prefix) and rest.endswith(suffix):
            yield patterns[entry], rest.removesuffix(suffix)


def _mapped(patterns: dict[str, Any], name: str) -> list[str]:
    """The targets of an `exports` or `imports` entry, under any condition."""
    entry, star = next(substitutions(patterns, name), (None, ""))
    targets: list[str] = []
    pending = [entry]
    while pending:
        entry = pending.pop(0)
        if isinstance(entry, (dict, list)):
            pending += entry.values() if isinstance(entry, dict) else entry
        else:
            targets += [target.replace("*", star) for target in strings(entry)]
    return targets

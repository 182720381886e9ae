"""package.json: workspace packages, their entry points, and what is declared as a dependency."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from suitewise.errors import Unreadable
from suitewise.files.base import ancestors
from suitewise.resolve.json_files import JsonFiles, strings, substitute, table
from suitewise.source import Source

_DEPENDENCY_KEYS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_LINKS = ("file:", "link:", "portal:")
_BUILD_FOLDER = re.compile(r"^(?:\./)?(?:dist|build|lib|out)(?:/(?:esm|cjs|es|types|src))?/")
_PNPM_PACKAGES = re.compile(r"^packages:(.*(?:\n(?:[ \t#-].*)?)*)", re.MULTILINE)
_MAX_GLOB_DEPTH = 4


def split_specifier(specifier: str) -> tuple[str, str]:
    """A package's name, and the path inside it."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join(parts[length:])


class Packages:
    def __init__(self, json_files: JsonFiles) -> None:
        self._json = json_files
        self._files = json_files.files
        self._workspaces: dict[str, dict[str, str]] = {}

    def manifests(self, folder: str) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each package.json at or above `folder`, nearest first, with its folder."""
        for ancestor in ancestors(folder):
            if manifest := self._json.read(os.path.join(ancestor, "package.json")):
                yield ancestor, manifest

    def is_undeclared(self, name: str, folder: str) -> bool:
        """Whether dependencies are listed, and this is not among them."""
        listed = [
            table(manifest.get(key))
            for _, manifest in self.manifests(folder)
            for key in _DEPENDENCY_KEYS
        ]
        return any(listed) and not any(name in dependencies for dependencies in listed)

    def workspace_folder(self, name: str, folder: str) -> str | None:
        for home, manifest in self.manifests(folder):
            if manifest.get("name") == name and "exports" in manifest:
                return home
            for key in _DEPENDENCY_KEYS:
                for version in strings(table(manifest.get(key)).get(name)):
                    if version.startswith(_LINKS):
                        return os.path.normpath(os.path.join(home, version.partition(":")[2]))
        for ancestor in ancestors(folder):
            if name in self._workspace(ancestor):
                return self._workspace(ancestor)[name]
        return None

    def entry_points(self, home: str, subpath: str) -> Iterator[str]:
        """Where `subpath` of a package may lie. Sources come before what is built from them."""
        manifest = self._json.read(os.path.join(home, "package.json"))
        exports = manifest.get("exports")
        if not any(key.startswith(".") for key in table(exports)):
            exports = {".": exports}
        targets = _mapped(table(exports), f"./{subpath}" if subpath else ".")
        if not subpath:
            for key in ("source", "module", "main", "types"):
                targets += strings(manifest.get(key))
        sources = [_BUILD_FOLDER.sub("src/", target) for target in targets]
        for target in (*sources, *targets, subpath or "index", f"src/{subpath or 'index'}"):
            yield os.path.join(home, target)

    def private_imports(self, specifier: str, folder: str) -> list[str]:
        """The targets of a `#name` specifier."""
        for home, manifest in self.manifests(folder):
            targets = _mapped(table(manifest.get("imports")), specifier)
            return [os.path.join(home, target) for target in targets]
        return []

    def _workspace(self, folder: str) -> dict[str, str]:
        if folder not in self._workspaces:
            members = self._workspaces[folder] = {}
            for pattern in self._patterns(folder):
                for home in self._expand(folder, pattern):
                    manifest = self._json.read(os.path.join(home, "package.json"))
                    members.update(dict.fromkeys(strings(manifest.get("name")), home))
        return self._workspaces[folder]

    def _patterns(self, folder: str) -> list[str]:
        listed = self._json.read(os.path.join(folder, "package.json")).get("workspaces")
        patterns = strings(table(listed).get("packages", listed))
        pnpm = os.path.join(folder, "pnpm-workspace.yaml")
        if self._files.is_file(pnpm):
            try:
                text = "\n".join(Source(self._files.read(pnpm)).text.splitlines())
            except Unreadable:
                text = ""
            # A YAML parser would double the hook's start-up time, for one list of strings.
            for block in _PNPM_PACKAGES.findall(re.sub(r"#.*", "", text)):
                patterns += re.findall(r"[!\w.*][^\s'\",\]]*", block)
        return [pattern for pattern in patterns if not pattern.startswith("!")]

    def _expand(self, root: str, pattern: str) -> list[str]:
        folders = [root]
        for part in pattern.split("/"):
            if part == "**":
                level = folders
                for _ in range(_MAX_GLOB_DEPTH):
                    level = self._children(level, "*")
                    folders = folders + level
            elif "*" in part:
                folders = self._children(folders, part)
            else:
                folders = [os.path.normpath(os.path.join(folder, part)) for folder in folders]
        return folders

    def _children(self, folders: list[str], pattern: str) -> list[str]:
        paths = (
            os.path.join(folder, name)
            for folder in folders
            for name in self._files.names(folder)
            if fnmatchcase(name, pattern) and name != "node_modules" and not name.startswith(".")
        )
        return [path for path in paths if self._files.is_folder(path)]


def _mapped(patterns: dict[str, Any], name: str) -> list[str]:
    """The targets of an `exports` or `imports` entry, under any condition."""
    entry, star = substitute(patterns, name) or (None, "")
    targets: list[str] = []
    pending = [entry]
    while pending:
        entry = pending.pop(0)
        if isinstance(entry, (dict, list)):
            pending += entry.values() if isinstance(entry, dict) else entry
        else:
            targets += [target.replace("*", star) for target in strings(entry)]
    return targets

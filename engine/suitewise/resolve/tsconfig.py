"""Reads a tsconfig's import aliases: `paths` and `baseUrl`, through `extends` and `references`."""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from suitewise.files.base import Files, ancestors
from suitewise.files.json_files import JsonFiles, strings, table
from suitewise.resolve.packages import Packages, split_specifier, substitute

_NAMES = ("tsconfig.json", "jsconfig.json", "tsconfig.base.json")


class Aliases(NamedTuple):
    """One tsconfig's aliases. `paths` start at `base_url`, or with none, at `paths_folder`."""

    folder: str
    base_url: str | None
    paths: dict[str, Any]
    paths_folder: str

    def targets(self, specifier: str) -> list[str]:
        listed, star = substitute(self.paths, specifier) or ([], "")
        base = self.base_url or self.paths_folder
        return [
            os.path.join(base, target.replace("${configDir}", self.folder).replace("*", star))
            for target in strings(listed)
        ]

    def claims(self, specifier: str) -> bool:
        """Whether it is an alias for certain; a lone `*` matches packages too."""
        named = {key: value for key, value in self.paths.items() if key != "*"}
        return substitute(named, specifier) is not None


class TsConfigs:
    """Finds the aliases that hold in a folder."""

    def __init__(self, files: Files, packages: Packages) -> None:
        self._json = JsonFiles(files)
        self._packages = packages
        self._by_folder: dict[str, list[Aliases]] = {}

    def above(self, folder: str) -> Iterator[Aliases]:
        """Nearest first. A farther one counts too, as Playwright can be told to use any."""
        for ancestor in ancestors(folder):
            if ancestor not in self._by_folder:
                self._by_folder[ancestor] = self._in(ancestor)
            yield from self._by_folder[ancestor]

    def _in(self, folder: str) -> list[Aliases]:
        paths = [os.path.join(folder, name) for name in _NAMES]
        references = self._json.read(paths[0]).get("references")
        for reference in references if isinstance(references, list) else ():
            for target in strings(table(reference).get("path")):
                paths += self._locate(os.path.join(".", target), folder)
        found = (self._aliases(path) for path in paths if self._json.read(path))
        return [aliases for aliases in found if aliases.base_url or aliases.paths]

    def _aliases(self, path: str) -> Aliases:
        top = os.path.dirname(path)
        base_url, paths, paths_folder = None, None, top
        pending, seen = [path], set()
        while pending:
            path = pending.pop()
            if path in seen:
                continue
            seen.add(path)
            config, folder = self._json.read(path), os.path.dirname(path)
            options = table(config.get("compilerOptions"))
            if base_url is None and (written := strings(options.get("baseUrl"))):
                base_url = os.path.join(folder, written[0].replace("${configDir}", top))
            if paths is None and "paths" in options:
                paths, paths_folder = table(options["paths"]), folder
            for parent in strings(config.get("extends")):
                pending += self._locate(parent, folder)
        return Aliases(top, base_url, paths or {}, paths_folder)

    def _locate(self, target: str, folder: str) -> list[str]:
        if target.startswith((".", "/")):
            stems = [os.path.join(folder, target)]
        else:
            name, subpath = split_specifier(target)
            homes = [self._packages.workspace_folder(name, folder)]
            homes += [os.path.join(above, "node_modules", name) for above in ancestors(folder)]
            stems = [os.path.join(home, subpath) for home in homes if home]
        for stem in map(os.path.normpath, stems):
            for path in (stem, f"{stem}.json", os.path.join(stem, _NAMES[0])):
                if self._json.files.is_file(path):
                    return [path]
        return []

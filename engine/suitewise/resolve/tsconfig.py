"""Reads a tsconfig's import aliases: `paths` and `baseUrl`, through `extends` and `references`."""

import json
import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from suitewise.errors import Unreadable
from suitewise.files.base import Files, ancestors
from suitewise.files.json_files import JsonFiles, strings, table
from suitewise.files.jsonc import parse_jsonc
from suitewise.files.roots import is_repository_root
from suitewise.patterns import pattern
from suitewise.resolve.config_files import configs_in, named_tsconfigs
from suitewise.resolve.packages import Packages, split_specifier, substitutions
from suitewise.source import Source

_NAMES = ("tsconfig.json", "jsconfig.json", "tsconfig.base.json")
_FLAG = pattern(r"""playwright test\b[^&|;]*--tsconfig[= ]+["']?([^\s"'&|;]+)""")


class Aliases(NamedTuple):
    """One tsconfig's aliases. `paths` start at `base_url`, or with none, at `paths_folder`."""

    folder: str
    base_url: str | None
    paths: dict[str, Any]
    paths_folder: str

    def targets(self, specifier: str) -> list[str]:
        """Unlike TypeScript, Playwright goes on to a shorter prefix if a longer leads nowhere."""
        base = self.base_url or self.paths_folder
        return [
            os.path.join(base, target.replace("${configDir}", self.folder).replace("*", star))
            for listed, star in substitutions(self.paths, specifier)
            for target in strings(listed)
        ]

    def claims(self, specifier: str) -> bool:
        """Whether it is an alias for certain; a lone `*` matches packages too."""
        named = {key: value for key, value in self.paths.items() if key != "*"}
        return any(substitutions(named, specifier))


class TsConfigs:
    """Finds the aliases that hold in a folder."""

    def __init__(self, files: Files, packages: Packages) -> None:
        self._files = files
        self._json = JsonFiles(files)
        self._packages = packages
        self._by_folder: dict[str, list[Aliases]] = {}
        self._aliases: dict[str, list[Aliases]] = {}
        self._named: dict[str, list[str]] = {}
        self._unreadable: dict[str, dict[str, str]] = {}

    def above(self, folder: str) -> list[Aliases]:
        """Those that Playwright is told to use, then the nearest first.

        A farther one counts too, as a command line that is not seen can name any.
        """
        if folder not in self._by_folder:
            paths = (*self._named_above(folder), *self._by_default(folder))
            self._by_folder[folder] = [one for path in paths for one in self._aliases_in(path)]
        return self._by_folder[folder]

    def unreadable(self, folder: str) -> dict[str, str]:
        """What is wrong with each that Playwright would read for the scripts in a folder."""
        if folder not in self._unreadable:
            used = self._named_above(folder) or self._by_default(folder)[:1]
            tops = (top for path in used for top in self._with_references(path))
            paths = (path for top in tops for path in self._with_bases(top))
            self._unreadable[folder] = {path: why for path in paths if (why := self._fault(path))}
        return self._unreadable[folder]

    def _by_default(self, folder: str) -> list[str]:
        paths = (os.path.join(above, name) for above in ancestors(folder) for name in _NAMES)
        return list(filter(self._files.is_file, paths))

    def _named_above(self, folder: str) -> list[str]:
        """By a Playwright config's `tsconfig`, or by `--tsconfig` in a script of package.json."""
        found: list[str] = []
        for above in ancestors(folder):
            if above not in self._named:
                configs = configs_in(self._files, above)
                paths = [path for each in configs for path in named_tsconfigs(self._files, each)]
                for command in self._packages.scripts(above) if configs else ():
                    flags = _FLAG.findall(command) if "--tsconfig" in command else ()
                    paths += (os.path.normpath(os.path.join(above, each)) for each in flags)
                self._named[above] = [p for p in paths if "\0" not in p and self._files.is_file(p)]
            found += self._named[above]
            if is_repository_root(self._files, above):
                break
        return found

    def _aliases_in(self, path: str) -> list[Aliases]:
        if path not in self._aliases:
            found = map(self._merged, self._with_references(path))
            self._aliases[path] = [each for each in found if each.base_url or each.paths]
        return self._aliases[path]

    def _with_references(self, path: str) -> list[str]:
        paths = [path]
        for holder in paths:
            references = self._json.read(holder).get("references")
            for reference in references if isinstance(references, list) else ():
                for target in strings(table(reference).get("path")):
                    found = self._locate(os.path.join(".", target), os.path.dirname(holder))
                    paths += [each for each in found if each not in paths]
        return paths

    def _with_bases(self, path: str) -> Iterator[str]:
        """A tsconfig and those that it extends. The first to set an option wins."""
        pending, seen = [path], set()
        while pending:
            path = pending.pop()
            if path not in seen:
                seen.add(path)
                yield path
                for base in strings(self._json.read(path).get("extends")):
                    pending += self._locate(base, os.path.dirname(path))

    def _merged(self, path: str) -> Aliases:
        top = os.path.dirname(path)
        base_url, paths, paths_folder = None, None, top
        for each in self._with_bases(path):
            options, folder = table(self._json.read(each), "compilerOptions"), os.path.dirname(each)
            if base_url is None and (written := strings(options.get("baseUrl"))):
                base_url = os.path.join(folder, written[0].replace("${configDir}", top))
            if paths is None and "paths" in options:
                paths, paths_folder = table(options["paths"]), folder
        return Aliases(top, base_url, paths or {}, paths_folder)

    def _fault(self, path: str) -> str | None:
        if self._json.read(path):
            return None
        try:
            text = Source(self._files.read(path)).data.decode()
            value = parse_jsonc(text) if text.strip() else {}
        except Unreadable as error:
            return str(error)
        except json.JSONDecodeError as error:
            return f"not valid JSON on line {error.lineno}"
        return None if isinstance(value, dict) else "not a JSON object"

    def _locate(self, target: str, folder: str) -> list[str]:
        if target.startswith((".", "/")):
            stems = [os.path.join(folder, target)]
        else:
            name, subpath = split_specifier(target)
            homes = [self._packages.workspace_folder(name, folder)]
            homes += [os.path.join(above, "node_modules", name) for above in ancestors(folder)]
            stems = []
            for home in filter(None, homes):
                stems += [] if subpath else self._packages.field(home, "tsconfig")
                stems.append(os.path.join(home, subpath))
        for stem in map(os.path.normpath, stems):
            for path in (stem, f"{stem}.json", os.path.join(stem, _NAMES[0])):
                if self._files.is_file(path):
                    return [path]
        return []

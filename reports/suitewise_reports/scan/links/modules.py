"""For languages in which a file is a module: follows each name to the file that defines it.

A barrel leads only to the files whose names are used, never to all that it exports.
"""

from abc import ABC, abstractmethod
from functools import cache
from typing import NamedTuple

from suitewise_reports.scan.facts import Import, SourceFile, Usage
from suitewise_reports.scan.inventory import Inventory

_LONGEST_PATH = 16


class Place(NamedTuple):
    """A module's file, and the names still to look up in it."""

    path: str
    names: tuple[str, ...] = ()

    def then(self, names: tuple[str, ...]) -> "Place":
        return Place(self.path, (self.names + names)[:_LONGEST_PATH])


class _Exports(NamedTuple):
    defined: set[str]
    named: dict[str, Place | None]
    starred: list[Place]


class ModuleLinks(ABC):
    """Follows imports and re-exports. A subclass says where its language keeps a module."""

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self.files = inventory.files
        self._exports = cache(self._read_exports)
        self.follow = cache(self._follow)

    @abstractmethod
    def module(self, file: SourceFile, written: str) -> Place | None:
        """Where the module of an import is, if it is in the repository."""

    def submodule(self, path: str, name: str) -> str | None:
        return None

    def split(self, name: str) -> tuple[str, ...]:
        return tuple(name.split("."))

    def targets(self, file: SourceFile, usage: Usage) -> set[str]:
        found: set[str] = set()
        bound: dict[str, list[Place]] = {}
        starred: list[Place] = []
        for entry in usage.imports:
            if not (place := self._imported(file, entry)):
                continue
            if entry.name == "*":
                starred.append(place)
            elif entry.local:
                bound.setdefault(entry.local, []).append(place)
            elif not entry.exported:
                found |= self.follow(place, True)
        for name in usage.names:
            if name[0] == ".":
                continue
            parts = self.split(name)
            for place in bound.get(parts[0], ()):
                found |= self.follow(place.then(parts[1:]), True)
            if parts[0] not in bound:
                for place in starred:
                    found |= self.follow(place.then(parts), False)
        return found

    def _imported(self, file: SourceFile, entry: Import) -> Place | None:
        place = self.module(file, entry.module)
        return place and place.then(() if entry.name in ("", "*") else (entry.name,))

    def _read_exports(self, path: str) -> _Exports:
        exports = _Exports(set(), {}, [])
        if file := self.files.get(path):
            exports.defined.update(symbol.name for symbol in file.symbols if not symbol.owner)
            for entry in (*file.main.imports, *file.test.imports * (not file.main_loc)):
                if entry.exported == "*":
                    # Only a module of the repository: to seek others behind wildcards never ends.
                    star = self._imported(file, entry)
                    while star and star.names:
                        inner = self.submodule(star.path, star.names[0])
                        star = Place(inner, star.names[1:]) if inner else None
                    exports.starred.extend(filter(None, [star]))
                elif entry.exported:
                    exports.named[entry.exported] = self._imported(file, entry)
        return exports

    def _follow(self, start: Place, is_certain: bool) -> frozenset[str]:
        """A name that is only possibly there, as behind a wildcard, must be seen to be defined."""
        found: set[str] = set()
        pending = [(start, is_certain)]
        seen: set[tuple[Place, bool]] = set()
        while pending:
            place, certain = step = pending.pop()
            if step in seen or len(seen) > 10_000:
                continue
            seen.add(step)
            if not place.names:
                found.add(place.path)
                continue
            exports = self._exports(place.path)
            name, rest = place.names[0], place.names[1:]
            if inner := self.submodule(place.path, name):
                if certain or rest:
                    pending.append((Place(inner, rest), True))
            elif origin := exports.named.get(name):
                pending.append((origin.then(rest), certain))
            elif name in exports.named:
                continue
            elif name in exports.defined or (
                certain and (name == "default" or not exports.starred)
            ):
                found.add(place.path)
            else:
                pending += [(star.then(place.names), False) for star in exports.starred]
        return frozenset(path for path in found if path in self.files)

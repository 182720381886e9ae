"""Follows running code from name to name, so that what nothing calls earns nothing."""

from collections import defaultdict
from collections.abc import Container, Iterable

from suitewise_reports.scan.facts import Role, Signal, Site, SourceFile, Unit
from suitewise_reports.scan.references import References


class Reach:
    """The units of test code, or of main code, that some files set running.

    With no types, a unit is taken to be called once its file is used and its name is said.
    """

    def __init__(self, references: References, in_tests: bool, idle: Container[Unit] = ()) -> None:
        self.units: dict[SourceFile, list[Unit]] = {}
        self.words: set[str] = set()
        self.used: set[SourceFile] = set()
        self._references, self._in_tests, self._idle = references, in_tests, idle
        self._waiting: defaultdict[str, list[tuple[SourceFile, Unit]]] = defaultdict(list)
        self._ready: list[tuple[SourceFile, Unit]] = []

    def follow(self, files: Iterable[SourceFile], words: Iterable[str]) -> "Reach":
        self._hear(words)
        start = entering = set(files)
        while entering or self._ready:
            for file in entering - self.units.keys():
                self.units[file] = []
                self._ready.append((file, (file.test if self._in_tests else file.main).root))
            changed = set()
            while self._ready:
                file, unit = self._ready.pop()
                changed.add(file)
                self.units[file].append(unit)
                # A fixture or a source of parameters may be named in a string.
                self._hear((*unit.words, *filter(str.isidentifier, unit.strings)))
                # To borrow a function from a file of other tests is not to run those.
                runs_tests = file in start or unit.needs_a_call
                for part in unit.parts:
                    if not part.is_off and part not in self._idle and (runs_tests or not part.line):
                        waits = part.needs_a_call and part.name not in self.words
                        (self._waiting[part.name] if waits else self._ready).append((file, part))
            for file in changed:
                units = frozenset(self.units[file])
                self.used |= self._references.used_by(file, self._in_tests, units)
            entering = {f for f in self.used if not self._in_tests or f.role is Role.TEST}
            entering -= self.units.keys()
        return self

    def all_units(self) -> list[Unit]:
        return [unit for units in self.units.values() for unit in units]

    def sites(self, signal: Signal) -> list[Site]:
        return [site for unit in self.all_units() for each, site in unit.sites if each is signal]

    def _hear(self, words: Iterable[str]) -> None:
        new = set(words) - self.words
        self.words |= new
        for word in new:
            self._ready += self._waiting.pop(word, ())
            if others := self._references.aliases.get(word):
                self._hear(others)


def main_reach(
    references: References, main: list[SourceFile], files: set[SourceFile], words: set[str]
) -> Reach:
    """What these files run, with those that add methods to their types or register themselves."""
    reach = Reach(references, in_tests=False)
    while files or words:
        reach.follow(files, words)
        files = {f for f in main if f not in reach.units and any(j <= reach.words for j in f.joins)}
        # A module that is passed around whole may have any of its functions called.
        declared = ({s.name for s in file.symbols if not s.owner} for file in reach.units)
        words = {name for names in declared if names.isdisjoint(reach.words) for name in names}
    return reach

"""The scripts that have been read, and which one needed which."""

from collections.abc import Iterable

from suitewise.errors import Unreadable
from suitewise.files.base import Files
from suitewise.resolve.specifiers import Specifiers, Target
from suitewise.resolve.values import Context
from suitewise.source import Source
from suitewise.syntax.builder import Contents
from suitewise.syntax.reparsing import Earlier
from suitewise.syntax.script import Script


class Module:
    """A script, with the context in which its own code is evaluated."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.path = script.path
        self.outline = script.outline
        self.casts = script.outline.casts
        self.root = Context(self)

    @property
    def contents(self) -> Contents:
        return self.script.contents


class Modules:
    """Finds, reads and keeps the scripts that imports lead to."""

    def __init__(self, files: Files, root: str, keep_trees: bool = False) -> None:
        """With `keep_trees`, a script that has changed is parsed from its earlier tree."""
        self._keeps_trees = keep_trees
        self._earlier: dict[str, Earlier] = {}
        self.files = files
        self.specifiers = Specifiers(files, root)
        self._sources: dict[str, Source] = {}
        self._loaded: dict[str, Module | str] = {}
        self._needs: dict[str, set[str]] = {}
        self._needed: set[str] = set()

    def source(self, path: str) -> Source:
        """Raises `Unreadable`."""
        if path not in self._sources:
            self._sources[path] = Source(self.files.read(path))
        return self._sources[path]

    def load(self, path: str) -> Module:
        """The whole of a script. Raises `Unreadable`."""
        module = self._parsed(path)
        bodies = module.script.bodies
        bodies.lower_all()
        if bodies.failure:
            raise Unreadable(bodies.failure)
        return module

    def _parsed(self, path: str) -> Module:
        if path not in self._loaded:
            try:
                script = Script(path, self.source(path), self._earlier.pop(path, None))
                if not self._keeps_trees:
                    script.parsed = None
                self._loaded[path] = Module(script)
            except Unreadable as error:
                self._loaded[path] = str(error)
        loaded = self._loaded[path]
        if isinstance(loaded, str):
            raise Unreadable(loaded)
        return loaded

    def load_if_readable(self, path: str | None) -> Module | None:
        try:
            return self._parsed(path) if path else None
        except Unreadable:
            return None

    def target(self, specifier: str, importer: str) -> Target:
        target = self.specifiers.target(specifier, importer)
        self.note_need(importer, target.looked_at)
        return target

    def note_need(self, path: str, needed: Iterable[str]) -> None:
        self._needs.setdefault(path, set()).update(needed)
        self._needed.update(needed)

    def is_needed(self, path: str) -> bool:
        return path in self._needed

    def dependents(self, paths: Iterable[str]) -> set[str]:
        found = set(paths)
        fresh = found & self._needed
        while fresh:
            fresh = {path for path, needs in self._needs.items() if not needs.isdisjoint(fresh)}
            fresh -= found
            found |= fresh
        return found

    def adopt(self, other: "Modules") -> None:
        self.specifiers = other.specifiers
        self._sources, self._loaded = other._sources, other._loaded
        self._needs, self._needed = other._needs, other._needed

    def release(self, path: str) -> None:
        """Frees a script's tree. What it needed stays known."""
        self._sources.pop(path, None)
        module = self._loaded.pop(path, None)
        if isinstance(module, Module) and module.script.parsed:
            self._earlier = {path: module.script.parsed}

    def forget_answers(self, paths: Iterable[str] | None = None) -> None:
        if paths is None:
            self.specifiers = Specifiers(self.files, self.specifiers.root)
        for path in self._loaded if paths is None else paths:
            if isinstance(module := self._loaded.get(path), Module):
                module.root = Context(module)

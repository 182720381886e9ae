"""Marks all that a repository's scripts might use of its suite, and lists the rest."""

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from suitewise.errors import Unreadable
from suitewise.files.base import is_within
from suitewise.files.json_files import strings
from suitewise.files.roots import folders_to_root
from suitewise.findings import Skipped
from suitewise.membership.screening import imported_specifiers
from suitewise.model.classified import ClassifiedScript
from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.project import Project
from suitewise.resolve.config_files import SPEC_NAME
from suitewise.resolve.exports import imported_value, own_export
from suitewise.resolve.modules import Module
from suitewise.resolve.playwright import is_playwright
from suitewise.resolve.values import Namespace, ObjectValue
from suitewise.resolve.worlds import imports_cucumber
from suitewise.syntax.modules import WHOLE_MODULE
from suitewise.syntax.suffixes import is_script
from suitewise.triage.imports import Imports
from suitewise.triage.unused.index import Index
from suitewise.triage.unused.mentions import Mentions
from suitewise.triage.unused.pieces import Piece, pieces_in

_WORD = pattern(r"#?[\w$]+")
# The lowered tree has neither types nor every decorator.
_NOT_LOWERED = pattern(r"(?:\btypeof\s+|@)([\w$]+)")
_COMPUTED_IMPORT = pattern(r"""\b(?:import|require)\(\s*(?!['"][^'"]*['"]\s*[),])[^\s)/]""")


class Unused(NamedTuple):
    """Code that no test uses. `name` is that of a member with its class's, as in `Cart.open`."""

    kind: str
    name: str
    path: str
    line: int


class Search(NamedTuple):
    """What a search for unused code found.

    `judged` pieces lie in `files`. At each of `blind`, a call could go to any member.
    """

    unused: list[Unused]
    judged: int
    files: int
    blind: list[tuple[str, int]]
    skipped: list[Skipped]


def find_unused(project: Project, path: str, progress: Callable[[int, int], None]) -> Search:
    """The pieces at or below `path`. Uses count wherever they are, even in excluded files."""
    scripts = sorted(filter(is_script, project.files.walk(_top(project, path), lambda _: False)))
    suite, unread = _suite_files(project, scripts, progress)
    imports = Imports(project, scripts)
    strays = (each for each in scripts if _may_be_a_stray_user(project, each))
    steps = (each for each in scripts if imports_cucumber(project.files.data(each)))
    tied = imports.dependents([*suite, *steps])
    read = {each: each in tied for each in {*tied, *unread, *strays}}

    def is_asked(each: str) -> bool:
        return is_within(each, path) and not project.settings(each).excludes(each)

    asked = {each: file for each, file in suite.items() if is_asked(each)}
    pieces = [piece for file in asked.values() if _can_be_judged(file) for piece in pieces_in(file)]
    marking = _Marking(project, Index(project.resolver, pieces), read)
    marking.run(imports)
    unused = [
        _entry(piece)
        for piece in pieces
        if piece not in marking.used and (piece.owner is None or piece.owner in marking.used)
    ]
    skipped = [Skipped(each, why) for each, why in unread.items() if is_asked(each)]
    skipped += (
        Skipped(each, f"partly read: {file.partial_reason}", partly=True)
        for each, file in asked.items()
        if file.script.errors
    )
    unused.sort(key=lambda each: (each.path, each.line))
    return Search(unused, len(pieces), len(asked), marking.blind, skipped)


class _Marking:
    def __init__(self, project: Project, index: Index, read: dict[str, bool]) -> None:
        self._project, self._index, self._read = project, index, read
        self._mentions: dict[Module, Mentions] = {}
        self.used: set[Piece] = set()

    @property
    def blind(self) -> list[tuple[str, int]]:
        return sorted(
            {
                (module.path, module.script.source.line_of(node.start))
                for module, mentions in self._mentions.items()
                for node in mentions.blind
            }
        )

    def run(self, imports: Imports) -> None:
        pending = [piece for path in sorted(self._read) for piece in self._roots(path)]
        pending += self._loaded_unseen(imports)
        while pending:
            piece = pending.pop()
            if piece not in self.used:
                self.used.add(piece)
                pending += [piece.owner] if piece.owner else []
                pending += (each for each in piece.members if each.is_exempt)
                for node in piece.code:
                    pending += self._mentions[piece.module].within(node)

    def _roots(self, path: str) -> Iterator[Piece]:
        """What a script uses outside its pieces. If it is not understood, each word counts."""
        project, index = self._project, self._index
        text = project.files.text(path)
        try:
            module = project.modules.load(path)
        except Unreadable:
            module = None
        is_sure = module and not module.script.errors and not module.contents.has_jsx
        for word in set((_NOT_LOWERED if is_sure else _WORD).findall(text)):
            yield from index.named(word)
            if module and (binding := module.contents.scope.names.get(word)):
                yield from index.bound(binding, module)
        if module:
            script = ClassifiedScript(project.resolver, module)
            self._mentions[module] = Mentions(script, index, self._read)
            yield from self._mentions[module].within(module.script.root)

    def _loaded_unseen(self, imports: Imports) -> Iterator[Piece]:
        """What a tool, a computed import or another project may load."""
        project, index = self._project, self._index
        yield from (piece for piece in index.pieces if piece.is_exempt and not piece.owner)
        texts = (project.files.text(path) for path, is_tied in self._read.items() if is_tied)
        computes = any(map(_COMPUTED_IMPORT.search, texts))
        for module in dict.fromkeys(piece.module for piece in index.pieces):
            entry = _published_entry(project, module.path)
            if entry and entry.path in imports.dependents([module.path]):
                yield from index.within(Namespace(entry))
                # An object of any of its classes may be handed out.
                yield from (each for each in index.pieces if each.owner and each.module is module)
            if not imports.is_imported(module.path):
                if computes:
                    yield from index.within(Namespace(module))
                for name in {"default", WHOLE_MODULE} & module.outline.exports.keys():
                    yield from index.imported(module.path, own_export(module, name))
                    value = imported_value(project.resolver, module, own_export(module, name))
                    if not isinstance(value, ObjectValue):
                        yield from index.within(value)
        if any(map(_builds_on_a_package, self._mentions)):
            yield from (piece for piece in index.pieces if piece.kind == "fixture")


def _top(project: Project, path: str) -> str:
    """Even without git and from a folder of page objects, the specs must be in sight."""
    configs = project.membership.configs
    file = os.path.join(path, "any") if project.files.is_folder(path) else path
    package = folders_to_root(project.files, os.path.dirname(file))[-1]
    return min(configs.top_of(file), package, *map(os.path.dirname, configs.above(file)), key=len)


def _suite_files(
    project: Project, scripts: list[str], progress: Callable[[int, int], None]
) -> tuple[dict[str, SuiteFile], dict[str, str]]:
    """Also why each that could not be read was not."""
    suite, unread = {}, {}
    for done, path in enumerate(scripts):
        progress(done, len(scripts))
        try:
            if file := project.suite_file(path):
                suite[path] = file
        except Unreadable as error:
            unread[path] = str(error)
    return suite, unread


def _may_be_a_stray_user(project: Project, path: str) -> bool:
    """One that may get hold of the suite's objects through no import that can be followed."""
    if project.membership.screen.is_in_suite_folder(path):
        return True
    specifiers = project.modules.specifiers
    text = project.files.text(path)
    return bool(SPEC_NAME.search(path)) and any(
        specifiers.is_local(each, path) and not specifiers.resolve(each, path)
        for each in imported_specifiers(text.encode())
    )


def _can_be_judged(file: SuiteFile) -> bool:
    """The functions of a script that is no module are globals, as when a page loads it."""
    contents = file.module.contents
    is_module = bool(contents.specifiers or contents.exports)
    return is_module and not file.script.errors and not contents.has_jsx


def _builds_on_a_package(module: Module) -> bool:
    """That package's fixtures may ask for any of the suite's, by overriding."""
    imported = (binding.imported for binding in module.outline.scope.names.values())
    return any(
        each
        and each.name == "test"
        and each.specifier[:1] != "."
        and not is_playwright(each.specifier)
        for each in imported
    )


def _published_entry(project: Project, path: str) -> Module | None:
    """What other projects import of the package that holds a file, even before it is built."""
    specifiers = project.modules.specifiers
    folder, manifest = next(iter(specifiers.packages.manifests(os.path.dirname(path))), ("", {}))
    if manifest.get("private") or not manifest.keys() & {"main", "exports"}:
        return None
    names = (*strings(manifest.get("name")), os.path.join(folder, "src", "index"))
    found = filter(None, (specifiers.resolve(name, path) for name in names))
    entry = next(found, None)
    return project.modules.load_if_readable(entry)


def _entry(piece: Piece) -> Unused:
    name = f"{piece.owner.name}.{piece.name}" if piece.owner else piece.name
    return Unused(
        piece.kind, name, piece.module.path, piece.module.script.source.line_of(piece.start)
    )

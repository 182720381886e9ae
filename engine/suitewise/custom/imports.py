"""Finds the imports that a custom rule names: `import`, `export … from` and `require`."""

import os
import re
from collections.abc import Collection, Iterator, Sequence

from suitewise.config.text_patterns import Wildcards
from suitewise.custom.finders import Finder, Found
from suitewise.model.file import SuiteFile
from suitewise.source import Spanned
from suitewise.syntax.modules import required
from suitewise.syntax.nodes import Await, Group, Member, Node
from suitewise.syntax.scopes import Binding, Import

# The two are one module.
_SAME = {"playwright/test": "@playwright/test"}
_SPECIFIER = re.compile(r"""(?:\bfrom|^import|\brequire\s*\()\s*(['"])([^'"\n]*)\1""")
_EVERYTHING = "*"


def by_import(given: Sequence[str], names: Collection[str], folder: str) -> Finder:
    """A package is known by its name, and a file by where an import leads, under any alias."""
    packages = [_plain(each) for each in given if not each.startswith(".")]
    wildcards = Wildcards(packages) if packages else None
    # The default export of Playwright's package is its `test`.
    is_test = "test" in names and "@playwright/test" in packages
    wanted = (*names, _EVERYTHING, *["default"] * is_test)
    importer = os.path.join(folder, "config")

    def is_meant(file: SuiteFile, specifier: str) -> bool:
        if wildcards and wildcards.matches(_plain(specifier)):
            return True
        modules = file.resolver.modules
        paths = {modules.specifiers.resolve(each, importer) for each in given} - {None}
        return bool(paths) and modules.target(specifier, file.path).path in paths

    def find(file: SuiteFile) -> Iterator[Found]:
        meant = {each for each in file.module.contents.specifiers if is_meant(file, each)}
        for whole, specifier in _imports(file) if meant else ():
            if specifier in meant and not names:
                yield whole, ()
            elif specifier in meant:
                taken = _taken(file, whole, specifier)
                yield from ((span, ()) for span, name in taken if name in wanted)

    return find


def _plain(specifier: str) -> str:
    return _SAME.get(specifier, specifier).removeprefix("node:")


def _imports(file: SuiteFile) -> Iterator[tuple[Node, str]]:
    for item in file.script.root.items:
        if isinstance(item, Group) and item.kind in ("import", "export") and not item.items:
            for found in list(_SPECIFIER.finditer(file.source.slice(item)))[-1:]:
                yield item, found[2]
    for call in file.calls:
        if specifier := required(call):
            yield call, specifier


def _taken(file: SuiteFile, whole: Node, specifier: str) -> Iterator[tuple[Spanned, str]]:
    """Each export that an import takes, at the place that names it."""
    contents = file.module.contents
    if isinstance(whole, Group) and whole.kind == "export":
        words = re.findall(r"[\w$]+|\*", file.source.slice(whole).rpartition("from")[0])
        passed_on = [each for each in contents.exports.values() if isinstance(each, Import)]
        names = {each.name for each in passed_on if each.specifier == specifier} | {_EVERYTHING}
        yield from ((whole, word) for word in words if word in names)
        return
    value = whole.parent if isinstance(whole.parent, Await) else whole
    if isinstance(value.parent, Member):
        yield value.parent, value.parent.name
    for binding in contents.bindings:
        if binding.imported and whole.contains(binding.node):
            name = binding.imported.name
            if name != _EVERYTHING:
                yield binding.node, name
            if name in (_EVERYTHING, "default"):
                yield from _members(file, binding)
        elif binding.value is value:
            yield from _destructured(binding) if binding.path else _members(file, binding)


def _members(file: SuiteFile, module: Binding) -> Iterator[tuple[Spanned, str]]:
    """What is used of a module that is imported as a whole."""
    for read in module.reads:
        if isinstance(read.parent, Member) and read.parent.object is read:
            yield read.parent, read.parent.name
    for binding in file.module.contents.bindings:
        if binding.path and binding.value in module.reads:
            yield from _destructured(binding)


def _destructured(binding: Binding) -> Iterator[tuple[Spanned, str]]:
    if isinstance(name := binding.path[0], str):
        yield binding.node, name

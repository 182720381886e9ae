"""Follows an imported name to where it is declared, through any number of re-exports."""

import os
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from suitewise import wordlists
from suitewise.errors import Unreadable
from suitewise.files.manifests import dependencies
from suitewise.patterns import pattern
from suitewise.resolve import playwright
from suitewise.resolve.modules import Module, Modules
from suitewise.resolve.packages import split_specifier
from suitewise.resolve.values import PLAIN, UNKNOWN, External, Namespace, Value, World, is_known
from suitewise.resolve.worlds import is_world_export
from suitewise.syntax.modules import WHOLE_MODULE
from suitewise.syntax.nodes import Node
from suitewise.syntax.scopes import Import

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

_STAR_EXPORT = pattern(rb"export\s*(?:type\s*)?\*")
_BARREL_MEMBERS = 64
# A package such as `@acme/playwright-fixtures` that hands on `test` and `expect`.
_WRAPPED_NAMES = ("test", "expect")
_TAKES_A_PAGE = pattern(rb"async\s*\(\s*\{[^{}()]{0,300}\bpage\b")


class Declared(NamedTuple):
    """A local name or an expression in a module; with neither, the module as a whole.

    `member` is a name that is to be looked up on what a CommonJS module exports.
    """

    module: Module
    what: str | Node | None = None
    member: str = ""


class Packaged(NamedTuple):
    """An export of a package, whose code is not read."""

    package: str
    name: str


def locate(modules: Modules, importer: str, imported: Import) -> Declared | Packaged | None:
    pending = [(importer, imported, False)]
    seen = set()
    fallback = None
    while pending:
        importer, (specifier, name), is_starred = pending.pop()
        if playwright.is_playwright(specifier):
            if not is_starred or _is_playwright_name(name):
                return Packaged(specifier, name)
            continue
        target = modules.target(specifier, importer)
        if target.path is None:
            if name in _WRAPPED_NAMES and _wraps_playwright(modules, importer, specifier):
                return Packaged("@playwright/test", name)
            fallback = fallback or (Packaged(target.package, name) if target.package else None)
            continue
        if (target.path, name) in seen or (is_starred and _lacks(modules, target.path, name)):
            continue
        seen.add((target.path, name))
        module = modules.load_if_readable(target.path)
        if module is None:
            return None
        outline = module.outline
        entry = outline.exports.get(name)
        if isinstance(entry, str) and (binding := outline.scope.names.get(entry)):
            entry = binding.imported or entry
        if isinstance(entry, Import):
            pending.append((module.path, entry, False))
        elif entry is not None:
            return Declared(module, entry)
        elif name == "*" or (name == "default" and not is_starred):
            return Declared(module)
        elif WHOLE_MODULE in outline.exports:
            return Declared(module, member=name)
        else:
            stars = reversed(outline.star_exports)
            pending += [(module.path, Import(star, name), True) for star in stars]
    return fallback


def imported_value(resolver: "Resolver", importer: Module, imported: Import) -> Value:
    if imported.specifier.endswith(".json"):
        return PLAIN
    found = locate(resolver.modules, importer.path, imported)
    if found is None:
        return UNKNOWN
    if isinstance(found, Packaged):
        if playwright.is_playwright(found.package):
            return playwright.exported_value(found.name)
        if is_world_export(*found):
            return World(importer)
        return External(found.package, () if found.name in ("*", "default") else (found.name,))
    module, what, member = found
    if member:
        return resolver.member(whole_module(resolver, module), member)
    if what is None:
        is_whole = list(module.outline.exports) == [WHOLE_MODULE]
        return whole_module(resolver, module) if is_whole else Namespace(module)
    if isinstance(what, Node):
        return resolver.value(what, module.root)
    binding = module.outline.scope.names.get(what)
    return resolver.value(binding.node, module.root) if binding else UNKNOWN


def own_export(module: Module, name: str) -> Import:
    """How a module would import one of its own exports."""
    return Import(module.path, name)


def whole_module(resolver: "Resolver", module: Module) -> Value:
    """What `module.exports` was set to, or else the default export."""
    exports = module.outline.exports
    whole = exports.get(WHOLE_MODULE)
    if isinstance(whole, Node):
        return resolver.value(whole, module.root)
    if "default" not in exports:
        return UNKNOWN
    return imported_value(resolver, module, own_export(module, "default"))


def _wraps_playwright(modules: Modules, importer: str, specifier: str) -> bool:
    """By its name, or since its `test` gives a page in a project that installs Playwright's."""
    if specifier.startswith(".") or specifier in wordlists.OTHER_TOOLS:
        return False
    if "playwright" in specifier:
        return True
    module = modules.load_if_readable(importer)
    if module is None or not _TAKES_A_PAGE.search(module.script.source.data):
        return False
    if not any(b.imported == (specifier, "test") for b in module.outline.scope.names.values()):
        return False
    manifests = modules.specifiers.packages.manifests(os.path.dirname(importer))
    listed = {name for _, manifest in manifests for name in dependencies(manifest)}
    return {"@playwright/test", split_specifier(specifier)[0]} <= listed


def _is_playwright_name(name: str) -> bool:
    return is_known(playwright.exported_value(name)) or is_known(playwright.exported_type(name))


def _lacks(modules: Modules, path: str, name: str) -> bool:
    """Spares parsing the members of a barrel that never mention the name."""
    try:
        data = modules.source(path).data
    except Unreadable:
        return False
    return name.encode() not in data and not _passes_names_on(data)


@lru_cache(maxsize=_BARREL_MEMBERS)
def _passes_names_on(data: bytes) -> bool:
    return b"exports" in data or _STAR_EXPORT.search(data) is not None

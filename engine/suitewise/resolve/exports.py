"""Follows an imported name to where it is declared, through any number of re-exports."""

import os
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from suitewise import wordlists
from suitewise.errors import Unreadable
from suitewise.patterns import pattern
from suitewise.resolve import playwright
from suitewise.resolve.modules import Module, Modules
from suitewise.resolve.packages import split_specifier
from suitewise.resolve.values import (
    PLAIN,
    UNKNOWN,
    External,
    Namespace,
    TestApi,
    Value,
    World,
    is_known,
)
from suitewise.resolve.worlds import is_world_export
from suitewise.syntax.modules import WHOLE_MODULE
from suitewise.syntax.nodes import Call, Member, Node
from suitewise.syntax.scopes import Import, declared_as

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

_STAR_EXPORT = pattern(rb"export\s*(?:type\s*)?\*")
_BARREL_MEMBERS = 64
# A package such as `@acme/playwright-fixtures` that hands on `test` and `expect`.
_WRAPPED_NAMES = ("test", "expect")
_TAKES_A_PAGE = pattern(rb"async\s*\(\s*\{[^{}()]{0,300}\b(?:page|baseURL|browserName)\b")
_MATCHES_A_LOCATOR = pattern(
    rb"\.to(?:Be(?:Visible|Hidden|Attached)|Have(?:Count|Text|URL|Screenshot)|ContainText)\("
)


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
            wanted = Import(specifier, name)
            if name in _WRAPPED_NAMES and _wraps_playwright(modules, importer, wanted):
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


def _wraps_playwright(modules: Modules, importer: str, imported: Import) -> bool:
    """By its name, or by its use in a project that installs Playwright's runner."""
    specifier = imported.specifier
    if specifier.startswith(".") or specifier in wordlists.OTHER_TOOLS:
        return False
    if "playwright" in specifier:
        return True
    module = modules.load_if_readable(importer)
    if module is None or not _is_used_as_playwrights(module, imported):
        return False
    return _is_beside_the_runner(modules, importer, specifier)


def is_stored_as_test(call: Call) -> bool:
    """As in `const test = withWallet(…)` at the top of a file, perhaps after an `extend`."""
    whole: Node = call
    while isinstance(link := whole.parent, Member) and link.name == "extend" and link.parent:
        whole = link.parent
    stored = None if call.function else declared_as(whole)
    return stored is not None and stored.name == "test" and not stored.path


def builds_a_test(modules: Modules, module: Module, package: str, given: list[Value]) -> bool:
    """Whether what a package's function gives, and is stored so, is Playwright's `test`."""
    data = module.script.source.data
    is_used_so = TestApi in map(type, given) or b"playwright" in data or _TAKES_A_PAGE.search(data)
    is_ours = bool(is_used_so) and package not in wordlists.OTHER_TOOLS
    return is_ours and _is_beside_the_runner(modules, module.path, package)


def _is_beside_the_runner(modules: Modules, importer: str, specifier: str) -> bool:
    listed = modules.specifiers.packages.listed(os.path.dirname(importer))
    # An alias may lead into a submodule that is not checked out.
    is_an_alias = not modules.target(specifier, importer).package
    return "@playwright/test" in listed and (is_an_alias or split_specifier(specifier)[0] in listed)


def _is_used_as_playwrights(module: Module, imported: Import) -> bool:
    """A `test` gives a page, and an `expect` comes with one or has Playwright's matchers."""
    data, its_test = module.script.source.data, Import(imported.specifier, "test")
    takes_a_page = _TAKES_A_PAGE.search(data) is not None
    if takes_a_page and any(b.imported == its_test for b in module.outline.scope.names.values()):
        return True
    if imported.name != "expect" or imported.specifier in wordlists.ASSERTION_PACKAGES:
        return False
    return (takes_a_page or b"playwright" in data) and _MATCHES_A_LOCATOR.search(data) is not None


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

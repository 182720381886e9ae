"""What a parsed script shows about whose code it is."""

from collections.abc import Collection
from typing import Any

from suitewise import wordlists
from suitewise.files.json_files import table
from suitewise.patterns import pattern
from suitewise.resolve import playwright
from suitewise.resolve.callbacks import offered_to
from suitewise.resolve.exports import Packaged, locate
from suitewise.resolve.modules import Module
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import (
    ApiMethod,
    Closure,
    ExpectApi,
    Fixtures,
    PlaywrightExport,
    TestApi,
    alternatives,
    present,
)
from suitewise.syntax.modules import specifier_of
from suitewise.syntax.nodes import Await, Call, Function, Member, Name, Node, Template, Text
from suitewise.syntax.script import Script
from suitewise.syntax.tokens import IMPORT_CALL

_LIBRARIES = ("playwright", "playwright-core", "playwright-extra")
_MAX_LAYERS = 4
_PLAYWRIGHTS = (TestApi, ExpectApi, PlaywrightExport)
_PAGE_WAITS = ("waitForTimeout", "waitForLoadState", "waitForURL")
_DOCUMENTED_IMPORT = pattern(r"""(?:import\(|from\s*)['"]([^'"]+)""")
_TYPE_IMPORT = pattern(IMPORT_CALL + rb"\s*\.\s*[A-Z]")
_ALSO_PUPPETEERS = pattern(
    r"goto|locator|click|type|hover|evaluate|reload|\$.*|waitFor(?!Load|URL).*"
)


def imports_another_tool(script: Script) -> bool:
    return any(each in wordlists.OTHER_TOOLS for each in script.contents.specifiers)


def _runs_another_tool(module: Module) -> bool:
    """Whether it takes more than types from one. A name that is never read is at most a type."""
    is_used: dict[str, bool] = {}
    for binding in module.contents.scope.names.values():
        if binding.imported:
            specifier = binding.imported.specifier
            is_used[specifier] = is_used.get(specifier) or bool(binding.reads) or binding.exported
    return any(
        each in wordlists.OTHER_TOOLS and is_used.get(each, True)
        for each in module.contents.specifiers
    )


def belongs_to_another_tool(resolver: Resolver, module: Module, has_playwright_names: bool) -> bool:
    """Beside Playwright's own names, a type from another tool is only borrowed."""
    contents = module.contents
    is_marked = imports_another_tool(module.script) and (
        not has_playwright_names or _runs_another_tool(module)
    )
    is_marked = is_marked or any(
        isinstance(use.parent, (Call, Member)) and use.parent.start == use.start
        for name in wordlists.OTHER_TOOLS_GLOBALS.entries
        for use in contents.globals.get(name, ())
    )
    is_marked = is_marked or "codecept_helper" in contents.globals
    return is_marked and not any(
        isinstance(resolver.value(call.callee, module.root), TestApi) for call in contents.calls
    )


def is_application(module: Module) -> bool:
    contents = module.contents
    return contents.has_jsx or any(
        each in wordlists.APPLICATION_PACKAGES for each in contents.specifiers
    )


def is_product_automation(module: Module, manifest: dict[str, Any]) -> bool:
    """Uses the library without the runner, in a package that ships with it: to print PDFs, say."""
    used = set(filter(playwright.is_playwright, module.contents.specifiers))
    shipped = table(manifest.get("dependencies"))
    has_runner = any("@playwright/test" in table(listed) for listed in manifest.values())
    return (
        bool(used)
        and not has_runner
        and all(each in _LIBRARIES and each in shipped for each in used)
    )


def calls_page_objects(resolver: Resolver, module: Module) -> bool:
    """Whether it calls Playwright through what it inherits or imports, a few layers down."""
    seen, layer = {module}, [module]
    for _ in range(_MAX_LAYERS):
        callees = [each.root.fact(_callees, _callees, resolver, each) for each in layer]
        if any(found is None for found in callees):
            return True
        layer = [each for found in callees for each in found or () if each not in seen]
        seen.update(layer)
    return False


def _callees(resolver: Resolver, module: Module) -> list[Module] | None:
    """The modules that it calls into, or None if it calls Playwright itself."""
    found: dict[Module, None] = {}
    for call in module.contents.calls:
        callee = present(resolver.value(call.callee, module.root))
        if isinstance(callee, ApiMethod):
            return None
        if isinstance(callee, Closure):
            found[callee.context.module] = None
    return list(found)


def names_playwright(module: Module) -> bool:
    if any(map(playwright.is_playwright, module.contents.specifiers)):
        return True
    types = _TYPE_IMPORT.findall(module.script.source.data)
    if any(playwright.is_playwright(each.decode()) for each in types):
        return True
    return any(
        playwright.is_playwright(specifier)
        for comment in module.script.comments
        if comment.text.startswith("*") and "playwright" in comment.text
        for specifier in _DOCUMENTED_IMPORT.findall(comment.text)
    )


def gets_playwright_names(resolver: Resolver, module: Module, specifiers: Collection[str]) -> bool:
    """Whether one of these imports brings something of Playwright's."""
    for binding in module.contents.scope.names.values():
        if specifier_of(binding) not in specifiers:
            continue
        uses = [read.parent for read in binding.reads]
        members = [use for use in uses if isinstance(use, Member)]
        # A function that builds a test object.
        built = [use for use in uses if isinstance(use, Call) and use.function is None]
        for node in (binding.node, *members, *built):
            if isinstance(resolver.value(node, module.root), _PLAYWRIGHTS):
                return True
        if any(_is_given_fixtures(resolver, module, use) for use in uses):
            return True
        found = binding.imported and locate(resolver.modules, module.path, binding.imported)
        if isinstance(found, Packaged) and playwright.is_playwright(found.package):
            return True
    return False


def drives_a_page(resolver: Resolver, module: Module, beside_puppeteer: bool) -> bool:
    for call in module.contents.calls:
        receiver = call.receiver
        is_page = isinstance(receiver, (Name, Member)) and receiver.name.lower().endswith("page")
        # Testing Library has `getByRole` too, but nothing to await on what that returns.
        is_chained = isinstance(receiver, Call) and receiver.name.startswith("getBy")
        is_typical = isinstance(call.parent, Await) and (is_chained or call.name in _PAGE_WAITS)
        if not (is_page or is_typical or call.name == "locator"):
            continue
        if beside_puppeteer and _ALSO_PUPPETEERS.fullmatch(call.name):
            continue
        if isinstance(call.parent, Await) or isinstance(call.arg(0), (Text, Template)):
            callee = resolver.value(call.callee, module.root)
            if all(isinstance(each, ApiMethod) for each in alternatives(callee)):
                return True
    return False


def _is_given_fixtures(resolver: Resolver, module: Module, call: Node | None) -> bool:
    """Whether it is a call of a function that hands its callback on to `test`."""
    if not (isinstance(call, Call) and call.args and isinstance(call.args[-1], Function)):
        return False
    return any(type(each) is Fixtures for each in offered_to(resolver, call.args[-1], module.root))

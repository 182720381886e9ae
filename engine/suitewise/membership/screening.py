"""Tells from the bytes alone that a file cannot be suite code, so that it is never parsed."""

import os
import re
from collections.abc import Callable

from suitewise import wordlists
from suitewise.patterns import pattern
from suitewise.resolve.modules import Modules

# Each begins with a literal, which the regex engine finds quickly.
_PAGE_API = pattern(
    rb"age\s*[!?]?\.\s*(?:getBy|goto\b|waitFor|frameLocator|setViewportSize|addInitScript|\$"
    rb"|(?:click|dblclick|fill|check|uncheck|type|press|hover|selectOption|setInputFiles|pause"
    rb"|textContent|innerText|inputValue|getAttribute|is[A-Z]\w+|evaluate|route|reload)\()"
)
_AWAITED_LOOKUP = pattern(rb"await [\w.#$]{1,80}\s*\.(?:getBy[A-Z]|waitFor(?:Timeout|Load|URL))")
_IMPORT = pattern(rb"import\s([^;'\"()]{1,4000})['\"]([^'\"\n]+)")
_REQUIRE = pattern(rb"require\(\s*['\"]([^'\"\n]+)")
_REEXPORT = pattern(rb"export\s*(?:type\s*)?[{*][^;'\"()]{0,4000}?from\s*['\"]([^'\"\n]+)")
_SPECIFIER = pattern(rb"(?:from|import|require)\s*\(?\s*['\"]([^'\"\n]+)")
_PLAYWRIGHT_NAME = pattern(
    rb"[tT]est\b|[eE]xpect|\b(?:it|setup|Page|Locator|BrowserContext|APIRequestContext|Given|When"
    rb"|Then)\b"
)
_USED_AS_TEST = pattern(
    rb"\n[ \t]*(?:[\w ]+= *)?(\w+)(?:\.(?:describe|extend|beforeEach)\b|(?:\.\w+)*\(\s*['\"`])"
)
_BASE_CLASS = pattern(rb"class(?: \w+)?(?:<[^\n{]{0,200}>)?\s+extends\s+([\w\s().,]{1,200})")
_TEST_SHAPE = pattern(rb"async(?:(?<=['\"`], async)|\s*\(\s*\{)")
_NAME = pattern(rb"\w+")
_PAGE_OBJECT_TYPE = pattern(rb": *\w+(?:Page|PageObject|P[Oo][Mm]?)\b *[,;)]")
_ASSERTING_PACKAGE = pattern(r"@?playwright/test|(?:node:)?assert(?:/strict)?|chai|expect")
_MOST_FOLLOWED = 50


def mentions_playwright(data: bytes) -> bool:
    return b"playwright" in data


def imported_specifiers(data: bytes) -> list[str]:
    return [found.decode(errors="replace") for found in _SPECIFIER.findall(data)]


def takes_a_page_object(data: bytes) -> bool:
    """Whether it may, by the name of a type. That tells only where to look closer."""
    return _PAGE_OBJECT_TYPE.search(data) is not None


def may_use_a_page(data: bytes) -> bool:
    return b".locator(" in data or any(shape.search(data) for shape in (_PAGE_API, _AWAITED_LOOKUP))


class Screen:
    """Finds the imports that may make a file suite code. `top_of` gives a file's repository."""

    def __init__(self, modules: Modules, top_of: Callable[[str], str]) -> None:
        self._modules = modules
        self._top_of = top_of
        # For each file: whether it mentions Playwright, and the files that it may pass names from.
        self._read: dict[str, tuple[bool, list[str]]] = {}
        self._leads: dict[str, bool] = {}
        self._imports: dict[str, list[str]] = {}

    def promising_specifiers(self, path: str, data: bytes) -> list[str]:
        """The imports that may bring `test`, `expect`, Playwright's types or a page object."""
        return [
            specifier
            for specifier in self._suspects(path, data)
            if (target := self._modules.target(specifier, path).path) and self._leads_on(target)
        ]

    def leads_to_assertions(self, path: str) -> bool:
        """Whether it imports a library of assertions, through the nearest 50 files or fewer."""
        queue = [path]
        for importer in queue:
            for specifier in self._imports_of(importer):
                if _ASSERTING_PACKAGE.fullmatch(specifier):
                    return True
                if len(queue) < _MOST_FOLLOWED:
                    target = self._modules.target(specifier, importer).path
                    queue += [target] if target and target not in queue else []
        return False

    def _imports_of(self, path: str) -> list[str]:
        if path not in self._imports:
            self._imports[path] = imported_specifiers(self._modules.files.data(path))
        return self._imports[path]

    def is_in_suite_folder(self, path: str) -> bool:
        """By its name: it tells only where to look closer, and proves nothing."""
        suite_folder = rf"[\\/_-]{wordlists.SUITE_FOLDERS.regex}[\\/_-]"
        folders = path[len(self._top_of(path)) : path.rfind(os.sep) + 1]
        return re.search(suite_folder, folders, re.IGNORECASE) is not None

    def _suspects(self, path: str, data: bytes) -> list[str]:
        may_be_a_flow = not path.endswith("x") and b"async" in data and b"describe(" not in data
        is_likely = may_be_a_flow and (self.is_in_suite_folder(path) or takes_a_page_object(data))
        return _suspects(data, take_all=is_likely)

    def _leads_on(self, path: str) -> bool:
        if path not in self._leads:
            seen, pending = {path}, [path]
            while pending:
                mentions, imported = self._summary(pending.pop())
                if mentions:
                    self._leads[path] = True
                    return True
                fresh = [
                    each for each in imported if each not in seen and self._leads.get(each, True)
                ]
                seen.update(fresh)
                pending += fresh
            self._leads.update(dict.fromkeys(seen, False))
        return self._leads[path]

    def _summary(self, path: str) -> tuple[bool, list[str]]:
        if path not in self._read:
            data = self._modules.files.data(path)
            if mentions_playwright(data):
                self._read[path] = True, []
            else:
                forwarded = [found.decode() for found in _REEXPORT.findall(data)]
                targets = (
                    self._modules.target(each, path)
                    for each in forwarded + self._suspects(path, data)
                )
                self._read[path] = False, [target.path for target in targets if target.path]
        return self._read[path]


def _suspects(data: bytes, take_all: bool) -> list[str]:
    imports: list[tuple[bytes, bytes]] = _IMPORT.findall(data)
    for found in _REQUIRE.finditer(data):
        before = data[max(0, found.start() - 400) : found.start()].rpartition(b";")[2]
        imports.append((before, found[1]))
    if take_all or not imports:
        return [specifier.decode() for _, specifier in imports]
    used: set[bytes] = set()
    if b"extends" in data:
        used.update(_NAME.findall(b" ".join(_BASE_CLASS.findall(data))))
    if _TEST_SHAPE.search(data) or b".describe(" in data or b".extend" in data:
        used.update(_USED_AS_TEST.findall(data))
    if not used and not _PLAYWRIGHT_NAME.search(b" ".join([clause for clause, _ in imports])):
        return []
    return [
        specifier.decode()
        for clause, specifier in imports
        if _PLAYWRIGHT_NAME.search(clause) or not used.isdisjoint(_NAME.findall(clause))
    ]

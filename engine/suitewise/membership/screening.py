"""Tells from the bytes alone that a file cannot be suite code, so that it is never parsed."""

import re

from suitewise.errors import Unreadable
from suitewise.resolve.modules import Modules
from suitewise.source import Source

# Each begins with a literal, which the regex engine finds quickly.
_PAGE_API = re.compile(
    rb"age\s*[!?]?\.\s*(?:getBy|goto\b|waitFor|frameLocator|setViewportSize|addInitScript|\$"
    rb"|(?:click|dblclick|fill|check|uncheck|type|press|hover|selectOption|setInputFiles|pause"
    rb"|textContent|innerText|inputValue|getAttribute|is[A-Z]\w+|evaluate|route|reload)\()"
)
_AWAITED_LOOKUP = re.compile(rb"await [\w.#$]{1,80}\s*\.(?:getBy[A-Z]|waitFor(?:Timeout|Load|URL))")
_IMPORT = re.compile(rb"import\s([^;'\"()]{1,4000})['\"]([^'\"\n]+)")
_REQUIRE = re.compile(rb"require\(\s*['\"]([^'\"\n]+)")
_REEXPORT = re.compile(rb"export\s*(?:type\s*)?[{*][^;'\"()]{0,4000}?from\s*['\"]([^'\"\n]+)")
_PLAYWRIGHT_NAME = re.compile(
    rb"[tT]est\b|[eE]xpect|\b(?:it|setup|Page|Locator|BrowserContext|APIRequestContext|Given|When"
    rb"|Then)\b"
)
_USED_AS_TEST = re.compile(
    rb"\n[ \t]*(?:[\w ]+= *)?(\w+)(?:\.(?:describe|extend|beforeEach)\b|(?:\.\w+)*\(\s*['\"`])"
)
_TEST_SHAPES = (b"', async", b'", async', b"`, async", b"async ({", b".describe(", b".extend")
_NAME = re.compile(rb"\w+")


def mentions_playwright(data: bytes) -> bool:
    return b"playwright" in data


def may_use_a_page(data: bytes) -> bool:
    return b".locator(" in data or any(shape.search(data) for shape in (_PAGE_API, _AWAITED_LOOKUP))


class Screen:
    def __init__(self, modules: Modules) -> None:
        self._modules = modules
        # For each file: whether it mentions Playwright, and the files that it may pass names from.
        self._read: dict[str, tuple[bool, list[str]]] = {}
        self._leads: dict[str, bool] = {}

    def promising_specifiers(self, path: str, data: bytes) -> list[str]:
        """The imports through which this file may get `test`, `expect` or Playwright's types."""
        return [
            specifier
            for specifier in _suspects(data)
            if (target := self._modules.target(specifier, path).path) and self._leads_on(target)
        ]

    def _leads_on(self, path: str) -> bool:
        if path not in self._leads:
            seen, pending = {path}, [path]
            while pending:
                mentions, onward = self._summary(pending.pop())
                if mentions:
                    self._leads[path] = True
                    return True
                fresh = [
                    each for each in onward if each not in seen and self._leads.get(each, True)
                ]
                seen.update(fresh)
                pending += fresh
            self._leads.update(dict.fromkeys(seen, False))
        return self._leads[path]

    def _summary(self, path: str) -> tuple[bool, list[str]]:
        if path not in self._read:
            try:
                data = Source(self._modules.files.read(path)).data
            except Unreadable:
                data = b""
            if mentions_playwright(data):
                self._read[path] = True, []
            else:
                forwarded = [found.decode() for found in _REEXPORT.findall(data)]
                targets = (self._modules.target(each, path) for each in forwarded + _suspects(data))
                self._read[path] = False, [target.path for target in targets if target.path]
        return self._read[path]


def _suspects(data: bytes) -> list[str]:
    imports: list[tuple[bytes, bytes]] = _IMPORT.findall(data)
    for found in _REQUIRE.finditer(data):
        before = data[max(0, found.start() - 400) : found.start()].rpartition(b";")[2]
        imports.append((before, found[1]))
    if not imports:
        return []
    used: set[bytes] = set()
    if any(shape in data for shape in _TEST_SHAPES):
        used.update(_USED_AS_TEST.findall(data))
    elif not _PLAYWRIGHT_NAME.search(b" ".join([clause for clause, _ in imports])):
        return []
    return [
        specifier.decode()
        for clause, specifier in imports
        if _PLAYWRIGHT_NAME.search(clause) or not used.isdisjoint(_NAME.findall(clause))
    ]

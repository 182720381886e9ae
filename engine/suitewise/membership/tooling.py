"""Tells the scripts that drive a browser for some other end, such as making pictures."""

import os
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.membership.configs import Configs
from suitewise.membership.screening import Screen, imported_specifiers
from suitewise.patterns import pattern
from suitewise.resolve.modules import Modules
from suitewise.resolve.playwright import is_playwright

_STARTS_A_BROWSER = pattern(
    rb"\.(?:launch(?:PersistentContext|Server)?|connectOverCDP"
    rb"|connect(?:(?<=chromium\.connect)|(?<=firefox\.connect)|(?<=webkit\.connect)))\("
)
# Tests, fixtures, hooks or steps of any runner, or the option that has Playwright load a script.
_SERVES_A_RUNNER = pattern(
    rb"(?<![\w.$])(?:test|it|describe|setup|teardown)(?:\.\w+)*\(\s*['\"`]|\btest\.\w+\("
    rb"|\.extend[(<]|\b(?:[bB]efore|After|after)(?:All|Each)?\(|\b(?:Given|When|Then)\("
    rb"|\{[^{}]{0,200}\btest\b[^{}]{0,200}\}\s*(?:from|= *require)"
    rb"|cucumber|global(?:Setup|Teardown)"
)
_MOST_IMPORTERS = 20


class Tooling:
    """Finds the scripts that no test imports and no config runs.

    A search for importers reads the whole repository, so it is made only for a script that starts
    its own browser, whose folder is named for tools, or that may as well be Puppeteer's.
    """

    def __init__(self, modules: Modules, configs: Configs, screen: Screen) -> None:
        self._modules, self._configs, self._screen = modules, configs, screen
        # The answers that rest on a search, which an edit to any script may change.
        self.searched: dict[tuple[str, bool], bool] = {}

    def is_tool(self, path: str) -> bool:
        data = self._modules.source(path).data
        folders = path[len(self._configs.top_of(path)) :].split(os.sep)[:-1]
        is_placed_so = any(folder in wordlists.TOOL_FOLDERS for folder in folders)
        if not (is_placed_so or _STARTS_A_BROWSER.search(data)) or self._is_run(path, data):
            return False
        # A suite's helper may be written before the first test that uses it.
        is_helper = b"export" in data and self.is_in_suite(path)
        return not is_helper and not self.is_imported_by_suite(path)

    def _is_run(self, path: str, data: bytes) -> bool:
        return bool(
            _SERVES_A_RUNNER.search(data)
            or wordlists.SETUP.search(os.path.basename(path))
            or self._configs.is_config(path)
            or self._configs.runs(path)
        )

    def is_in_suite(self, path: str) -> bool:
        return self._screen.is_in_suite_folder(path) or self._configs.in_test_folder(path)

    def is_imported_by_suite(self, path: str, only_playwright: bool = False) -> bool:
        key = path, only_playwright
        if key not in self.searched:
            self.searched[key] = self._search(*key)
        return self.searched[key]

    def _search(self, path: str, only_playwright: bool) -> bool:
        counts = self._is_playwrights if only_playwright else self._is_run
        seen, pending = {path}, [path]
        while pending and len(seen) <= _MOST_IMPORTERS:
            for user, data in self._users(pending.pop()):
                if counts(user, data):
                    return True
                if user not in seen:
                    seen.add(user)
                    pending.append(user)
        return bool(pending) and not only_playwright

    def _is_playwrights(self, path: str, data: bytes) -> bool:
        named = imported_specifiers(data)
        if any(each in wordlists.OTHER_TOOLS for each in named):
            return False
        return any(map(is_playwright, named)) or self._configs.in_test_folder(path)

    def _users(self, path: str) -> Iterator[tuple[str, bytes]]:
        """The scripts that import it, and the configs that name it."""
        stem = os.path.splitext(path)[0].removesuffix(os.sep + "index")
        name = os.path.basename(stem).encode()
        for other in self._configs.listing(path):
            data = self._modules.files.data(other)
            if name in data and other != path:
                named = (each for each in imported_specifiers(data) if name in each.encode())
                targets = (self._modules.specifiers.resolve(each, other) for each in named)
                if path in targets or self._configs.is_config(other):
                    yield other, data

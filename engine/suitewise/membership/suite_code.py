"""Decides which scripts are suite code, and what each is for."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from suitewise import wordlists
from suitewise.config.settings import Settings
from suitewise.membership import evidence
from suitewise.membership.configs import Configs
from suitewise.membership.projects import Projects
from suitewise.membership.screening import (
    Screen,
    may_use_a_page,
    mentions_playwright,
    takes_a_page_object,
)
from suitewise.membership.tooling import Tooling
from suitewise.patterns import pattern
from suitewise.resolve.config_files import SPEC_NAME
from suitewise.resolve.modules import Module
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.worlds import imports_cucumber

_DECLARES_TESTS = pattern(rb"(?:describe|test|it)(?:\.\w+)?\(")
_NAMES_A_DRIVER = pattern(r"'puppeteer|'@playwright/test")


class Membership:
    """Tells a suite's scripts from the application's and from those of other tools."""

    def __init__(
        self,
        resolver: Resolver,
        root: str,
        settings: Callable[[str], Settings],
        walk: Callable[[str], Iterable[str]],
    ) -> None:
        self._resolver = resolver
        self._modules = resolver.modules
        self._settings = settings
        self.configs = Configs(resolver, root, walk)
        self.screen = Screen(self._modules, self.configs.top_of)
        self.tooling = Tooling(self._modules, self.configs, self.screen)

    def is_suite_code(self, path: str) -> bool:
        """Raises `Unreadable`."""
        modules = self._modules
        data = modules.source(path).data
        if self._settings(path).includes(path):
            return True
        if mentions_playwright(data) and evidence.names_playwright(modules.load(path)):
            is_suite = has_names = not self._is_product_automation(modules.load(path))
        else:
            specifiers = self.screen.promising_specifiers(path, data)
            has_names = bool(specifiers) and evidence.gets_playwright_names(
                self._resolver, modules.load(path), specifiers
            )
            is_suite = has_names or self._shows_without_names(path, data, specifiers)
        return (
            is_suite
            and not evidence.belongs_to_another_tool(self._resolver, modules.load(path), has_names)
            and not self.tooling.is_tool(path)
        )

    def is_application(self, path: str) -> bool:
        """Stricter than "not suite code", which a helper with no link to Playwright is too."""
        folders = path[len(self.configs.top_of(path)) :].split(os.sep)
        return (
            any(folder in wordlists.APPLICATION_FOLDERS for folder in folders)
            and not self.screen.is_in_suite_folder(path)
            and not re.search(wordlists.MAY_ASSERT.regex.encode(), self._modules.source(path).data)
            and not self.is_suite_code(path)
            and not self.screen.leads_to_assertions(path)
        )

    def is_setup(self, path: str) -> bool:
        """Whether a file's tests prepare for others, or clear up after them."""
        name = os.path.basename(path).lower()
        last_word = os.path.splitext(name)[0].replace("_", ".").replace("-", ".").split(".")[-1]
        # `seed.spec.ts` is where Playwright's own test generator starts from.
        if last_word in wordlists.SETUP or name.startswith("seed.spec."):
            return True
        governing = [self.configs.options(each) for each in self.configs.governing(path)]
        return any(Projects(options).is_setup_file(path) for options in governing if options)

    def line_that_hides_a_spec(self, path: str) -> int | None:
        """A syntax error can hide the very import that shows a file to be suite code."""
        data = self._modules.source(path).data
        is_named_so = SPEC_NAME.search(path) and not _DECLARES_TESTS.search(data)
        if not (b"@playwright/test" in data or self.configs.in_test_folder(path) or is_named_so):
            return None
        script = self._modules.load(path).script
        if not script.errors or evidence.imports_another_tool(script):
            return None
        return script.source.line_of(script.errors[0].start)

    def package_of(self, path: str) -> str:
        return next((folder for folder, _ in self._manifests(path)), "")

    def _manifests(self, path: str) -> Iterator[tuple[str, dict[str, Any]]]:
        return self._modules.specifiers.packages.manifests(os.path.dirname(path))

    def _shows_without_names(self, path: str, data: bytes, specifiers: list[str]) -> bool:
        # Steps reach their page objects through the world, and need import none.
        if imports_cucumber(data) and evidence.calls_page_objects(
            self._resolver, self._modules.load(path)
        ):
            return True
        is_placed, may_drive = self.configs.in_test_folder(path), may_use_a_page(data)
        if not (specifiers or is_placed or may_drive):
            return False
        module = self._modules.load(path)
        return not evidence.is_application(module) and (
            is_placed
            or (may_drive and self._drives_a_page(module))
            or (bool(specifiers) and self._builds_on_page_objects(module))
        )

    def _is_product_automation(self, module: Module) -> bool:
        _, manifest = next(self._manifests(module.path), ("", {}))
        is_shipped = evidence.is_product_automation(module, manifest)
        return is_shipped and not self.tooling.is_in_suite(module.path)

    def _builds_on_page_objects(self, module: Module) -> bool:
        is_subclass = any(each.base for each in module.contents.classes)
        is_likely = is_subclass or self.screen.is_in_suite_folder(module.path)
        if not is_likely and takes_a_page_object(module.script.source.data):
            # Without the runner, they are those of a product that drives a browser.
            listed = self._modules.specifiers.packages.listed(os.path.dirname(module.path))
            is_likely = "@playwright/test" in listed
        return is_likely and evidence.calls_page_objects(self._resolver, module)

    def _drives_a_page(self, module: Module) -> bool:
        if not evidence.drives_a_page(self._resolver, module, beside_puppeteer=False):
            return False
        manifests = (str(manifest) for _, manifest in self._manifests(module.path))
        nearest = next((each for each in manifests if _NAMES_A_DRIVER.search(each)), "")
        if "'puppeteer" not in nearest or evidence.drives_a_page(self._resolver, module, True):
            return True
        # Its calls are Puppeteer's too, so only those who use it can tell.
        is_open = not evidence.imports_another_tool(module.script)
        return is_open and self.tooling.is_imported_by_suite(module.path, only_playwright=True)

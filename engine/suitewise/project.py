"""The scripts of a workspace: which are suite code, and what a change to one of them affects."""

import os
from collections.abc import Callable, Collection, Iterable

from suitewise.config.settings import Settings
from suitewise.errors import Unreadable
from suitewise.files.base import Files
from suitewise.membership import evidence
from suitewise.membership.configs import SPEC_NAME, Configs
from suitewise.membership.screening import Screen, may_use_a_page, mentions_playwright
from suitewise.model.config import ConfigFile
from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.resolve.modules import Module, Modules
from suitewise.resolve.resolver import Resolver
from suitewise.syntax.suffixes import is_script

_APPLICATION_FOLDERS = frozenset(("src", "app"))
_ASSERTS = pattern(rb"assert|expect|[vV]erify|[cC]heck[A-Z]|should[A-Z]")
_DECLARES_TESTS = pattern(rb"(?:describe|test|it)(?:\.\w+)?\(")
_DECLARATION_SUFFIXES = (".d.ts", ".d.mts", ".d.cts")


class Project:
    def __init__(
        self,
        root: str,
        files: Files,
        settings: Callable[[str], Settings],
        walk: Callable[[str], Iterable[str]],
        watch: bool = False,
    ) -> None:
        self.root = root
        self.files = files
        self.settings = settings
        self.modules = Modules(files, root, keep_trees=watch)
        self.resolver = Resolver(self.modules)
        self._walk = walk
        # For each package: a spec that asked, and the first one there that has no config.
        self._first_specs: dict[str, tuple[str, str | None]] = {}
        self._start_over()

    def suite_file(self, path: str) -> SuiteFile | None:
        """Raises `Unreadable`."""
        if path.endswith(_DECLARATION_SUFFIXES):
            return None
        if self.configs.is_config(path):
            return ConfigFile(self, self.modules.load(path))
        if self.is_suite_code(path):
            return SuiteFile(self, self.modules.load(path))
        if self._may_be_a_broken_spec(path):
            script = self.modules.load(path).script
            if script.errors and not evidence.imports_another_tool(script):
                line = script.source.line_of(script.errors[0].start)
                raise Unreadable(f"syntax not understood on line {line}")
        return None

    def is_suite_code(self, path: str) -> bool:
        data = self.modules.source(path).data
        if self.settings(path).includes(path):
            return True
        if mentions_playwright(data) and evidence.names_playwright(self.modules.load(path)):
            if self._is_product_automation(self.modules.load(path)):
                return False
            is_suite = True
        else:
            is_suite = self._shows_without_naming(path, data)
        return is_suite and not evidence.belongs_to_another_tool(
            self.resolver, self.modules.load(path)
        )

    def is_application(self, path: str) -> bool:
        """Stricter than "not suite code", which a helper with no link to Playwright is too."""
        folders = path[len(self.configs.top_of(path)) :].split(os.sep)
        return (
            not _APPLICATION_FOLDERS.isdisjoint(folders)
            and not self._screen.is_in_suite_folder(path)
            and not _ASSERTS.search(self.modules.source(path).data)
            and not self.is_suite_code(path)
        )

    def first_spec_without_config(self, path: str) -> str | None:
        """In the package that holds `path`. A missing config is reported once, there."""
        package = self._package_of(path)
        if package not in self._first_specs:
            scripts = (
                each for each in self.configs.listing(path) if self._package_of(each) == package
            )
            first = next(filter(self._is_spec_without_config, scripts), None)
            self._first_specs[package] = path, first
        return self._first_specs[package][1]

    def release(self, path: str) -> None:
        """Frees a file that has been checked, unless another one needs it."""
        if not self.modules.is_needed(path):
            self.modules.release(path)

    def adopt(self, other: "Project") -> None:
        """`other` must not be used again."""
        self.modules.adopt(other.modules)
        self.resolver.adopt(other.resolver)

    def forget(self, paths: Collection[str], everything: bool) -> set[str] | None:
        """Returns the files whose findings may differ now, or None for all."""
        if not paths and not everything:
            return set()
        for path in paths:
            self.modules.release(path)
        affected = self.modules.dependents(paths)
        if (
            everything
            or not all(map(is_script, paths))
            or any(map(self.configs.is_config, affected))
        ):
            self.modules.forget_answers()
            self.resolver.forget_shared_answers()
            self._start_over()
            return None
        self.modules.forget_answers(affected)
        if any(map(self.modules.is_needed, paths)):
            self.resolver.forget_shared_answers()
            self._screen = Screen(self.modules, self.configs.top_of)
        return affected | self._recheck_first_specs()

    def _recheck_first_specs(self) -> set[str]:
        """The specs from and to which the report of a missing config has moved."""
        before, self._first_specs = self._first_specs, {}
        pairs = [(old, self.first_spec_without_config(asker)) for asker, old in before.values()]
        return {path for old, new in pairs if old != new for path in (old, new) if path}

    def _start_over(self) -> None:
        self.configs = Configs(self.resolver, self.root, self._walk)
        self._screen = Screen(self.modules, self.configs.top_of)
        self._first_specs.clear()

    def _shows_without_naming(self, path: str, data: bytes) -> bool:
        specifiers = self._screen.promising_specifiers(path, data)
        if specifiers and evidence.gets_playwright_names(
            self.resolver, self.modules.load(path), specifiers
        ):
            return True
        is_placed, may_drive = self.configs.in_test_folder(path), may_use_a_page(data)
        if not (specifiers or is_placed or may_drive):
            return False
        module = self.modules.load(path)
        return not evidence.is_application(module) and (
            is_placed
            or (may_drive and self._drives_a_page(module))
            or (bool(specifiers) and self._builds_on_page_objects(module))
        )

    def _may_be_a_broken_spec(self, path: str) -> bool:
        """A syntax error can hide the very import that shows a file to be suite code."""
        data = self.modules.source(path).data
        if b"@playwright/test" in data or self.configs.in_test_folder(path):
            return True
        return bool(SPEC_NAME.search(path)) and not _DECLARES_TESTS.search(data)

    def _is_product_automation(self, module: Module) -> bool:
        path = module.path
        manifests = self.modules.specifiers.packages.manifests(os.path.dirname(path))
        return (
            evidence.is_product_automation(module, next(manifests, ("", {}))[1])
            and not self._screen.is_in_suite_folder(path)
            and not self.configs.in_test_folder(path)
        )

    def _builds_on_page_objects(self, module: Module) -> bool:
        is_subclass = any(each.base for each in module.contents.classes)
        is_likely = is_subclass or self._screen.is_in_suite_folder(module.path)
        return is_likely and evidence.calls_page_objects(self.resolver, module)

    def _drives_a_page(self, module: Module) -> bool:
        manifests = self.modules.specifiers.packages.manifests(os.path.dirname(module.path))
        beside_puppeteer = any("'puppeteer" in str(manifest) for _, manifest in manifests)
        return evidence.drives_a_page(self.resolver, module, beside_puppeteer)

    def _package_of(self, path: str) -> str:
        manifests = self.modules.specifiers.packages.manifests(os.path.dirname(path))
        return next((folder for folder, _ in manifests), "")

    def _is_spec_without_config(self, path: str) -> bool:
        try:
            file = self.suite_file(path)
        except Unreadable:
            return False
        return file is not None and bool(file.tests) and not self.configs.governing(path)

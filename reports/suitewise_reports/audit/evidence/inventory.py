"""Which files make up the suite at some paths."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from suitewise import wordlists
from suitewise.errors import Unreadable
from suitewise.files.base import ancestors
from suitewise.files.paths import common_folder
from suitewise.files.roots import folders_to_root, package_roots, repository_root
from suitewise.findings import Skipped
from suitewise.model.file import SuiteFile
from suitewise.source import Source
from suitewise.syntax.suffixes import is_script
from suitewise.workspace import Workspace
from suitewise_reports.audit.evidence.codebase import Codebase
from suitewise_reports.audit.evidence.definitions import MAY_DEFINE_STEPS, Definitions
from suitewise_reports.audit.evidence.features import FeatureFile

OTHER_CONFIG = re.compile(
    r"(?:wdio[\w.-]*\.conf(?:ig)?[\w.-]*|cucumber(?:\.conf(?:ig)?)?)\.[cm]?[jt]s"
)
_PACKAGE_MARK = re.compile(rf"package\.json|playwright\.config\.\w+|{OTHER_CONFIG.pattern}")
_MAY_BE_WEBDRIVER = re.compile(rb"@wdio/|webdriverio|cucumber|\b(?:browser|driver)\.\w|\$\$?\(")
_MAY_BE_A_SPEC = re.compile(rb"\bx?it(?:\.skip)?\(")
_OTHER_PACKAGES = re.compile(r"@wdio/.*|webdriverio|@cucumber/cucumber|cucumber")
# playwright-bdd writes a spec for each feature there.
_GENERATED = f"{os.sep}.features-gen{os.sep}"


class Inventory:
    """Finds a suite's scripts, features, step definitions and configs.

    `scripts` may be Playwright's. Those that are not go through `read_others`.
    """

    def __init__(self, workspace: Workspace, paths: Sequence[str]) -> None:
        self.workspace = workspace
        self.files = workspace.files
        self.project = workspace.project
        self.code = Codebase(self.project, lambda path: False)
        self.found = [path for path in workspace.discover(paths) if _GENERATED not in path]
        folders = [path if self.files.is_folder(path) else os.path.dirname(path) for path in paths]
        self.folder = common_folder(folders)
        self.scripts = list(filter(self._may_hold_tests, self.found))
        self.others: list[SuiteFile] = []
        self.features: list[FeatureFile] = []
        self.definitions = Definitions()
        self.skipped: list[Skipped] = []

    def read_others(self, scripts: Iterable[str]) -> None:
        """Finds the features, their definitions, and WebdriverIO's and Cucumber's scripts."""
        for path in (*scripts, *(each for each in self.found if each.endswith(".feature"))):
            try:
                if path.endswith(".feature"):
                    self.features.append(FeatureFile(path, Source(self.files.read(path))))
                elif self._is_another_drivers(path):
                    self.others.append(file := self.code.file(path))
                    self.code.learn_methods(file)
                    if reason := file.partial_reason:
                        self.skipped.append(Skipped(path, f"partly read: {reason}", partly=True))
                else:
                    self.workspace.release(path)
            except Unreadable as error:
                self.skipped.append(Skipped(path, str(error)))
        if self.features:
            self._read_definitions()

    @cached_property
    def upward(self) -> list[str]:
        """From the suite's folder to the top of its repository, or of its outermost package."""
        if repository_root(self.files, self.folder):
            return folders_to_root(self.files, self.folder)
        folders = list(ancestors(self.folder))
        marked = [
            index
            for index, each in enumerate(folders)
            if each == self.workspace.root or self._is_package(each)
        ]
        return folders[: max(marked, default=0) + 1]

    @cached_property
    def home(self) -> str:
        """The suite's package. It is searched, so it is never just any folder above."""
        top = self.upward[-1]
        is_beside = os.path.basename(self.folder) == "features" and top != self.folder
        otherwise = os.path.dirname(self.folder) if is_beside else self.folder
        packages = (each for each in package_roots(self.files, self.folder) if each in self.upward)
        return next(packages, None) or next(filter(self._is_package, self.upward), otherwise)

    @cached_property
    def other_configs(self) -> list[str]:
        """WebdriverIO's and Cucumber's: in the suite, above it, or in a `config` folder there."""
        folders = [os.path.join(up, sub) for up in self.upward for sub in ("", "config", "configs")]
        above = [os.path.join(each, name) for each in folders for name in self.files.names(each)]
        paths = dict.fromkeys((*self.found, *above))
        return [path for path in paths if OTHER_CONFIG.fullmatch(os.path.basename(path))]

    def script(self, path: str) -> SuiteFile | None:
        try:
            return self.code.file(path)
        except Unreadable as error:
            self.skipped.append(Skipped(path, str(error)))
            return None

    def _is_package(self, folder: str) -> bool:
        return any(map(_PACKAGE_MARK.fullmatch, self.files.names(folder)))

    def _may_hold_tests(self, path: str) -> bool:
        is_config = self.project.is_config(path) or OTHER_CONFIG.fullmatch(os.path.basename(path))
        return is_script(path) and not is_config

    def _is_another_drivers(self, path: str) -> bool:
        modules = self.project.modules
        data = modules.source(path).data
        has_config = any("wdio" in os.path.basename(each) for each in self.other_configs)
        is_spec = has_config and _MAY_BE_A_SPEC.search(data)
        if not is_spec and not _MAY_BE_WEBDRIVER.search(data):
            return False
        if not has_config and b"cucumber" not in data and b"wdio" not in data:
            return False
        module = modules.load(path)
        specifiers = module.contents.specifiers
        if any(each in wordlists.NO_WEBDRIVER for each in specifiers):
            return False
        if any(map(_OTHER_PACKAGES.fullmatch, specifiers)):
            return True
        uses_globals = not module.contents.globals.keys().isdisjoint(
            ("browser", "driver", "$", "$$")
        )
        imports_pages = bool(is_spec) and any("page" in each.lower() for each in specifiers)
        return has_config and bool(module.contents.functions) and (uses_globals or imports_pages)

    def _read_definitions(self) -> None:
        """They often lie beside the folder of features, so the whole package is searched."""
        learned = {file.path for file in self.others}
        for path in self._scripts_of_package():
            try:
                data = self.project.modules.source(path).data
                defines = MAY_DEFINE_STEPS.search(data)
                is_page = b"class " in data and (
                    self.project.membership.is_suite_code(path) or self._is_another_drivers(path)
                )
            except Unreadable:
                continue
            if (defines or is_page) and (file := self.script(path)):
                self.definitions.read(file)
                if path not in learned:
                    self.code.learn_methods(file)

    def _scripts_of_package(self) -> Iterator[str]:
        paths = dict.fromkeys((*self.found, *self.workspace.discover([self.home])))
        return (path for path in paths if is_script(path) and _GENERATED not in path)

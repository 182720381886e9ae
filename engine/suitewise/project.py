"""Puts the layers below together: from the path of a script to its model."""

import os
from collections.abc import Callable, Collection, Iterable

from suitewise.config.settings import Settings
from suitewise.errors import Unreadable
from suitewise.files.base import Files
from suitewise.findings import Skipped
from suitewise.membership.suite_code import Membership
from suitewise.model.config import ConfigFile
from suitewise.model.file import SuiteFile
from suitewise.model.secret_search import SecretSearch
from suitewise.pipelines.flags import is_flag_given, subcommands_given
from suitewise.resolve.modules import Modules
from suitewise.resolve.resolver import Resolver
from suitewise.runs.store import Store
from suitewise.syntax.suffixes import is_script

_DECLARATION_SUFFIXES = (".d.ts", ".d.mts", ".d.cts")


class Project:
    """The scripts of a workspace. It is also the `Surroundings` that the model is handed."""

    def __init__(
        self,
        root: str,
        files: Files,
        settings: Callable[[str], Settings],
        walk: Callable[[str], Iterable[str]],
        watch: bool = False,
    ) -> None:
        self.root, self.files, self.settings, self.walk = root, files, settings, walk
        self.modules = Modules(files, root, keep_trees=watch)
        self.resolver = Resolver(self.modules)
        self.membership = Membership(self.resolver, root, settings, walk)
        self.store = Store(files)
        self.secret_search = SecretSearch(
            files, lambda path: self.membership.configs.listing(path), self.suite_file
        )
        # For each package: a spec that asked, and the first one there that has no config.
        self.first_specs: dict[str, tuple[str, str | None]] = {}

    def suite_file(self, path: str) -> SuiteFile | None:
        """None for a script that is none of the suite's. Raises `Unreadable`."""
        if path.endswith(_DECLARATION_SUFFIXES):
            return None
        if self.is_config(path):
            return ConfigFile(self, self.modules.load(path))
        if self.membership.is_suite_code(path):
            return SuiteFile(self, self.modules.load(path))
        if line := self.membership.line_that_hides_a_spec(path):
            raise Unreadable(f"syntax not understood on line {line}")
        return None

    def unreadable_tsconfigs(self, path: str) -> list[Skipped]:
        """Without one's aliases, a script's findings may vanish."""
        faults = self.modules.specifiers.unreadable_tsconfigs(path) if is_script(path) else {}
        return [
            Skipped(tsconfig, f"{fault}, so its import aliases are not followed", partly=True)
            for tsconfig, fault in faults.items()
        ]

    def assertion_helpers(self, path: str) -> Collection[str]:
        return self.settings(path).assertion_helpers

    def is_application(self, path: str) -> bool:
        return self.membership.is_application(path)

    def is_setup(self, path: str) -> bool:
        return self.membership.is_setup(path)

    def is_config(self, path: str) -> bool:
        return self.membership.configs.is_config(path)

    def config_folders(self, path: str, anywhere: bool) -> list[str]:
        """Of the configs above a file; with none there and `anywhere`, of its repository's."""
        configs = self.membership.configs
        found = configs.above(path) or (configs.in_repository(path) if anywhere else [])
        return list(dict.fromkeys(map(os.path.dirname, found)))

    def is_flag_given(self, config: str, flag: str) -> bool:
        return is_flag_given(self.files, os.path.dirname(config), flag)

    def subcommands_given(self, config: str) -> Collection[str]:
        return subcommands_given(self.files, config)

    def configs_of(self, spec: str) -> list[ConfigFile]:
        modules = map(self.modules.load_if_readable, self.membership.configs.governing(spec))
        return [ConfigFile(self, module) for module in modules if module]

    def is_left_out(self, spec: str) -> bool:
        configs = self.membership.configs
        return bool(configs.governing(spec)) and configs.runs(spec) is False

    def lacks_config(self, spec: str) -> bool:
        if self.membership.configs.governing(spec):
            return False
        return self.first_spec_without_config(spec) in (spec, None)

    def first_spec_without_config(self, path: str) -> str | None:
        """In the package that holds `path`. A missing config is reported once, there."""
        package_of = self.membership.package_of
        package = package_of(path)
        if package not in self.first_specs:
            listing = self.membership.configs.listing(path)
            scripts = (each for each in listing if package_of(each) == package)
            first = next(filter(self._is_spec_without_config, scripts), None)
            self.first_specs[package] = path, first
        return self.first_specs[package][1]

    def _is_spec_without_config(self, path: str) -> bool:
        try:
            file = self.suite_file(path)
        except Unreadable:
            return False
        return bool(file and file.tests) and not self.membership.configs.governing(path)

"""Finds Playwright configs."""

import os
from collections.abc import Callable, Iterable

from suitewise import wordlists
from suitewise.files.base import ancestors, is_within
from suitewise.files.roots import is_repository_root, package_roots, repository_root
from suitewise.membership.options import Options
from suitewise.membership.projects import Projects, any_of
from suitewise.resolve.config_files import configs_in, is_config
from suitewise.resolve.resolver import Resolver
from suitewise.syntax.suffixes import is_script


class Configs:
    """Finds the Playwright configs that stand over a file, and reads each once."""

    def __init__(self, resolver: Resolver, root: str, walk: Callable[[str], Iterable[str]]) -> None:
        self._resolver = resolver
        self._files = resolver.modules.files
        self._root = root
        self._walk = walk
        self._above: dict[str, list[str]] = {}
        self._options: dict[str, Options | None] = {}
        self._test_folders: dict[str, list[str]] = {}
        self._in_repository: dict[str, list[str]] = {}
        self._tops: dict[str, str] = {}
        self._listings: dict[str, list[str]] = {}

    def is_config(self, path: str) -> bool:
        return is_config(self._files, path)

    def above(self, path: str) -> list[str]:
        """Nearest first, up to the top of the repository."""
        unseen, found = [], []
        for folder in ancestors(os.path.dirname(path)):
            if folder in self._above:
                found = self._above[folder]
                break
            unseen.append(folder)
            if is_repository_root(self._files, folder):
                break
        for folder in reversed(unseen):
            found = self._above[folder] = configs_in(self._files, folder) + found
        return found

    def governing(self, path: str) -> list[str]:
        """The configs above a file, or with none, those elsewhere whose `testDir` may cover it."""
        if found := self.above(path):
            return found
        return [config for config in self.in_repository(path) if self._may_cover(config, path)]

    def in_repository(self, path: str) -> list[str]:
        top = self.top_of(path)
        if top not in self._in_repository:
            self._in_repository[top] = list(filter(self.is_config, self.listing(path)))
        return self._in_repository[top]

    def listing(self, path: str) -> list[str]:
        """Every script of the repository that holds `path`, sorted."""
        top = self.top_of(path)
        if top not in self._listings:
            self._listings[top] = sorted(filter(is_script, self._walk(top)))
        return self._listings[top]

    def top_of(self, path: str) -> str:
        """The repository that holds a file, or with none, the workspace."""
        folder = os.path.dirname(path)
        if folder not in self._tops:
            otherwise = self._root if is_within(path, self._root) else folder
            self._tops[folder] = repository_root(self._files, folder) or otherwise
        return self._tops[folder]

    def options(self, config: str) -> Options | None:
        if config not in self._options:
            module = self._resolver.modules.load_if_readable(config)
            self._options[config] = Options.of_config(self._resolver, module) if module else None
        return self._options[config]

    def runs(self, path: str) -> bool | None:
        """Whether a project of some config would run a file. None if that cannot be told."""
        found = (self.options(config) for config in self.governing(path))
        return any_of(Projects(each).run(path) if each else None for each in found)

    def test_folders(self, path: str) -> list[str]:
        found = [self.options(config) for config in self.above(path)]
        if not all(each and each.test_dirs and not each.has_unknown_test_dir for each in found):
            return []
        return [folder for each in found if each for folder in each.test_dirs]

    def in_test_folder(self, path: str) -> bool:
        """Whether it lies under an explicit `testDir` that holds nothing but the suite."""
        folder = os.path.dirname(path)
        if folder not in self._test_folders:
            self._test_folders[folder] = [
                config for config in self.above(path) if self._claims(config, folder)
            ]
        if claiming := self._test_folders[folder]:
            self._resolver.modules.note_need(path, claiming)
        return bool(claiming)

    def _claims(self, config: str, folder: str) -> bool:
        options = self.options(config)
        return any(
            is_within(folder, test_dir) and not self._holds_more_than_tests(test_dir)
            for test_dir in (options.test_dirs if options else ())
        )

    def _holds_more_than_tests(self, folder: str) -> bool:
        tops = (repository_root(self._files, folder), *package_roots(self._files, folder))
        if os.path.basename(folder) in wordlists.SOURCE_FOLDERS or folder in tops:
            return True
        # With no package or repository around it, a folder that holds the config is the top.
        return bool(configs_in(self._files, folder)) and not any(tops)

    def _may_cover(self, config: str, path: str) -> bool:
        options = self.options(config)
        if options is None or options.has_unknown_test_dir:
            return True
        return any(is_within(path, folder) for folder in options.test_dirs)

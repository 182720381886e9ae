"""Finds the config that applies to a file."""

import os
from collections.abc import Mapping

from suitewise.config.settings import RuleMaker, Settings
from suitewise.errors import ConfigError
from suitewise.files.base import Files, ancestors, is_within
from suitewise.files.roots import package_roots, repository_root
from suitewise.rule import Rule

CONFIG_NAMES = ("suitewise.config.json", "qaiq.config.json")


def may_be_config(path: str) -> bool:
    """What a config extends may have any name."""
    return path.endswith((".json", ".jsonc"))


class ConfigLookup:
    """The settings of each folder. A config is loaded once, and a bad one fails at each use."""

    def __init__(
        self, files: Files, root: str, rules: Mapping[str, Rule], make_rule: RuleMaker
    ) -> None:
        self._files = files
        self._root = root
        self._rules = rules
        self._make_rule = make_rule
        self._by_folder: dict[str, Settings] = {}
        self._loaded: dict[str, Settings | ConfigError] = {}

    def settings(self, path: str) -> Settings:
        """For a file or a folder. Raises `ConfigError`."""
        if path in self._by_folder:
            return self._by_folder[path]
        folder = path if self._files.is_folder(path) else os.path.dirname(path)
        if folder not in self._by_folder:
            above = list(ancestors(folder))
            paths = (os.path.join(one, name) for name in CONFIG_NAMES for one in above)
            config = next(filter(self._files.is_file, paths), None)
            self._by_folder[folder] = self._load(config) if config else Settings(self._top(folder))
        return self._by_folder[folder]

    def require_usable(self, path: str) -> None:
        """Raises `ConfigError` if the file is a bad config, or the bad base of the one over it."""
        try:
            self.settings(path)
        except ConfigError as error:
            if error.path == path or os.path.basename(path) in CONFIG_NAMES:
                raise

    def _top(self, folder: str) -> str:
        """Where the default excludes start: the nearer of workspace and repository, if any."""
        repository = repository_root(self._files, folder)
        if is_within(folder, self._root):
            return max(self._root, repository or "", key=len)
        if repository:
            return repository
        packages = package_roots(self._files, folder)
        return next((one for one in packages if "node_modules" not in one.split(os.sep)), folder)

    def _load(self, path: str) -> Settings:
        if path not in self._loaded:
            from suitewise.config.loading import load_settings

            try:
                self._loaded[path] = load_settings(path, self._files, self._rules, self._make_rule)
            except ConfigError as error:
                self._loaded[path] = error
        loaded = self._loaded[path]
        if isinstance(loaded, ConfigError):
            raise ConfigError(loaded.path, loaded.problem, loaded.line)
        return loaded

"""Which config applies where."""

import os
from collections.abc import Collection
from typing import NamedTuple

from suitewise.config.settings import Settings
from suitewise.errors import ConfigError
from suitewise.files.base import Files, ancestors

CONFIG_NAMES = ("suitewise.config.json", "qaiq.config.json")


class _Above(NamedTuple):
    """The nearest of each, at or above a folder."""

    config: str | None = None
    qaiq_config: str | None = None
    top: str | None = None


class ConfigLookup:
    def __init__(self, files: Files, root: str, rule_ids: Collection[str]) -> None:
        self._files = files
        self._root = root
        self._rule_ids = rule_ids
        self._above: dict[str, _Above] = {}
        self._by_folder: dict[str, Settings] = {}
        self._loaded: dict[str, Settings | ConfigError] = {}

    def settings(self, path: str) -> Settings:
        """For a file or a folder. Raises `ConfigError`."""
        if path in self._by_folder:
            return self._by_folder[path]
        folder = path if self._files.is_folder(path) else os.path.dirname(path)
        if folder not in self._by_folder:
            above = self._look_up(folder)
            config = above.config or above.qaiq_config
            self._by_folder[folder] = (
                self._load(config) if config else Settings(above.top or self._package_of(folder))
            )
        return self._by_folder[folder]

    def _look_up(self, folder: str) -> _Above:
        above = _Above()
        unseen = []
        for one in ancestors(folder):
            if one in self._above:
                above = self._above[one]
                break
            unseen.append(one)
        files = self._files
        for one in reversed(unseen):
            prefix = os.path.join(one, "")
            if files.is_file(prefix + CONFIG_NAMES[0]):
                above = above._replace(config=prefix + CONFIG_NAMES[0])
            if not above.config:
                if files.is_file(prefix + CONFIG_NAMES[1]):
                    above = above._replace(qaiq_config=prefix + CONFIG_NAMES[1])
                git = prefix + ".git"
                if one == self._root or files.is_file(git) or files.is_file(git + os.sep + "HEAD"):
                    above = above._replace(top=one)
            self._above[one] = above
        return above

    def _package_of(self, folder: str) -> str:
        """The top of a project that lies outside the workspace and in no repository."""
        for one in ancestors(folder):
            is_installed = "node_modules" in one.split(os.sep)
            if not is_installed and self._files.is_file(os.path.join(one, "package.json")):
                return one
        return folder

    def _load(self, path: str) -> Settings:
        if path not in self._loaded:
            from suitewise.config.loading import load_settings

            try:
                self._loaded[path] = load_settings(path, self._files, self._rule_ids)
            except ConfigError as error:
                self._loaded[path] = error
        loaded = self._loaded[path]
        if isinstance(loaded, ConfigError):
            raise ConfigError(loaded.path, loaded.problem, loaded.line)
        return loaded

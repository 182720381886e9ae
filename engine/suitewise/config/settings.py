"""A config as the engine uses it. Loading this needs neither pydantic nor pathspec."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from suitewise.files.globs import Globs
from suitewise.findings import Severity
from suitewise.rule import Level, Rule

PRESETS = ("recommended", "qaiq")
DEFAULT_EXCLUDE = ("node_modules", "dist", "build", ".git", "coverage")
_NEVER_OURS = ("node_modules", ".git", ".yarn")
_ALWAYS_EXCLUDED = Globs(_NEVER_OURS)
_EXCLUDED_BY_DEFAULT = Globs((*DEFAULT_EXCLUDE, *_NEVER_OURS))
_NOTHING = Globs()

# None stands for "off".
Levels = Mapping[str, Severity | None]


class Override(NamedTuple):
    """Other severities for the files that match."""

    files: Globs
    rules: Levels


class Settings:
    """What holds for the files below `folder`. `path` is the config file, if there is one."""

    def __init__(
        self,
        folder: str,
        path: str | None = None,
        *,
        preset: str = PRESETS[0],
        fail_on: Severity = Severity.ERROR,
        min_score: int | None = None,
        exclude: Globs = _EXCLUDED_BY_DEFAULT,
        include: Globs = _NOTHING,
        rules: Levels | None = None,
        overrides: Iterable[Override] = (),
        assertion_helpers: Iterable[str] = (),
        audit_overrides: Mapping[int, tuple[int, str]] | None = None,
    ) -> None:
        self.folder = folder
        self.path = path
        self.preset = preset
        self.fail_on = fail_on
        self.min_score = min_score
        self.assertion_helpers = frozenset(assertion_helpers)
        self.audit_overrides = audit_overrides or {}
        self._prefix = os.path.join(folder, "")
        self._exclude = exclude
        self._include = include
        self._rules = rules or {}
        self._overrides = tuple(overrides)
        self._last_levels: tuple[str, Levels] = ("", self._rules)

    def excludes(self, path: str, is_folder: bool = False) -> bool:
        relative = self._relative(path)
        return bool(relative) and (
            self._exclude.match(relative, is_folder)
            or (self._exclude is not _EXCLUDED_BY_DEFAULT and _ALWAYS_EXCLUDED.match(relative))
        )

    def includes(self, path: str) -> bool:
        """Whether the config says that this is suite code."""
        relative = self._relative(path) if self._include else ""
        return bool(relative) and self._include.match(relative)

    def level(self, rule: Rule, path: str, preset: str | None = None) -> Level | None:
        """None for a rule that is off."""
        levels = self._levels(path) if self._overrides else self._rules
        preset = None if rule.id in levels else preset or self.preset
        severity = rule.preset_severity(preset) if preset else levels[rule.id]
        return Level(severity, preset) if severity else None

    def severity(self, rule: Rule, path: str) -> Severity | None:
        level = self.level(rule, path)
        return level.severity if level else None

    def _levels(self, path: str) -> Levels:
        # Every rule is asked about in turn for one file.
        last_path, levels = self._last_levels
        if path != last_path:
            levels = dict(self._rules)
            relative = self._relative(path)
            for override in self._overrides:
                if relative and override.files.match(relative):
                    levels.update(override.rules)
            self._last_levels = path, levels
        return levels

    def _relative(self, path: str) -> str:
        """Empty for a path that is not below the folder."""
        if not path.startswith(self._prefix):
            return ""
        return path[len(self._prefix) :].replace(os.sep, "/")

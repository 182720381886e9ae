"""A config as the engine uses it. Loading this needs neither pydantic nor pathspec."""

import os
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from suitewise.files.globs import Globs
from suitewise.findings import Severity
from suitewise.rule import POLICY, Level, Rule

PRESETS = ("recommended", "qaiq")
DEFAULT_EXCLUDE = ("node_modules", "dist", "build", ".git", "coverage")
_NEVER_OURS = ("node_modules", ".git", ".yarn")
_ALWAYS_EXCLUDED = Globs(_NEVER_OURS)
_EXCLUDED_BY_DEFAULT = Globs((*DEFAULT_EXCLUDE, *_NEVER_OURS))

RuleOptions = Mapping[str, Mapping[str, Any]]
# From an entry of `customRules` and the folder that its paths start from. Raises `BadSetting`.
RuleMaker = Callable[[Mapping[str, Any], str], Rule]


class BadSetting(ValueError):
    """Something wrong with one `key` of an entry."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(problem)
        self.key = key


class Paths:
    """Patterns, with the folder that they start from."""

    def __init__(self, folder: str, globs: Globs) -> None:
        self._prefix = os.path.join(folder, "")
        self._globs = globs

    def match(self, path: str, is_folder: bool = False) -> bool:
        relative = path[len(self._prefix) :] if path.startswith(self._prefix) else ""
        return bool(relative) and self._globs.match(relative.replace(os.sep, "/"), is_folder)


class RuleTable(NamedTuple):
    """What a `rules` key says, by rule id. None stands for "off"."""

    levels: Mapping[str, Severity | None] = {}
    options: Mapping[str, Mapping[str, Any]] = {}

    def updated(self, later: "RuleTable") -> "RuleTable":
        """A severity and each option hold until a later table sets that very thing."""
        options = {id: {**self.options.get(id, {}), **given} for id, given in later.options.items()}
        return RuleTable({**self.levels, **later.levels}, {**self.options, **options})


class Override(NamedTuple):
    """Other severities and options for the files that match."""

    files: Paths
    rules: RuleTable


class Settings:
    """What holds for the files below `folder`: the defaults, until a config is laid over them.

    `path` is the config file, if there is one. `sources` has it and all that it extends.
    """

    def __init__(self, folder: str, path: str | None = None) -> None:
        self.path = path
        self.sources: list[str] = []
        self.preset = PRESETS[0]
        self.fail_on = Severity.ERROR
        self.min_score: int | None = None
        self.exclude: Paths | None = None
        self.include: Paths | None = None
        self.rules = RuleTable()
        self.overrides: list[Override] = []
        self.custom_rules: dict[str, Rule] = {}
        self.assertion_helpers: frozenset[str] = frozenset()
        self.audit_overrides: dict[int, tuple[int, str]] = {}
        self._always_excluded = Paths(folder, _ALWAYS_EXCLUDED)
        self._excluded_by_default = Paths(folder, _EXCLUDED_BY_DEFAULT)
        self._last_table = "", self.rules

    def excludes(self, path: str, is_folder: bool = False) -> bool:
        if self.exclude is None:
            return self._excluded_by_default.match(path, is_folder)
        return self._always_excluded.match(path, is_folder) or self.exclude.match(path, is_folder)

    def includes(self, path: str) -> bool:
        """Whether the config says that this is suite code."""
        return self.include is not None and self.include.match(path)

    def level(self, rule: Rule, path: str, preset: str | None = None) -> Level | None:
        """None for a rule that is off. Options alone are enough to turn a policy on."""
        levels, options = self._table(path)
        if rule.id in levels:
            severity, preset = levels[rule.id], None
        elif rule.dimension == POLICY and rule.id in options:
            severity, preset = rule.severity, None
        else:
            preset = preset or self.preset
            severity = rule.preset_severity(preset)
        return Level(severity, preset) if severity else None

    def severity(self, rule: Rule, path: str) -> Severity | None:
        level = self.level(rule, path)
        return level.severity if level else None

    def options(self, path: str) -> RuleOptions:
        return self._table(path).options

    def _table(self, path: str) -> RuleTable:
        if not self.overrides:
            return self.rules
        # Every rule is asked about in turn for one file.
        last_path, table = self._last_table
        if path != last_path:
            table = self.rules
            for override in self.overrides:
                if override.files.match(path):
                    table = table.updated(override.rules)
            self._last_table = path, table
        return table

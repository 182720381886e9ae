"""A config as the engine uses it. Loading this needs neither pydantic nor pathspec."""

import os
from collections.abc import Callable, Iterable, Mapping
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
    """What holds for the files below `folder`.

    `path` is the config file, if there is one. `sources` has it and all that it extends.
    """

    def __init__(
        self,
        folder: str,
        path: str | None = None,
        *,
        sources: Iterable[str] = (),
        preset: str = PRESETS[0],
        fail_on: Severity = Severity.ERROR,
        min_score: int | None = None,
        exclude: Paths | None = None,
        include: Paths | None = None,
        rules: RuleTable | None = None,
        overrides: Iterable[Override] = (),
        custom_rules: Mapping[str, Rule] | None = None,
        assertion_helpers: Iterable[str] = (),
        audit_overrides: Mapping[int, tuple[int, str]] | None = None,
    ) -> None:
        self.folder = folder
        self.path = path
        self.sources = tuple(sources)
        self.preset = preset
        self.fail_on = fail_on
        self.min_score = min_score
        self.custom_rules = custom_rules or {}
        self.assertion_helpers = frozenset(assertion_helpers)
        self.audit_overrides = audit_overrides or {}
        self._exclude = exclude
        self._never = Paths(folder, _ALWAYS_EXCLUDED if exclude else _EXCLUDED_BY_DEFAULT)
        self._include = include
        self._rules = rules or RuleTable()
        self._overrides = tuple(overrides)
        self._last_table = "", self._rules

    def excludes(self, path: str, is_folder: bool = False) -> bool:
        return self._never.match(path, is_folder) or (
            self._exclude is not None and self._exclude.match(path, is_folder)
        )

    def includes(self, path: str) -> bool:
        """Whether the config says that this is suite code."""
        return self._include is not None and self._include.match(path)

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
        # Every rule is asked about in turn for one file.
        last_path, table = self._last_table
        if self._overrides and path != last_path:
            table = self._rules
            for override in self._overrides:
                if override.files.match(path):
                    table = table.updated(override.rules)
            self._last_table = path, table
        return table

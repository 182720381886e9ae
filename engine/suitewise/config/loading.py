"""Turns a config file into `Settings`, or into one line that says what is wrong and where."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from suitewise.config.extending import with_bases
from suitewise.config.settings import BadSetting, Override, Paths, RuleMaker, RuleTable, Settings
from suitewise.config.shape import ALWAYS_ERRORS, LEVEL, rule_shape
from suitewise.config.spelling import describe, quoted, unknown_rule
from suitewise.config.text import ConfigText
from suitewise.files.base import Files, is_within
from suitewise.files.globs import Globs
from suitewise.files.jsonc import Location
from suitewise.findings import Severity
from suitewise.rule import Rule, key_of


def load_settings(
    path: str, files: Files, rules: Mapping[str, Rule], make_rule: RuleMaker
) -> Settings:
    folder = os.path.dirname(path)
    configs = [(each, _anchor(each, folder)) for each in with_bases(path, files)]
    settings = Settings(folder, path)
    settings.custom_rules = {
        rule.id: rule
        for config, anchor in configs
        for rule in _custom_rules(config, anchor, rules, make_rule)
    }
    for config, anchor in configs:
        _lay_over(settings, config, anchor, {**rules, **settings.custom_rules})
    return settings


def _lay_over(
    settings: Settings, config: ConfigText, anchor: str, known: Mapping[str, Rule]
) -> None:
    data = config.data
    settings.sources.append(config.path)
    settings.preset = data.get("preset", settings.preset)
    settings.fail_on = Severity(data.get("failOn", settings.fail_on))
    settings.min_score = data.get("minScore", settings.min_score)
    settings.assertion_helpers = frozenset(data.get("assertionHelpers", settings.assertion_helpers))
    if "exclude" in data:
        settings.exclude = Paths(anchor, Globs(data["exclude"]))
    if "include" in data:
        settings.include = Paths(anchor, Globs(data["include"]))
    # A custom rule that is defined anew starts from its own severity again.
    anew = {entry["id"] for entry in data.get("customRules", ())}
    levels = {id: level for id, level in settings.rules.levels.items() if id not in anew}
    own = _table(config, ("rules",), data.get("rules", {}), known)
    settings.rules = settings.rules._replace(levels=levels).updated(own)
    for index, entry in enumerate(data.get("overrides", ())):
        own = _table(config, ("overrides", index, "rules"), entry["rules"], known)
        settings.overrides.append(Override(Paths(anchor, Globs(entry["files"])), own))
    for category, entry in data.get("audit", {}).get("overrides", {}).items():
        settings.audit_overrides[int(category)] = entry["score"], entry["reason"]


def _anchor(config: ConfigText, folder: str) -> str:
    """Where its patterns start. From a folder that is not above, they could match nothing."""
    own = os.path.dirname(config.path)
    return own if is_within(folder, own) else folder


def _custom_rules(
    config: ConfigText, anchor: str, ours: Mapping[str, Rule], make_rule: RuleMaker
) -> Iterator[Rule]:
    seen: set[str] = set()
    for index, entry in enumerate(config.data.get("customRules", ())):
        id, place = entry["id"], ("customRules", index)
        family = id.partition("-")[0]
        if any(each.startswith(f"{family}-") for each in ours):
            problem = f"{quoted(id)}: {family} is a family of suitewise's; use a prefix of your own"
            raise config.failure((*place, "id"), problem)
        if id in seen:
            raise config.failure((*place, "id"), f"two custom rules have the id {quoted(id)}")
        seen.add(id)
        try:
            yield make_rule(entry, anchor)
        except BadSetting as bad:
            raise config.failure((*place, bad.key), f"custom rule {id}: {bad}") from None


def _table(
    config: ConfigText, location: Location, given: Mapping[str, Any], rules: Mapping[str, Rule]
) -> RuleTable:
    levels: dict[str, Severity | None] = {}
    options: dict[str, dict[str, Any]] = {}
    for id, value in given.items():
        place = (*location, id)
        if id not in rules:
            raise config.failure(place, unknown_rule(id, rules))
        if isinstance(value, dict):
            entry = config.validated(value, rule_shape(rules[id]), place)
            keys = {name: key_of(name) for name in rules[id].options}
            options[id] = {name: entry[key] for name, key in keys.items() if key in entry}
            level = entry.get("severity")
        elif isinstance(value, list):
            example = '{ "severity": "warning", OPTION: VALUE }'
            raise config.failure(place, f"{describe(place)} is a list; write {example}")
        else:
            level = config.validated(value, LEVEL, place)
        if id in ALWAYS_ERRORS and level not in (None, "error"):
            why = "it keeps every suppression explained"
            raise config.failure(place, f"{id} is always an error: {why}; remove this entry")
        if level:
            levels[id] = None if level == "off" else Severity(level)
    return RuleTable(levels, options)

"""Turns a config file into `Settings`, or into one line that says what is wrong and where."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from suitewise.config.extending import with_bases
from suitewise.config.settings import (
    PRESETS,
    BadSetting,
    Override,
    Paths,
    RuleMaker,
    RuleTable,
    Settings,
)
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
    custom = {
        rule.id: rule
        for config, anchor in configs
        for rule in _custom_rules(config, anchor, rules, make_rule)
    }
    known = {**rules, **custom}
    last: dict[str, Any] = {}
    paths: dict[str, Paths] = {}
    table, overrides, scores = RuleTable(), [], {}
    for config, anchor in configs:
        data = config.data
        last |= data
        paths |= {key: Paths(anchor, Globs(data[key])) for key in {"exclude", "include"} & {*data}}
        # A custom rule that is defined anew starts from its own severity again.
        anew = {entry["id"] for entry in data.get("customRules", ())}
        table = table._replace(levels={k: v for k, v in table.levels.items() if k not in anew})
        table = table.updated(_table(config, ("rules",), data.get("rules", {}), known))
        for index, entry in enumerate(data.get("overrides", ())):
            own = _table(config, ("overrides", index, "rules"), entry["rules"], known)
            overrides.append(Override(Paths(anchor, Globs(entry["files"])), own))
        for category, entry in data.get("audit", {}).get("overrides", {}).items():
            scores[int(category)] = entry["score"], entry["reason"]
    return Settings(
        folder,
        path,
        sources=(config.path for config, _ in configs),
        preset=last.get("preset", PRESETS[0]),
        fail_on=Severity(last.get("failOn", "error")),
        min_score=last.get("minScore"),
        exclude=paths.get("exclude"),
        include=paths.get("include"),
        rules=table,
        overrides=overrides,
        custom_rules=custom,
        assertion_helpers=last.get("assertionHelpers", ()),
        audit_overrides=scores,
    )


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

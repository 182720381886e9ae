"""Turns a config file into `Settings`, or into one line that says what is wrong and where."""

import json
import os
from collections.abc import Collection, Iterator

from pydantic import ValidationError

from suitewise.config.error_messages import describe, error_message
from suitewise.config.model import ALWAYS_ERRORS, Config, Rules
from suitewise.config.settings import Levels, Override, Settings
from suitewise.errors import ConfigError, Unreadable
from suitewise.files.base import Files
from suitewise.files.globs import Globs
from suitewise.files.jsonc import Location, locations, parse_jsonc
from suitewise.findings import Severity
from suitewise.source import Source


def load_settings(path: str, files: Files, rule_ids: Collection[str]) -> Settings:
    try:
        text = Source(files.read(path)).data.decode()
    except Unreadable as error:
        raise ConfigError(path, str(error)) from None
    config = _validated(path, text, rule_ids)
    return Settings(
        os.path.dirname(path),
        path,
        preset=config.preset,
        fail_on=Severity(config.fail_on),
        min_score=config.min_score,
        exclude=Globs(config.exclude),
        include=Globs(config.include),
        rules=_levels(config.rules),
        overrides=(Override(Globs(one.files), _levels(one.rules)) for one in config.overrides),
        assertion_helpers=config.assertion_helpers,
        audit_overrides={
            int(category): (one.score, one.reason)
            for category, one in config.audit.overrides.items()
        },
    )


def _validated(path: str, text: str, rule_ids: Collection[str]) -> Config:
    def failure(offset: int, problem: str) -> ConfigError:
        line = text.count("\n", 0, offset) + 1
        return ConfigError(path, f"line {line}: {problem}", line)

    try:
        data = parse_jsonc(text)
    except json.JSONDecodeError as error:
        raise failure(error.pos, _syntax_problem(error)) from None
    offsets: dict[Location, int] = {}
    for location, offset in locations(text):
        if location in offsets:
            raise failure(offset, f"{describe(location)} is given twice")
        offsets[location] = offset
    try:
        config = Config.model_validate(data, context=rule_ids)
        problems = list(_weakened(config))
    except ValidationError as error:
        details = error.errors(include_url=False)
        # A misspelt key is also a missing one, and the spelling is the news.
        first = min(details, key=lambda one: (one["type"] == "missing", offsets.get(one["loc"], 0)))
        problems = [error_message(first)]
    if problems:
        location, problem = problems[0]
        raise failure(offsets.get(location, 0), problem)
    return config


def _syntax_problem(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "the file is empty; write {} for the defaults"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON: {cause[0].lower()}{cause[1:]} at column {error.colno}"


def _weakened(config: Config) -> Iterator[tuple[Location, str]]:
    tables: list[tuple[Location, Rules]] = [(("rules",), config.rules)]
    tables += ((("overrides", at, "rules"), one.rules) for at, one in enumerate(config.overrides))
    for location, rules in tables:
        for rule_id in ALWAYS_ERRORS:
            if rules.get(rule_id, "error") != "error":
                why = "it keeps every suppression explained"
                yield (
                    (*location, rule_id),
                    f"{rule_id} is always an error: {why}; remove this entry",
                )


def _levels(rules: Rules) -> Levels:
    return {id: None if level == "off" else Severity(level) for id, level in rules.items()}

"""Reads what `eslint --print-config` prints."""

import json
import re
from typing import Any, NamedTuple

from suitewise.config.eslint_plugin import PREFIX
from suitewise.config.spelling import quoted
from suitewise.errors import SuitewiseError
from suitewise.files.jsonc import parse_jsonc

HOW = "run `npx eslint --print-config A_SPEC > FILE`"
_LEVELS = {"0": "off", "1": "warning", "2": "error", "off": "off", "warn": "warning"}
_LEVELS["error"] = "error"


class Entry(NamedTuple):
    """How one of the plugin's rules is set. `level` is in our words."""

    level: str
    options: Any


class EslintConfig(NamedTuple):
    """`prefix` is what this project calls the plugin. The names in `rules` lack it."""

    prefix: str
    rules: dict[str, Entry]


def read_eslint_config(text: str, name: str) -> EslintConfig:
    """Raises `SuitewiseError`."""
    if text.strip() in ("", "undefined"):
        raise SuitewiseError(f"{name}: ESLint gave no config, as for a file that it ignores; {HOW}")
    try:
        given = parse_jsonc(text)
    except json.JSONDecodeError as error:
        raise SuitewiseError(f"{name}: line {error.lineno}: not JSON; {HOW}") from None
    rules = given.get("rules") if isinstance(given, dict) else None
    if not isinstance(rules, dict) or given.get("extends") or given.get("overrides"):
        raise SuitewiseError(f"{name}: this is not a config as ESLint has resolved it; {HOW}")
    prefix = _prefix(given.get("plugins"))
    found = {}
    for rule, value in rules.items():
        if rule.startswith(prefix):
            level, *options = value if isinstance(value, list) and value else [value]
            if str(level) not in _LEVELS:
                raise SuitewiseError(f"{name}: {quoted(rule)} has no severity that ESLint knows")
            found[rule.removeprefix(prefix)] = Entry(_LEVELS[str(level)], next(iter(options), None))
    if not found:
        raise SuitewiseError(f"{name}: it has no rule of eslint-plugin-playwright; {HOW}")
    return EslintConfig(prefix, found)


def _prefix(plugins: object) -> str:
    """A flat config lists a plugin as `key:package@version`."""
    for each in plugins if isinstance(plugins, list) else ():
        if found := re.fullmatch(r"(.+):eslint-plugin-playwright(?:@.*)?", str(each)):
            return f"{found[1]}/"
    return PREFIX

"""The custom rules that do what some of the plugin's rules do."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from suitewise.config.eslint_plugin import PREFIX, RECIPES
from suitewise.resolve.playwright import HOOKS

_NATIVE = ("aria-label", "role", "placeholder", "alt", "title")


def custom_rules(name: str, options: Any) -> Iterator[dict[str, Any]]:
    """Entries of `customRules`, with no id or severity yet: one for each message."""
    kind = RECIPES[PREFIX + name]
    by_message: dict[str, list[str]] = {}
    for target, message in _restrictions(name, options):
        by_message.setdefault(message, []).append(target)
    for message, targets in by_message.items():
        yield {kind: targets if targets[1:] else targets[0], "message": message}


def _restrictions(name: str, options: Any) -> Iterable[tuple[str, str]]:
    match name:
        case "no-get-by-title":
            return [("getByTitle", "Few users see a `title`. Locate by role, label or text.")]
        case "no-hooks":
            hooks = (each for each in sorted(HOOKS) if each not in (options or {}).get("allow", ()))
            return ((f"test.{each}", "Set up and tear down in a fixture.") for each in hooks)
        case "no-restricted-locators":
            return _listed(options or (), "type", "Locate in another way than with `{}`.")
        case "no-restricted-roles":
            return _listed(options or (), "role", "Locate in another way than by the role `{}`.")
        case "no-restricted-matchers":
            given = (options or {}).items()
            return ((each, text or f"Assert without `{each}`.") for each, text in given)
        case "prefer-strict-equal":
            return [("toEqual", "`toEqual` overlooks undefined entries. Use `toStrictEqual`.")]
    test_id = (options or {}).get("testIdAttribute", "data-testid")
    attributes = "|".join((*_NATIVE, re.sub(r"[^\w-]", r"\\\g<0>", test_id)))
    advice = "A `getBy…` locator finds this attribute. Use it in place of the selector."
    return [(rf"^\[(?:{attributes})=[^\]]+\]$", advice)]


def _listed(given: Iterable[Any], key: str, advice: str) -> Iterator[tuple[str, str]]:
    for each in given:
        target, message = (each, "") if isinstance(each, str) else (each[key], each.get("message"))
        yield target, message or advice.format(target)

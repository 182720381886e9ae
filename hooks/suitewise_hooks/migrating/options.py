"""The options of the plugin's rules, in the words of their counterparts."""

from collections.abc import Callable
from typing import Any

from suitewise.rule import TITLED

Options = dict[str, Any]

_KINDS = {"test": "test", "test.describe": "describe", "test.step": "step"}
_RENAMED = {
    "max-expects": {"max": "max"},
    "max-nested-describe": {"max": "max"},
    "no-action-timeout": {"allow": "allow"},
    "no-magic-timeouts": {"allow": "allow", "minOccurrences": "minUses"},
    "no-raw-locators": {"allowed": "allow"},
    "no-slowed-test": {"allowConditional": "allowConditional"},
    "prefer-lowercase-title": {"ignoreTopLevelDescribe": "allowTopDescribe"},
    "require-annotation-reason": {"pattern": "pattern"},
    "require-hook": {"allowedFunctionCalls": "allow"},
    "require-top-level-describe": {"maxTopLevelDescribes": "maxDescribes"},
    "valid-test-tags": {"allowedTags": "allow", "disallowedTags": "deny"},
    "valid-title": {"ignoreSpaces": "allowSpaces"},
}
# These tell the plugin what suitewise finds out by following the code, or always does.
_NEEDLESS = frozenset(
    """
    assertFunctionPatterns customMatchers includePageLocatorMethods allowConditional disallowFixme
    ignoreTypeOfDescribeName ignoreTypeOfStepName ignoreTypeOfTestName
    """.split()
)


def our_options(name: str, given: Options) -> tuple[dict[str, Options], list[str]]:
    """By each of the plugin's keys, what it comes to; and the keys that come to nothing."""
    found: dict[str, Options] = {"": {"firstAndLast": True}} if name == "no-nth-methods" else {}
    lost = []
    for key, value in given.items():
        if value is False or value in (None, [], {}) or (key, value) in _DEFAULTS:
            continue
        if ours := _RENAMED.get(name, {}).get(key):
            found[key] = {ours: value}
        elif (name, key) in _REWRITTEN:
            try:
                found[key] = _REWRITTEN[name, key](value)
            except (AttributeError, LookupError, TypeError):
                lost.append(key)
        elif key not in _NEEDLESS:
            lost.append(key)
    return found, lost


def joined(first: Options, second: Options) -> Options:
    """A title is refused for a word or for a pattern, which the plugin keeps apart."""
    both = first | second
    if "forbid" in first and "forbid" in second:
        forms = [_by_kind(each["forbid"]) for each in (first, second)]
        both["forbid"] = {
            kind: "|".join(f"(?:{each[kind]})" for each in forms if kind in each)
            for kind in TITLED
            if any(kind in each for each in forms)
        }
    return both


def _by_kind(patterns: str | dict[str, str]) -> dict[str, str]:
    return dict.fromkeys(TITLED, patterns) if isinstance(patterns, str) else patterns


def _patterns(given: Any) -> Any:
    """The plugin takes a pattern, a pair of it and a message, or either for each kind of title."""
    if isinstance(given, dict):
        return {kind: _patterns(each) for kind, each in given.items()}
    return given[0] if isinstance(given, list) else given


_DEFAULTS = (("properties", ["timeout"]), ("minArgs", 1), ("maxArgs", 2))
_REWRITTEN: dict[tuple[str, str], Callable[[Any], Options]] = {
    ("no-template-literal-title", "ignore"): lambda names: {"allow": [_KINDS[n] for n in names]},
    ("prefer-lowercase-title", "allowedPrefixes"): lambda all: {"allow": [n + "*" for n in all]},
    ("prefer-lowercase-title", "ignore"): lambda names: {
        "of": [_KINDS[name] for name in ("test", "test.describe") if name not in names]
    },
    ("valid-title", "disallowedWords"): lambda words: {"forbid": rf"(?i)\b(?:{'|'.join(words)})\b"},
    ("valid-title", "mustMatch"): lambda given: {"pattern": _patterns(given)},
    ("valid-title", "mustNotMatch"): lambda given: {"forbid": _patterns(given)},
}

"""Makes a rule like any other of an entry of `customRules`."""

from collections.abc import Iterator, Mapping
from typing import Any

from suitewise.config.settings import BadSetting, Paths
from suitewise.config.shape import CUSTOM_KINDS
from suitewise.config.spelling import quoted
from suitewise.custom.finders import Finder, by_matcher, by_role, by_selector, by_title
from suitewise.files.globs import Globs
from suitewise.findings import Severity
from suitewise.model.file import SuiteFile
from suitewise.rule import CUSTOM, TITLED, Problem, Rule, rule

_BELONGS_TO = {"names": "import", "of": "title"}
_MOST_NAMED = 3


def custom_rule(entry: Mapping[str, Any], folder: str) -> Rule:
    """Raises `BadSetting`. The entry's paths start from `folder`."""
    title, find = _finder(entry, folder)
    only, never = (Paths(folder, Globs(entry.get(key, ()))) for key in ("files", "except"))
    message = " ".join(entry["message"].split())
    severity = Severity(entry.get("severity", "warning"))

    def check(file: SuiteFile) -> Iterator[Problem]:
        if ("files" not in entry or only.match(file.path)) and not never.match(file.path):
            for span, causes in find(file):
                yield Problem(span, message, causes=causes)

    declare = rule(
        id=entry["id"],
        title=" ".join(title.split()),
        severity=severity,
        qaiq=severity,
        bad=entry.get("bad", ""),
        good=entry.get("good", ""),
    )
    return declare(check)._replace(explanation=message, dimension=CUSTOM)


def _finder(entry: Mapping[str, Any], folder: str) -> tuple[str, Finder]:
    """With the rule's title."""
    kinds = [kind for kind in CUSTOM_KINDS if kind in entry]
    if not kinds:
        raise BadSetting("", f"it needs one of {', '.join(map(quoted, CUSTOM_KINDS))}")
    if len(kinds) > 1:
        both = f"{quoted(kinds[0])} and {quoted(kinds[1])}"
        raise BadSetting(kinds[1], f"it has both {both}; make a rule of each")
    for key, kind in _BELONGS_TO.items():
        if key in entry and kind not in entry:
            raise BadSetting(key, f"{quoted(key)} goes only with {quoted(kind)}")
    given = entry[kinds[0]]
    match kinds[0]:
        case "call":
            from suitewise.custom.calls import by_call

            return f"Call of {_listed(given)}", by_call(given)
        case "import":
            from suitewise.custom.imports import by_import

            names = entry.get("names", ())
            what = f"{_listed(names)} from " if names else ""
            return f"Import of {what}{_listed(given)}", by_import(given, names, folder)
        case "matcher":
            return f"Assertion with {_listed(given)}", by_matcher(given)
        case "role":
            return f"Locator by the role {_listed(given)}", by_role(given)
        case "selector":
            return f"Selector that matches {given.source}", by_selector(given)
    return f"Title that matches {given.source}", by_title(given, entry.get("of", TITLED[:2]))


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + (", …" if names[_MOST_NAMED:] else "")

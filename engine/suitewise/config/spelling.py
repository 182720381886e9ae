"""Finds the name that was probably meant."""

import re
from collections.abc import Collection, Iterable

from suitewise.config.eslint_plugin import COUNTERPARTS, PREFIX, RECIPES, advice_on
from suitewise.errors import SuitewiseError

_LONGEST_NAME = 60


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known name most like `word`. None only when there are no names."""
    from difflib import SequenceMatcher

    wanted = _plain(word[:_LONGEST_NAME])

    def likeness(name: str) -> float:
        return SequenceMatcher(None, wanted, _plain(name)).ratio()

    return max(sorted(known), key=likeness, default=None)


def known_rule(id: str, known: Collection[str]) -> str:
    """The id as the catalogue spells it; on a command line, case is of no account."""
    spelled = id.strip().upper()
    if spelled not in known:
        raise SuitewiseError(unknown_rule(id, known))
    return spelled


def known_rules(names: Iterable[str], known: Collection[str]) -> set[str]:
    """The same for several, each of which may name a whole family, such as WAIT."""
    families: dict[str, list[str]] = {}
    for id in known:
        families.setdefault(id.partition("-")[0], []).append(id)
    found: set[str] = set()
    for name in names:
        if name.isalpha() and name.upper() not in families:
            raise SuitewiseError(unknown("family of rules", name, families))
        found.update(families.get(name.upper()) or [known_rule(name, known)])
    return found


def unknown_rule(name: str, known: Iterable[str]) -> str:
    """A rule of eslint-plugin-playwright is answered with what takes its place."""
    if advice := advice_on(name):
        return f"unknown rule {quoted(name)}; {advice}"
    if name.lower().startswith(PREFIX):
        return unknown("rule", name, (*COUNTERPARTS, *RECIPES))
    return unknown("rule", name, known)


def has_other_family(names: Iterable[str], known: Iterable[str]) -> bool:
    """Whether one of the names could be a custom rule's id or family, and is no known one's."""
    shaped = (re.fullmatch(r"([A-Z][A-Z0-9]*)(?:-\d+)?", name.strip().upper()) for name in names)
    families = {found[1] for found in shaped if found}
    return bool(families) and not families <= {id.partition("-")[0] for id in known}


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    meant = nearest(word, known)
    return f"unknown {kind} {quoted(word)}" + (f"; did you mean {quoted(meant)}?" if meant else "")


def quoted(word: str) -> str:
    """A user's word, short and on one line."""
    shown = word if len(word) <= _LONGEST_NAME else word[:_LONGEST_NAME] + "…"
    return '"' + "".join(char if char.isprintable() else ascii(char)[1:-1] for char in shown) + '"'


def _plain(name: str) -> str:
    """`wait_1` is as near to `WAIT-001` as can be."""
    letters = re.sub(r"[\W_]", "", name.lower())
    return re.sub(r"\d+$", lambda number: number[0].zfill(3), letters)


def describe(location: tuple[str | int, ...]) -> str:
    """A place in the config, as in "overrides[0].files"."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in location)
    return quoted("".join(steps).removeprefix(".")) if location else "the config"

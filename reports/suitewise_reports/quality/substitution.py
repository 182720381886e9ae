"""The one value that, in however many places and whatever its case, sets two tests apart."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice

from suitewise_reports.quality.profile import Profile, Secret, Step

# Fewer steps than this fit into almost any longer test, given one free value.
_FEWEST_STEPS = 3
_REPLACEMENTS_TRIED = 50
_SHOWN_CHARACTERS = 40

_Change = tuple[str, str]


def substitution(mine: Sequence[Step], theirs: Sequence[Step]) -> str | None:
    """For steps that agree one for one: "mine vs theirs"."""
    if len(mine) != len(theirs):
        return None
    changes: list[_Change] = []
    for own, other in zip(mine, theirs, strict=True):
        if own.identity != other.identity:
            change = _change(own, other)
            if change is None or (changes and _folded(change) != _folded(changes[0])):
                return None
            changes.append(change)
    return _shown(changes) if changes else None


def substitution_within(mine: Profile, theirs: Profile) -> str | None:
    """The same, where the longer test has all the shorter one's steps in order, and more."""
    short, long = sorted((mine, theirs), key=lambda test: len(test.steps))
    missing = next((step for step in short.steps if step.identity not in long.identities), None)
    if missing is None or len(short.steps) < _FEWEST_STEPS:
        return None
    options = filter(None, (_change(missing, step) for step in long.steps))
    for option in islice(dict.fromkeys(map(_folded, options)), _REPLACEMENTS_TRIED):
        if changes := _fitted(short.steps, iter(long.steps), option):
            return _shown(changes if short is mine else [(new, old) for old, new in changes])
    return None


def _fitted(short: Sequence[Step], long: Iterator[Step], allowed: _Change) -> list[_Change]:
    changes = []
    for own in short:
        may_change = allowed[0] in map(str.casefold, own.values)
        for other in long:
            if own.identity == other.identity:
                break
            if may_change and (change := _change(own, other)) and _folded(change) == allowed:
                changes.append(change)
                break
        else:
            return []
    return changes


def _change(own: Step, other: Step) -> _Change | None:
    if own.form != other.form or len(own.values) != len(other.values):
        return None
    changes = [pair for pair in zip(own.values, other.values, strict=True) if pair[0] != pair[1]]
    return changes[0] if len(set(map(_folded, changes))) == 1 else None


def _folded(change: _Change) -> _Change:
    return change[0].casefold(), change[1].casefold()


def _shown(changes: list[_Change]) -> str:
    if any(isinstance(value, Secret) for change in changes for value in change):
        return "**** vs ****"
    # Two long values, such as URLs, may first differ beyond what is shown.
    agreeing = len(os.path.commonprefix(changes[0]))  # noqa: RUF071 (they are no paths)
    start = agreeing - _SHOWN_CHARACTERS // 4 if agreeing > _SHOWN_CHARACTERS * 3 // 4 else 0
    end = start + _SHOWN_CHARACTERS
    return " vs ".join(
        "…" * bool(start) + value[start:end] + "…" * (len(value) > end) or "(empty)"
        for value in changes[0]
    )

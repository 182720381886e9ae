"""How two tests overlap, and which tests overlap most with one."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from suitewise_reports.quality.profile import Aspect, Profile, Secret, Step

# The share of the shorter test's steps that makes it a near subset.
NEAR = Fraction(4, 5)
ONE_VALUE = "one value differs"
_UNRELATED = "overlap"
_SHOWN_CHARACTERS = 40


class Overlap(NamedTuple):
    """`relation` says what `mine` is to `theirs`. `change` is the one value that differs."""

    mine: Profile
    theirs: Profile
    shared: int
    relation: str
    change: str | None

    @property
    def jaccard(self) -> float:
        either = len(self.mine.identities) + len(self.theirs.identities) - self.shared
        return self.shared / either if either else 0.0

    def on(self, aspect: Aspect) -> str:
        mine, theirs = self.mine.of(aspect), self.theirs.of(aspect)
        if mine == theirs:
            return "same"
        if mine < theirs or mine > theirs:
            return "subset" if mine < theirs else "superset"
        return "different" if mine.isdisjoint(theirs) else "partly"


def overlap(mine: Profile, theirs: Profile) -> Overlap:
    shared = len(mine.identities & theirs.identities)
    if mine.sequence == theirs.sequence:
        return Overlap(mine, theirs, shared, "same steps", _change(mine.setting, theirs.setting))
    if change := _change(mine.steps, theirs.steps):
        return Overlap(mine, theirs, shared, ONE_VALUE, change)
    relation = _containment(shared, len(mine.identities), len(theirs.identities))
    return Overlap(mine, theirs, shared, relation, None)


def ranked(overlaps: Iterable[Overlap]) -> list[Overlap]:
    return sorted(overlaps, key=lambda pair: (-pair.jaccard, pair.mine.place, pair.theirs.place))


def overlaps_with(test: Profile, others: Iterable[Profile]) -> list[Overlap]:
    """Every other test that shares a step with `test` or differs from it in one value, ranked."""
    pairs = (overlap(test, other) for other in others if other.place != test.place)
    return ranked(pair for pair in pairs if pair.shared or pair.relation == ONE_VALUE)


def best(overlaps: list[Overlap], count: int) -> list[Overlap]:
    """The first `count`, but pairs one value apart may take the lower half from mere overlaps.

    Such a pair can share few literal steps, or none, and still be the one that matters.
    """
    kept = overlaps[:count]
    missed = [pair for pair in overlaps[count:] if pair.relation == ONE_VALUE]
    weak = [i for i in range((count + 1) // 2, len(kept)) if kept[i].relation == _UNRELATED]
    for index, pair in zip(reversed(weak), missed, strict=False):
        kept[index] = pair
    return ranked(kept)


def _containment(shared: int, mine: int, theirs: int) -> str:
    shorter = min(mine, theirs)
    if not shared or shared * NEAR.denominator < shorter * NEAR.numerator:
        return _UNRELATED
    if mine == theirs:
        return "reordered" if shared == shorter else "near duplicate"
    direction = "subset" if mine < theirs else "superset"
    return direction if shared == shorter else f"near {direction}"


def _change(mine: Sequence[Step], theirs: Sequence[Step]) -> str | None:
    """The one value, in however many places and whatever its case, that stands for another."""
    if len(mine) != len(theirs):
        return None
    changes: dict[tuple[str, str], tuple[str, str]] = {}
    for own, other in zip(mine, theirs, strict=True):
        if own.identity == other.identity:
            continue
        if own.form != other.form:
            return None
        for old, new in zip(own.values, other.values, strict=True):
            if old != new:
                key = old.casefold(), new.casefold()
                if key not in changes or isinstance(old, Secret) or isinstance(new, Secret):
                    changes[key] = old, new
        if len(changes) > 1:
            return None
    return next((f"{_shown(old)} vs {_shown(new)}" for old, new in changes.values()), None)


def _shown(value: str) -> str:
    if isinstance(value, Secret):
        return "****"
    return value[:_SHOWN_CHARACTERS] + "…" if len(value) > _SHOWN_CHARACTERS else value or "(empty)"

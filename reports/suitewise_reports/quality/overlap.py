"""How two tests overlap, and which tests overlap most with one."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from suitewise_reports.quality.profile import Aspect, Profile
from suitewise_reports.quality.substitution import substitution, substitution_within

# The share of the shorter test's steps that makes it a near subset.
NEAR = Fraction(4, 5)
_SAME, UNRELATED = "same steps", "overlap"


class Overlap(NamedTuple):
    """What `mine` is to `theirs`, as a `relation`. `change` is the one value that differs."""

    mine: Profile
    theirs: Profile
    shared: int
    relation: str
    change: str | None

    @property
    def jaccard(self) -> float:
        either = len(self.mine.identities) + len(self.theirs.identities) - self.shared
        return self.shared / either if either else 0.0

    @property
    def is_one_value_apart(self) -> bool:
        return self.change is not None and self.relation != _SAME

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
        return Overlap(mine, theirs, shared, _SAME, substitution(mine.setting, theirs.setting))
    relation = _containment(shared, len(mine.identities), len(theirs.identities))
    if "set" in relation and not _is_same_case(mine, theirs, "identity"):
        relation = UNRELATED
    if len(mine.steps) == len(theirs.steps):
        change = substitution(mine.steps, theirs.steps)
        return Overlap(mine, theirs, shared, "one value differs" if change else relation, change)
    change = substitution_within(mine, theirs)
    if change and not _is_same_case(mine, theirs, "form"):
        change = None
    if change and relation == UNRELATED:
        direction = "subset" if len(mine.steps) < len(theirs.steps) else "superset"
        relation = f"{direction} but for one value"
    return Overlap(mine, theirs, shared, relation, change)


def ranked(overlaps: Iterable[Overlap]) -> list[Overlap]:
    return sorted(overlaps, key=lambda pair: (-pair.jaccard, pair.mine.place, pair.theirs.place))


def overlaps_with(test: Profile, others: Iterable[Profile]) -> list[Overlap]:
    """Every other test that shares a step with `test` or differs from it in one value, ranked."""
    pairs = (overlap(test, other) for other in others if other.place != test.place)
    return ranked(pair for pair in pairs if pair.shared or pair.is_one_value_apart)


def best(overlaps: list[Overlap], count: int) -> list[Overlap]:
    """The first `count`, but pairs one value apart may take the lower half from mere overlaps.

    Such a pair can share few literal steps, or none, and still be the one that matters.
    """
    kept = overlaps[:count]
    missed = [pair for pair in overlaps[count:] if pair.is_one_value_apart]
    weak = [i for i in range((count + 1) // 2, len(kept)) if kept[i].relation == UNRELATED]
    for index, pair in zip(reversed(weak), missed, strict=False):
        kept[index] = pair
    return ranked(kept)


def _is_same_case(mine: Profile, theirs: Profile, by: str) -> bool:
    """Whether the longer test gets to their shared checks by the same actions, and no others."""
    first, second = sorted((mine, theirs), key=lambda test: len(test.steps))
    # A spec's last step counts as a check: its real ones may be in a hook, or be waits.
    last = getattr(first.steps[-1], by) if first.line else None
    short, long = list(_checks(first, by, last)), list(_checks(second, by, last))
    theirs_too = {check for check, _ in long}
    shared = {pair for pair in short if pair[0] in theirs_too}
    return {*short[-1:]} <= shared <= set(long)


def _checks(test: Profile, by: str, last: str | None) -> Iterator[tuple[str, int]]:
    """Each check, with a hash of the actions before it. A spec's hooks and options come first."""
    state = 0
    for step in (*(test.setting if test.line else ()), *test.steps):
        if Aspect.ASSERTIONS in step.aspects or getattr(step, by) == last:
            yield getattr(step, by), state
        if not step.is_passive and step.aspects not in ((), (Aspect.ASSERTIONS,)):
            state = hash((state, getattr(step, by)))


def _containment(shared: int, mine: int, theirs: int) -> str:
    shorter = min(mine, theirs)
    if not shared or shared * NEAR.denominator < shorter * NEAR.numerator:
        return UNRELATED
    if mine == theirs:
        return "reordered" if shared == shorter else "near duplicate"
    direction = "subset" if mine < theirs else "superset"
    return direction if shared == shorter else f"near {direction}"

"""From readings to scores, and from scores to a plan."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from suitewise_reports.audit.categories.data import MADE_UP
from suitewise_reports.audit.evidence import Place, Suite
from suitewise_reports.audit.rubric import BEST, STRONG, Action, Category, NotApplicable, Reading

# The most places to change for a small fix, and for a medium one.
MOST_PLACES = (5, 25)
# With no test that runs, only the suite's health is left to measure.
_HEALTH = 8
_NOWHERE = "not found here or in any other file read"


class Assessment(NamedTuple):
    """A category's score, from `readings`, weakest first. With none, `why_not` says why."""

    category: Category
    readings: Sequence[Reading]
    why_not: str = ""
    override: tuple[int, str] | None = None

    @property
    def measured(self) -> int | None:
        return self.readings[0].score if self.readings else None

    @property
    def score(self) -> int | None:
        return self.override[0] if self.override else self.measured

    @property
    def is_provisional(self) -> bool:
        return bool(self.category.question and self.readings and not self.override)


class Planned(NamedTuple):
    """A fix in the plan. `impact` is the points that it holds back, squared, times each weight.

    Squared, so that one critical gap comes before a slip that counts in two categories.
    """

    action: Action
    categories: Sequence[int]
    impact: int
    readings: Sequence[Reading]
    places: int

    @property
    def effort(self) -> int:
        """1, 2 or 3."""
        return 1 + sum(self.places > most for most in MOST_PLACES)


def to_change(readings: Iterable[Reading]) -> list[Place]:
    """Where the fix of these is made. Empty for what is missing and has no place yet."""
    found: set[Place] = set()
    for each in readings:
        if each.lacking is None:
            found.update(Place(path, line) for path, line, note in each.places if note != _NOWHERE)
        elif each.signal.action.home == "tests":
            found.update(place.noting("") for place in each.lacking)
    return sorted(found)


def assess(
    suite: Suite, categories: Iterable[Category], overrides: Mapping[int, tuple[int, str]]
) -> list[Assessment]:
    assessments = []
    # What is missing is cited where it would be set up.
    nowhere = [suite.anchor.noting(_NOWHERE)]
    for category in categories:
        override = overrides.get(category.number)
        try:
            if not suite.running and category.number != _HEALTH:
                raise NotApplicable("No test runs.")
            readings = [
                each if each.places or each.score == BEST else each._replace(places=nowhere)
                for each in category.measure(suite)
            ]
        except NotApplicable as why:
            assessments.append(Assessment(category, (), str(why), override))
        else:
            readings.sort(key=lambda reading: reading.score)
            assessments.append(Assessment(category, readings, "", override))
    return assessments


def plan(assessments: Sequence[Assessment]) -> list[Planned]:
    """The fixes for scores under 4, or with none of those, for scores under 5."""
    bar = STRONG if any((each.score or BEST) < STRONG for each in assessments) else BEST
    gains: dict[Action, dict[int, int]] = {}
    mended: dict[Action, list[Reading]] = {}
    for each in assessments:
        for reading in each.readings if (each.score or BEST) < bar else ():
            if reading.score < bar and reading.signal is not MADE_UP:
                gain = each.category.weight * (BEST - reading.score) ** 2
                gains.setdefault(reading.signal.action, {}).setdefault(each.category.number, gain)
                mended.setdefault(reading.signal.action, []).append(reading)
    planned = (
        Planned(fix, list(by), sum(by.values()), mended[fix], len(to_change(mended[fix])))
        for fix, by in gains.items()
    )
    return sorted(planned, key=lambda step: (-step.impact / step.effort, -step.impact))

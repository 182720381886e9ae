"""What a category is made of. A category scores what its weakest signal allows."""

import math
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from suitewise_reports.audit.evidence import Case, Kind, Place, Suite
from suitewise_reports.output.plain import counted

BEST = 5
STRONG = 4
# A rate is taken over at least this many tests, so that one slip in a tiny suite is not a habit.
FEWEST_TESTS = 10
# As a bound, what a single test meets.
ANY = 1e-9
# What each score needs, the best first. The last one has no bound.
Bounds = Mapping[int, float | None]


class Action:
    """A fix, made in its `home`. Signals that share one are mended together.

    `how` is for Playwright's runner, and `variants` for another one or for a CI system.
    """

    def __init__(
        self,
        title: str,
        how: str,
        home: Literal["tests", "config", "pipeline"] = "tests",
        **variants: str,
    ) -> None:
        self.title, self.how, self.home, self.variants = title, how, home, variants


class Reading(NamedTuple):
    """What a signal measured in a suite, and where. `lacking` are tests that should have it too."""

    signal: "Signal"
    value: float
    figure: str
    places: Sequence[Place]
    lacking: Sequence[Place] | None = None
    is_lone: bool = False

    @property
    def score(self) -> int:
        value, sign = ANY if self.is_lone else self.value, -1 if self.signal.more_is_better else 1
        bounds = self.signal.bounds.items()
        return next(score for score, at in bounds if at is None or sign * value <= sign * at)

    @property
    def statement(self) -> str:
        return f"{self.signal.label}: {self.figure}"


@dataclass(eq=False)
class Signal:
    """One thing that a category measures. It counts the findings of the engine's `rules`."""

    id: str
    label: str
    bounds: Bounds
    action: Action
    rules: Sequence[str] = ()
    unit: ClassVar[str]

    @property
    def more_is_better(self) -> bool:
        """A fault's bounds begin at none, or rise as the scores fall."""
        best, second, *_ = (bound or 0 for bound in self.bounds.values())
        return best > second


class Count(Signal):
    unit = "count"

    def of(self, places: Iterable[Place]) -> Reading:
        found = _sorted(places)
        return Reading(self, len(found), f"{len(found):,}" if found else "none", found)


class Rate(Signal):
    unit = "per 100 tests"

    def of(self, suite: Suite, more: Iterable[Place] = (), but: Container[Place] = ()) -> Reading:
        """The findings of its rules, `but` for those on some lines, and `more`."""
        reported = (each for each in suite.findings(*self.rules) if each.noting("") not in but)
        found = _sorted((*reported, *more))
        tests = len(suite.running)
        figure = f"{len(found):,} for {counted(tests, 'running test')}" if found else "none"
        return Reading(self, 100 * len(found) / max(tests, FEWEST_TESTS), figure, found)


class Share(Signal):
    unit = "percent"

    def of(self, part: Sequence[Place], whole: int) -> Iterator[Reading]:
        """No reading where there is no whole."""
        if whole:
            value = 100 * len(part) / whole
            figure = f"{len(part):,} of {whole:,} ({_percent(value)})"
            yield Reading(self, value, figure, _sorted(part))


class Reach(Signal):
    """The share of tests that have something good. One test among others shows no practice."""

    unit = "percent"

    def of(self, suite: Suite, *kinds: Kind, among: Sequence[Case] | None = None) -> Reading:
        cases = suite.running if among is None else among
        return self.among(suite, {case: case.where(*kinds) for case in cases})

    def among(self, suite: Suite, proofs: Mapping[Case, Sequence[Place]]) -> Reading:
        without = [case for case, places in proofs.items() if not places]
        have, whole = len(proofs) - len(without), len(proofs)
        value = 100 * have / max(whole, 1)
        figure = f"{have:,} of {whole:,} ({_percent(value)})"
        places = _sorted(place for each in proofs.values() for place in each)
        reading = Reading(self, value, figure, places, is_lone=have == 1 < len(suite.running))
        # As many as the next score needs, from the files that have the most of them.
        goal = self.bounds[STRONG if reading.score < STRONG else BEST] or 0
        sizes = Counter(case.path for case in without)
        without.sort(key=lambda case: -sizes[case.path])
        needed = max(math.ceil(goal * whole / 100), 2) - have
        return reading._replace(lacking=[case.place for case in without[: max(needed, 1)]])


class Fact(Signal):
    unit = "yes or no"

    def __init__(self, id: str, label: str, without: int, action: Action) -> None:
        super().__init__(id, label, {BEST: 1, without: None}, action)

    def of(self, *proofs: Place | None, instead: Iterable[Place] = ()) -> Reading:
        """Cites the first proof that there is, or with none, `instead`."""
        if proof := next(filter(None, proofs), None):
            return Reading(self, 1, "yes", [proof])
        return Reading(self, 0, "no", _sorted(instead))


class NotApplicable(Exception):
    """Raised by a category that does not apply to a suite. Its text says why."""


Readings = Iterator[Reading]
Measure = Callable[[Suite], Readings]


class Category(NamedTuple):
    """One of the rubric's 18 headings. With a `question` it rests on judgement: it is provisional.

    `weight` ranks its fixes: 3 where a gap gives false confidence, 1 where it only limits reach.
    """

    number: int
    name: str
    weight: int
    impact: str
    signals: Sequence[Signal]
    measure: Measure
    question: str


def category(number: int, name: str, weight: int) -> Callable[[Measure], Category]:
    """The docstring gives the impact, then any question. The signals are those of its module."""

    def declare(measure: Measure) -> Category:
        paragraphs = (measure.__doc__ or "").partition("\n\n")
        impact, _, question = (" ".join(each.split()) for each in paragraphs)
        signals = [each for each in measure.__globals__.values() if isinstance(each, Signal)]
        return Category(number, name, weight, impact, signals, measure, question)

    return declare


def _sorted(places: Iterable[Place]) -> list[Place]:
    return sorted(set(places))


def _percent(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0") + "%"

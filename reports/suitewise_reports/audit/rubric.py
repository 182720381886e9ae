"""What a category is made of. A category scores what its weakest signal allows."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from suitewise_reports.audit.evidence.location import Place
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.output.plain import counted

BEST = 5
STRONG = 4
# A rate is taken over at least this many tests, so that one slip in a tiny suite is not a habit.
FEWEST_TESTS = 10


class Action(NamedTuple):
    """A fix. Signals that share one are mended together."""

    title: str
    how: str
    effort: Literal["S", "M", "L"]


class Scale(NamedTuple):
    """Turns a value into a score. `bounds` gives what each score needs, the best first."""

    bounds: Mapping[int, float]
    otherwise: int
    more_is_better: bool

    def score(self, value: float) -> int:
        for score, bound in self.bounds.items():
            if value >= bound if self.more_is_better else value <= bound:
                return score
        return self.otherwise


def at_most(bounds: Mapping[int, float], otherwise: int) -> Scale:
    return Scale(bounds, otherwise, more_is_better=False)


def at_least(bounds: Mapping[int, float], otherwise: int) -> Scale:
    return Scale(bounds, otherwise, more_is_better=True)


def never(otherwise: int) -> Scale:
    return at_most({BEST: 0}, otherwise)


def some(otherwise: int) -> Scale:
    return at_least({BEST: 1}, otherwise)


class Reading(NamedTuple):
    """What a signal measured in a suite, and where."""

    signal: "Signal"
    value: float
    figure: str
    places: Sequence[Place]

    @property
    def score(self) -> int:
        return self.signal.scale.score(self.value)

    @property
    def statement(self) -> str:
        return f"{self.signal.label}: {self.figure}"


class Signal:
    """One thing that a category measures. It counts the findings of the engine's `rules`."""

    unit: str

    def __init__(
        self, id: str, label: str, scale: Scale, action: Action, rules: Sequence[str] = ()
    ) -> None:
        self.id = id
        self.label = label
        self.scale = scale
        self.action = action
        self.rules = rules


class Count(Signal):
    unit = "count"

    def of(self, places: Iterable[Place]) -> Reading:
        found = _sorted(places)
        return Reading(self, len(found), f"{len(found):,}" if found else "none", found)


class Rate(Signal):
    unit = "per 100 tests"

    def of(self, suite: Suite, more: Iterable[Place] = ()) -> Reading:
        """The findings of its rules, and `more`."""
        found = _sorted((*suite.findings(*self.rules), *more))
        tests = len(suite.cases)
        figure = f"{len(found):,} in {counted(tests, 'test')}" if found else "none"
        return Reading(self, 100 * len(found) / max(tests, FEWEST_TESTS), figure, found)


class Share(Signal):
    unit = "percent"

    def of(self, part: Sequence[Place], whole: int) -> Iterator[Reading]:
        """No reading where there is no whole."""
        if whole:
            value = 100 * len(part) / whole
            figure = f"{len(part):,} of {whole:,} ({_percent(value)})"
            yield Reading(self, value, figure, _sorted(part))


class Fact(Signal):
    unit = "yes or no"

    def __init__(self, id: str, label: str, without: int, action: Action) -> None:
        super().__init__(id, label, some(without), action)

    def of(self, *proofs: Place | None, instead: Iterable[Place] = ()) -> Reading:
        """Cites the first proof that there is, or with none, `instead`."""
        if proof := next(filter(None, proofs), None):
            return Reading(self, 1, "yes", [proof])
        return Reading(self, 0, "no", _sorted(instead))


class NotApplicable(Exception):
    """Raised by a category that does not apply to a suite. Its text says why."""


class Category(NamedTuple):
    """One of the rubric's 18 headings. With a `question` it rests on judgement: it is provisional.

    `weight` ranks its fixes: 3 where a gap gives false confidence, 1 where it only limits reach.
    """

    number: int
    name: str
    weight: int
    impact: str
    signals: Sequence[Signal]
    measure: Callable[[Suite], Iterable[Reading]]
    question: str = ""


def _sorted(places: Iterable[Place]) -> list[Place]:
    return sorted(set(places))


def _percent(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0") + "%"

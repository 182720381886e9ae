"""What a probe asks to have run. A probe is a generator: it yields trials and is sent outcomes."""

from collections.abc import Generator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from suitewise.model.operations import Site
from suitewise.model.tests import Test
from suitewise.runs.probed import Replacement

if TYPE_CHECKING:
    from suitewise_probe.timeline import Outcome


class Case(NamedTuple):
    """One test as Playwright runs it: in one project, and with one turn of a loop around it.

    `chain` has the tests of its serial group up to itself, which all have to run for it.
    """

    id: str
    test: Test
    line: int
    project: str
    is_setup: bool
    chain: tuple[Test, ...]

    @property
    def group(self) -> object:
        """The same for the cases that one failure takes down together."""
        return (self.chain[0], self.project) if self.chain else self.id


class Order(NamedTuple):
    """What the preload does to a case. `preload/plan.cjs` describes the fields."""

    slow: bool = False
    leave_out: tuple[str, ...] = ()
    every_time: bool = False
    give_up_after: int = 0
    patience: int = 0
    time_limit: int = 0
    hold_longer: tuple[str, ...] = ()
    wait_before: str | None = None
    wait_after: str | None = None
    stretch: bool = False
    watch: int | None = None


class Trial(NamedTuple):
    """One run of some cases, with these sleeps replaced, or with None, dropped.

    With `shares`, other trials may run in the same serial group at the same time.
    """

    cases: Sequence[Case]
    order: Order = Order()
    replaced: Mapping[Site, Replacement | None] = {}
    shares: bool = False


_Result = TypeVar("_Result")
Probing = Generator[Trial, "dict[Case, Outcome]", _Result]


class NoResult(Exception):
    """Ends a probe that can say nothing. Its text is the reason under `notProbed`."""


def outcome_of(case: Case, order: Order, shares: bool = False) -> "Probing[Outcome]":
    outcome = (yield Trial([case], order, shares=shares))[case]
    if not outcome.ran and shares:
        return (yield from outcome_of(case, order))
    if not outcome.ran:
        raise NoResult("it did not run again: a test that it depends on failed, or it skips itself")
    return outcome

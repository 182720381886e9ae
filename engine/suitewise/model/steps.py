"""One thing that a test does, and questions about its neighbours."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from suitewise import wordlists
from suitewise.model.api_calls import Kind, method_span
from suitewise.model.assertions import Claim
from suitewise.model.operations import Operation, Site
from suitewise.model.setting import Setting
from suitewise.model.sleeps import length_at
from suitewise.source import Spanned
from suitewise.syntax.flow import always_leaves, path_outward
from suitewise.syntax.nodes import Branch, Call

_MAY_NOT_RUN = Setting.CONDITION | Setting.HANDLER


class Phase(StrEnum):
    """Where in a test's run a step lies. Hooks and fixtures are set-up and teardown."""

    SETUP = "setup"
    BODY = "body"
    TEARDOWN = "teardown"


class Step(NamedTuple):
    """One thing that a test does.

    `stack` has the calls from the line in the test, or in its hook or fixture, down to the step.
    """

    kind: Kind
    stack: tuple[Operation, ...]
    setting: Setting
    phase: Phase

    @property
    def operation(self) -> Operation:
        return self.stack[-1]

    @property
    def call(self) -> Call:
        return self.stack[-1].call

    @property
    def site(self) -> Site:
        return self.stack[-1].site

    @property
    def own_calls(self) -> list[Operation]:
        """The part of the stack that is written in the test itself, its callbacks included."""
        first = self.stack[0]
        test = first.call.function or first.call
        module = first.context.module
        return [
            each
            for each in self.stack
            if each.context.module is module and test.contains(each.call)
        ]

    @property
    def origin(self) -> Call:
        """The call in the test that a finding about this step stands on."""
        return self.own_calls[-1].call

    @property
    def span(self) -> Spanned:
        """What such a finding underlines: a whole assertion, or a call without its receiver."""
        own = self.own_calls[-1]
        return own.call if own.kind is Kind.ASSERTION else method_span(own.call)

    def goes_through(self, call: Call) -> bool:
        return any(each.call is call for each in self.stack)

    @property
    def milliseconds(self) -> float | None:
        """How long a sleep lasts, once. None for a deadline, or where the code does not say."""
        return length_at(self.stack) if self.kind is Kind.SLEEP else None

    @property
    def begins_a_wait(self) -> bool:
        """For a condition, whether or not it is awaited here."""
        return self.operation.kind is Kind.WAIT and self.call.name != "waitForLoadState"

    @property
    def waits_for_a_condition(self) -> bool:
        return self.kind is Kind.WAIT and self.begins_a_wait

    @property
    def is_page_load(self) -> bool:
        return self.kind is Kind.NAVIGATION and self.call.name in ("goto", "reload")

    @property
    def retries(self) -> bool:
        """Whether it is an assertion that waits. One whose code is out of sight may."""
        assertion = self.operation.assertion if self.kind is Kind.ASSERTION else None
        return assertion.retries if assertion else self.kind is Kind.ASSERTION

    @property
    def may_let_the_page_settle(self) -> bool:
        return self.kind in (Kind.WAIT, Kind.SLEEP, Kind.UNKNOWN) or self.retries

    @property
    def checks_absence(self) -> bool:
        """Whether it is a retrying assertion that an element is not there."""
        assertion = self.operation.assertion if self.kind is Kind.ASSERTION else None
        return bool(assertion and assertion.retries and assertion.claim is Claim.ABSENCE)


def last_steps(steps: Sequence[Step]) -> Iterable[Step]:
    """Those that may come last: the final one, and the ones before it while it may not run."""
    for step in reversed(steps):
        if step.kind is not Kind.OTHER or step.call.name not in wordlists.TIDYING:
            yield step
            if not step.setting & _MAY_NOT_RUN:
                return


def goes_on_from(earlier: Step, later: Step) -> bool:
    """Whether the function that both start from puts them in this order, and no helper of its."""
    return earlier.origin is not later.origin


def steps_before(steps: Sequence[Step], index: int) -> Iterator[Step]:
    """Those that ran on the way to a step, nearest first."""
    step = steps[index]
    for at in range(index - 1, -1, -1):
        if ran_before(steps[at], step):
            yield steps[at]


def ran_before(earlier: Step, step: Step) -> bool:
    """Whether an earlier step is on the way to another: no handler's, and no other branch's."""
    if earlier.setting is Setting.PLAIN:
        return True
    if Setting.HANDLER in earlier.setting and Setting.HANDLER not in step.setting:
        return False
    return Setting.CONDITION not in earlier.setting or not _excludes(earlier, step)


def _excludes(earlier: Step, later: Step) -> bool:
    """Whether the two lie in different arms of one branch, or the first is followed by a return."""
    pairs = zip(earlier.stack, later.stack, strict=False)
    first, second = next(((a.call, b.call) for a, b in pairs if a is not b), (None, None))
    if first is None or second is None:
        return False
    return any(
        isinstance(parent, Branch)
        and child is not parent.test
        and not child.contains(second)
        and (parent.contains(second) or always_leaves(child))
        for child, parent in path_outward(first)
    )

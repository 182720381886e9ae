"""`expect(subject).matcher(…)`, taken apart: Playwright's, and those of other libraries."""

from enum import StrEnum

from suitewise import wordlists
from suitewise.resolve.api_table import RETRYING_MATCHERS
from suitewise.resolve.values import ExpectApi, External, Value
from suitewise.syntax.nodes import Call, Constant, Member, Node, Number

EQUALITY_MATCHERS = ("toBe", "toEqual", "toStrictEqual")
_MODIFIERS = ("not", "resolves", "rejects")
# Playwright's, WebdriverIO's and chai's.
_THERE = frozenset(
    """
    toBeVisible toBeAttached toBeInViewport toBeDefined toBeDisplayed toBeDisplayedInViewport
    toExist toBeExisting toBePresent exist exists isDefined isNotNull
    """.split()
)
_GONE = ("toBeHidden", "toBeNull", "toBeUndefined", "null", "undefined")


class Claim(StrEnum):
    """What an assertion says of its subject."""

    PRESENCE = "presence"
    ABSENCE = "absence"
    VALUE = "value"


class Assertion:
    """One check, from its `expect` to its matcher.

    `whole` ends with the matcher's `call`, or where the chain stops short of one.
    """

    __slots__ = ("expect", "is_soft", "is_poll", "modifiers", "matcher", "call", "whole")

    def __init__(self, expect: Call, is_soft: bool = False, is_poll: bool = False) -> None:
        self.expect, self.is_soft, self.is_poll = expect, is_soft, is_poll
        self.modifiers: list[str] = []
        self.matcher = ""
        self.call: Call | None = None
        node: Node = expect
        while isinstance(node.parent, Member) and node.parent.object is node:
            node = node.parent
            if node.name in _MODIFIERS:
                self.modifiers.append(node.name)
            else:
                self.matcher = node.name or "[computed]"
        if self.matcher and isinstance(node.parent, Call) and node.parent.callee is node:
            node = self.call = node.parent
        self.whole = node

    @property
    def subject(self) -> Node | None:
        return self.expect.arg(0)

    @property
    def expected(self) -> Node | None:
        return self.call.arg(1 if self.call is self.expect else 0) if self.call else None

    @property
    def is_negated(self) -> bool:
        return self.modifiers.count("not") % 2 == 1

    @property
    def retries(self) -> bool:
        return self.is_poll or self.matcher in RETRYING_MATCHERS

    @property
    def compares_once(self) -> bool:
        """A complete assertion on the subject itself, as it is at that moment."""
        settles = "resolves" in self.modifiers or "rejects" in self.modifiers
        return self.call is not None and self.subject is not None and not (self.retries or settles)

    @property
    def claim(self) -> Claim:
        expected = self.expected
        is_zero = isinstance(expected, Number) and not expected.value
        is_gone = self.matcher in _GONE or (self.matcher == "toHaveCount" and is_zero)
        if not is_gone and self.matcher not in _THERE:
            return Claim.VALUE
        return Claim.ABSENCE if is_gone != self.is_negated else Claim.PRESENCE

    @property
    def expected_truth(self) -> bool | None:
        """Whether it wants its subject true or false, if that is all that it asks."""
        word = self.expected.word if isinstance(self.expected, Constant) else ""
        if self.matcher in EQUALITY_MATCHERS and word in ("true", "false"):
            return (word == "true") != self.is_negated
        if self.matcher in ("toBeTruthy", "toBeFalsy"):
            return (self.matcher == "toBeTruthy") != self.is_negated
        return None


def as_assertion(call: Call, callee: Value) -> Assertion | None:
    """The assertion that begins with this call, of whichever library."""
    if isinstance(callee, ExpectApi):
        is_check = callee.member in ("", "poll")
        return Assertion(call, callee.soft, callee.member == "poll") if is_check else None
    if not isinstance(callee, External):
        return None
    if callee.path[-1:] == ("expect",) or callee.path[-2:] == ("expect", "soft"):
        return Assertion(call, is_soft=callee.path[-1] == "soft")
    if callee.package in wordlists.ASSERTION_PACKAGES and "assert" in (
        *callee.package.split("/"),
        *callee.path,
    ):
        # `assert.equal(subject, expected)` is its own matcher.
        assertion = Assertion(call)
        assertion.matcher, assertion.call, assertion.whole = call.name, call, call
        return assertion
    return None

"""`expect(subject).matcher(…)`, taken apart: Playwright's, and those of other libraries."""

from enum import StrEnum

from suitewise import wordlists
from suitewise.resolve.api_table import RETRYING_MATCHERS
from suitewise.resolve.values import ExpectApi, External, Value
from suitewise.syntax.evaluation import constant_value
from suitewise.syntax.nodes import ArrayLiteral, Call, Constant, Member, Node, Number, ObjectLiteral
from suitewise.syntax.scopes import unaliased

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
_SWITCHED = ("toBeVisible", "toBeAttached", "toBeChecked", "toBeEnabled", "toBeEditable")


class Claim(StrEnum):
    """What an assertion says of its subject."""

    PRESENCE = "presence"
    ABSENCE = "absence"
    VALUE = "value"


class Assertion:
    """One check, from its `expect` to its matcher.

    `whole` ends with the matcher's `call`, or where the chain stops short of one. One that
    `compares_once` is complete, and about the subject itself, as it is at that moment. `switch`
    is the `false` of `toBeVisible({ visible: false })`, which negates as `not` does.
    """

    __slots__ = (
        *("expect", "is_soft", "is_poll", "modifiers", "matcher", "call", "whole"),
        *("subject", "expected", "switch", "is_negated", "retries", "compares_once"),
    )

    def __init__(self, expect: Call, is_soft: bool = False, is_poll: bool = False) -> None:
        self.expect, self.is_soft, self.is_poll = expect, is_soft, is_poll
        self.modifiers: list[str] = []
        matcher, call = "", None
        node: Node = expect
        while isinstance(node.parent, Member) and node.parent.object is node:
            node = node.parent
            if node.name in _MODIFIERS:
                self.modifiers.append(node.name)
            else:
                matcher = node.name or "[computed]"
        if matcher and isinstance(node.parent, Call) and node.parent.callee is node:
            node = call = node.parent
        self.subject = expect.args[0] if expect.args else None
        self.end_with(matcher, call, node)

    def end_with(self, matcher: str, call: Call | None, whole: Node) -> None:
        self.matcher, self.call, self.whole = matcher, call, whole
        self.expected = call.arg(1 if call is self.expect else 0) if call else None
        options = unaliased(self.expected) if self.expected and matcher in _SWITCHED else None
        entry = options.get(matcher[4:].lower()) if isinstance(options, ObjectLiteral) else None
        self.switch = entry.value if entry else None
        is_off = self.switch is not None and constant_value(self.switch) is False
        self.is_negated = (self.modifiers.count("not") + is_off) % 2 == 1
        self.retries = self.is_poll or matcher in RETRYING_MATCHERS
        settles = "resolves" in self.modifiers or "rejects" in self.modifiers
        self.compares_once = bool(call and self.subject) and not (self.retries or settles)

    @property
    def claim(self) -> Claim:
        expected = self.expected
        is_zero = isinstance(expected, Number) and not expected.value
        is_gone = self.matcher in _GONE or (self.matcher == "toHaveCount" and is_zero)
        if not is_gone and self.matcher not in _THERE:
            return Claim.VALUE
        return Claim.ABSENCE if is_gone != self.is_negated else Claim.PRESENCE

    @property
    def expects_nothing(self) -> bool:
        """Whether it wants its subject false, zero, empty or missing."""
        expected = self.expected
        is_zero = isinstance(expected, Number) and not expected.value
        is_empty = isinstance(expected, ArrayLiteral) and not expected.items
        compares = self.matcher in EQUALITY_MATCHERS or self.matcher == "toHaveLength"
        is_missing = self.matcher in ("toBeNull", "toBeUndefined")
        says_so = is_missing or (compares and (is_zero or is_empty))
        return self.expected_truth is False or (says_so and not self.is_negated)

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
    names = *callee.package.split("/"), *callee.path
    if "assert" in names and callee.package in wordlists.ASSERTION_PACKAGES:
        # `assert.equal(subject, expected)` is its own matcher.
        assertion = Assertion(call)
        assertion.end_with(call.name, call, call)
        return assertion
    return None

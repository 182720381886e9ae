"""Recognises the assertions that hold whatever the application does."""

from collections.abc import Callable
from typing import Any

from suitewise.model.any_value import Tautology, passes_for_any_value
from suitewise.model.assertions import EQUALITY_MATCHERS, Assertion
from suitewise.model.operations import Operation
from suitewise.source import Source
from suitewise.syntax.evaluation import UNDEFINED, VARIES, constant_value, is_truthy
from suitewise.syntax.nodes import Assign, Await, Call, Constant, Function


def _equal(subject: object, expected: object) -> bool:
    return type(subject) is type(expected) and subject == expected


_MATCHERS: dict[str, Callable[[Any, Any], bool]] = {
    "toBe": lambda subject, expected: (
        _equal(subject, expected) and not isinstance(subject, (list, dict))
    ),
    "toEqual": _equal,
    "toStrictEqual": _equal,
    "toBeTruthy": lambda subject, _: is_truthy(subject),
    "toBeFalsy": lambda subject, _: not is_truthy(subject),
    "toBeDefined": lambda subject, _: subject is not UNDEFINED,
    "toBeUndefined": lambda subject, _: subject is UNDEFINED,
    "toBeNull": lambda subject, _: subject is None,
    "toContain": lambda subject, expected: expected in subject,
    "toHaveLength": lambda subject, expected: (
        not isinstance(subject, dict) and len(subject) == expected
    ),
    "toBeGreaterThan": lambda subject, expected: subject > expected,
    "toBeGreaterThanOrEqual": lambda subject, expected: subject >= expected,
    "toBeLessThan": lambda subject, expected: subject < expected,
    "toBeLessThanOrEqual": lambda subject, expected: subject <= expected,
}
# Nobody writes a deliberate failure with these, so they need not be worked out.
_NEVER_DELIBERATE = ("toMatch", "toMatchObject", "toContainEqual", "toBeCloseTo", "toHaveProperty")
_REFLEXIVE = (
    *EQUALITY_MATCHERS,
    "toMatchObject",
    "toBeGreaterThanOrEqual",
    "toBeLessThanOrEqual",
    "toBeCloseTo",
)


def why_it_always_holds(check: Operation) -> Tautology | None:
    """`check` is the call of a matcher."""
    assertion = check.assertion
    if assertion is None or assertion.call is None:
        return None
    if _checks_a_constant(assertion):
        return Tautology.CONSTANT
    if _compares_with_itself(assertion, check.context.module.script.source):
        return Tautology.ITSELF
    return passes_for_any_value(check, assertion)


def _checks_a_constant(assertion: Assertion) -> bool:
    subject = assertion.subject
    if subject is None or not assertion.compares_once:
        return False
    value = constant_value(subject)
    if value is not VARIES and assertion.matcher in _NEVER_DELIBERATE:
        arguments = assertion.call.args if assertion.call else ()
        return all(type(arg) is Constant or constant_value(arg) is not VARIES for arg in arguments)
    if value is VARIES or assertion.matcher not in _MATCHERS:
        return False
    expected = constant_value(assertion.expected) if assertion.expected else UNDEFINED
    try:
        return (
            expected is not VARIES
            and _MATCHERS[assertion.matcher](value, expected) != assertion.is_negated
        )
    except TypeError:
        return False


def _compares_with_itself(assertion: Assertion, source: Source) -> bool:
    subject, expected = assertion.subject, assertion.expected
    if subject is None or expected is None or not assertion.compares_once:
        return False
    if assertion.is_negated or assertion.matcher not in _REFLEXIVE:
        return False
    if type(subject) is not type(expected) or any(
        isinstance(node, (Call, Await, Assign, Function)) for node in subject.walk()
    ):
        return False
    left, right = source.slice(subject), source.slice(expected)
    has_text = any(quote in left for quote in "'\"`")
    return left == right or (not has_text and "".join(left.split()) == "".join(right.split()))

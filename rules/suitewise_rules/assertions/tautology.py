from collections.abc import Callable, Iterator
from typing import Any

from suitewise.model.assertions import Assertion
from suitewise.model.file import SuiteFile
from suitewise.rule import ERROR, Problem, rule
from suitewise.syntax.nodes import Assign, Await, Call, Constant, Function, Node
from suitewise_rules.assertions.constants import UNDEFINED, VARIES, constant_value, is_truthy
from suitewise_rules.rewrites import EQUALITY_MATCHERS

BAD = """
test('deletes the note', async ({ page }) => {
  await page.getByRole('button', { name: 'Delete' }).click();
  expect(true).toBe(true);
});
"""
GOOD = BAD.replace(
    "expect(true).toBe(true)", "await expect(page.getByRole('article')).toHaveCount(0)"
)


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


@rule(id="ASR-002", title="Tautological assertion", severity=ERROR, qaiq=ERROR, bad=BAD, good=GOOD)
def tautology(file: SuiteFile) -> Iterator[Problem]:
    """An assertion that compares constants, or a value with itself, passes whatever the application
    does, while making the test look as if it checked something.

    `expect([400, 422]).toContain(status)` and a deliberate failure such as
    `expect(false).toBe(true)` are left alone.
    """
    for assertion in file.assertions:
        subject = assertion.subject
        if subject is None or not assertion.compares_once:
            continue
        if _always_holds(assertion, subject):
            yield Problem(
                assertion.whole,
                "This checks a constant, so it cannot fail. Assert on what the application did.",
            )
        elif _compares_with_itself(file, assertion, subject):
            yield Problem(
                assertion.whole,
                "This compares a value with itself, so it cannot fail. "
                "Compare it with what it should be.",
            )


def _always_holds(assertion: Assertion, subject: Node) -> bool:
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


def _compares_with_itself(file: SuiteFile, assertion: Assertion, subject: Node) -> bool:
    expected = assertion.expected
    if expected is None or assertion.is_negated or assertion.matcher not in _REFLEXIVE:
        return False
    if type(subject) is not type(expected) or any(
        isinstance(node, (Call, Await, Assign, Function)) for node in subject.walk()
    ):
        return False
    left, right = file.source.slice(subject), file.source.slice(expected)
    has_text = any(quote in left for quote in "'\"`")
    return left == right or (not has_text and "".join(left.split()) == "".join(right.split()))

from collections.abc import Iterator

from suitewise.model.assertions import Assertion
from suitewise.model.file import SuiteFile
from suitewise.model.summary import Site
from suitewise.resolve.classes import field_site
from suitewise.resolve.playwright import is_api
from suitewise.resolve.values import Closure, Promise
from suitewise.rule import ERROR, Cause, Fix, Problem, rule
from suitewise.syntax.nodes import Await, Call, Constant, Member, Name, Node
from suitewise_rules.rewrites import EQUALITY_MATCHERS, awaiting, can_await, text_of, web_first

BAD = """
test('shows the receipt', async ({ page }) => {
  expect(page.getByText('Receipt')).toBeTruthy();
});
"""
GOOD = """
test('shows the receipt', async ({ page }) => {
  await expect(page.getByText('Receipt')).toBeVisible();
});
"""
_WANT_SOMETHING = {
    "toBeTruthy": True,
    "toBeDefined": True,
    "toBeFalsy": False,
    "toBeNull": False,
    "toBeUndefined": False,
}


@rule(
    id="ASR-101",
    title="Truthiness check on a locator or promise",
    severity=ERROR,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def always_truthy(file: SuiteFile) -> Iterator[Problem]:
    """A locator is an object whether or not its element exists, and a promise is one whatever it
    will give. Checking that either is truthy, defined or not null never looks at the page.
    """
    for assertion in file.assertions:
        subject, wants_something = assertion.subject, _wants_something(assertion)
        if subject is None or wants_something is None or not file.is_surely_there(subject):
            continue
        value = file.value(subject)
        outcome = "cannot fail" if wants_something else "cannot pass"
        fix = None
        if is_api(value, "Locator"):
            matcher = "toBeVisible()" if wants_something else "toBeHidden()"
            message = (
                f"A locator exists even when its element does not, so this {outcome}. "
                f"Use `await expect(locator).{matcher}`."
            )
            if can_await(assertion.whole):
                locator = text_of(file, _without_idle_await(file, subject))
                fix = Fix(f"Use {matcher}", web_first(file, assertion, locator, matcher))
        elif type(value) is Promise:
            message = (
                f"This is the promise and not its value, so the check {outcome}. Await it first."
            )
            if can_await(subject) and isinstance(subject, (Call, Member, Name)):
                fix = Fix("Await the value", awaiting(subject))
        else:
            continue
        yield Problem(assertion.whole, message, fix, _causes(file, subject))


def _without_idle_await(file: SuiteFile, node: Node) -> Node:
    if isinstance(node, Await) and type(file.value(node.value)) is not Promise:
        return node.value
    return node


def _wants_something(assertion: Assertion) -> bool | None:
    expected = assertion.expected
    wanted = _WANT_SOMETHING.get(assertion.matcher)
    if assertion.matcher in EQUALITY_MATCHERS and isinstance(expected, Constant):
        wanted = False if expected.word in ("null", "undefined") else None
    return None if wanted is None or not assertion.compares_once else wanted != assertion.is_negated


def _causes(file: SuiteFile, subject: Node) -> tuple[Cause, ...]:
    callee = file.callee(subject) if isinstance(subject, Call) else None
    if isinstance(callee, Closure):
        return file.cause(Site(callee.node, callee.context.module), "It comes from here.")
    site = (
        field_site(file.resolver, file.value(subject.object), subject.name)
        if isinstance(subject, Member)
        else None
    )
    return file.cause(Site(*site), "It comes from here.") if site else ()

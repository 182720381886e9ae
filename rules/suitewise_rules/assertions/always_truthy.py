from collections.abc import Iterator

from suitewise.api import (
    EQUALITY_MATCHERS,
    ERROR,
    Assertion,
    Fix,
    Problem,
    SuiteFile,
    nodes,
    rewrites,
    rule,
)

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
        outcome = "cannot fail" if wants_something else "cannot pass"
        fix = None
        if file.is_a(subject, "Locator"):
            matcher = "toBeVisible()" if wants_something else "toBeHidden()"
            message = (
                f"A locator exists even when its element does not, so this {outcome}. "
                f"Use `await expect(locator).{matcher}`."
            )
            if rewrites.can_await(assertion.whole):
                locator = rewrites.text_of(file, _without_idle_await(file, subject))
                fix = Fix(f"Use {matcher}", rewrites.web_first(file, assertion, locator, matcher))
        elif file.is_promise(subject):
            message = (
                f"This is the promise and not its value, so the check {outcome}. Await it first."
            )
            if rewrites.can_await(subject) and isinstance(
                subject, (nodes.Call, nodes.Member, nodes.Name)
            ):
                fix = Fix("Await the value", rewrites.awaiting(subject))
        else:
            continue
        yield Problem(
            assertion.whole,
            message,
            fix,
            file.cause(file.definition(subject), "It comes from here."),
        )


def _without_idle_await(file: SuiteFile, node: nodes.Node) -> nodes.Node:
    if isinstance(node, nodes.Await) and not file.is_promise(node.value):
        return node.value
    return node


def _wants_something(assertion: Assertion) -> bool | None:
    expected = assertion.expected
    wanted = _WANT_SOMETHING.get(assertion.matcher)
    if assertion.matcher in EQUALITY_MATCHERS and isinstance(expected, nodes.Constant):
        wanted = False if expected.word in ("null", "undefined") else None
    return None if wanted is None or not assertion.compares_once else wanted != assertion.is_negated

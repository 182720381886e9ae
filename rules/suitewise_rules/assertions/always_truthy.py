from collections.abc import Iterator

from suitewise.api import (
    EQUALITY_MATCHERS,
    ERROR,
    Assertion,
    Cause,
    Fix,
    Kind,
    Problem,
    SuiteFile,
    nodes,
    primitive_of,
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
# These throw on a promise, with `not` or without.
_NEED_A_VALUE = (
    *("toMatch", "toHaveLength", "toBeCloseTo", "toBeGreaterThan", "toBeGreaterThanOrEqual"),
    *("toBeLessThan", "toBeLessThanOrEqual"),
)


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
    will give. Checking that either is truthy, defined or not null never looks at the page, and
    nor does comparing a promise with a plain value.
    """
    for assertion in file.assertions:
        subject = assertion.subject
        if subject is None or not assertion.compares_once:
            continue
        wants_something = _wants_something(assertion)
        if wants_something is None:
            yield from _promise_compared(file, assertion, subject)
        elif not file.is_surely_there(subject):
            continue
        elif file.is_a(subject, "Locator"):
            yield _on_a_locator(file, assertion, subject, wants_something)
        elif file.is_promise(subject):
            yield _on_a_promise(file, assertion, subject, wants_something)


def _promise_compared(
    file: SuiteFile, assertion: Assertion, subject: nodes.Node
) -> Iterator[Problem]:
    expected, matcher = assertion.expected, assertion.matcher
    if expected is None:
        return
    if matcher in EQUALITY_MATCHERS:
        for promise, other in ((subject, expected), (expected, subject)):
            # Playwright makes a new promise on each call, so `toBe` can be given none that is it.
            is_new = matcher == "toBe" and file.api(promise) and not file.is_promise(other)
            if _is_a_promise(file, promise) and (is_new or primitive_of(file, other)):
                yield _on_a_promise(file, assertion, promise, assertion.is_negated)
    elif matcher in (*_NEED_A_VALUE, "toContain") and _is_a_promise(file, subject):
        yield _on_a_promise(
            file, assertion, subject, matcher == "toContain" and assertion.is_negated
        )


def _is_a_promise(file: SuiteFile, node: nodes.Node) -> bool:
    return file.is_promise(node) and file.is_surely_there(node)


def _on_a_locator(
    file: SuiteFile, assertion: Assertion, subject: nodes.Node, passes: bool
) -> Problem:
    matcher = "toBeVisible" if passes else "toBeHidden"
    message = (
        f"A locator exists even when its element does not, so this {_outcome(passes)}. "
        f"Use `await expect(locator).{matcher}()`."
    )
    fix = None
    if rewrites.can_await(assertion.whole):
        locator = rewrites.text_of(file, _without_idle_await(file, subject))
        changes = rewrites.restated(file, assertion, locator, f"{matcher}()")
        title = f"Use {matcher}, which checks the page and is strict: it fails on several matches"
        fix = Fix(title, (*rewrites.awaiting(assertion.whole), *changes))
    return Problem(assertion.whole, message, fix, _origin(file, subject))


def _on_a_promise(
    file: SuiteFile, assertion: Assertion, promise: nodes.Node, passes: bool
) -> Problem:
    message = (
        f"This is the promise and not its value, so the check {_outcome(passes)}. Await it first."
    )
    fix = None
    # Most actions and waits give no value, so the check of it would always fail.
    api = file.api(promise)
    is_a_step = api is not None and api.kind in (Kind.ACTION, Kind.WAIT, Kind.SLEEP)
    is_plain = isinstance(promise, (nodes.Call, nodes.Member, nodes.Name))
    if is_plain and not is_a_step and rewrites.can_await(promise):
        fix = Fix("Await the value, so that it decides the check", rewrites.awaiting(promise))
    return Problem(assertion.whole, message, fix, _origin(file, promise))


def _outcome(passes: bool) -> str:
    return "cannot fail" if passes else "cannot pass"


def _origin(file: SuiteFile, node: nodes.Node) -> tuple[Cause, ...]:
    return file.cause(file.definition(node), "It comes from here.")


def _without_idle_await(file: SuiteFile, node: nodes.Node) -> nodes.Node:
    if isinstance(node, nodes.Await) and not file.is_promise(node.value):
        return node.value
    return node


def _wants_something(assertion: Assertion) -> bool | None:
    expected = assertion.expected
    wanted = _WANT_SOMETHING.get(assertion.matcher)
    if assertion.matcher in EQUALITY_MATCHERS and isinstance(expected, nodes.Constant):
        wanted = False if expected.word in ("null", "undefined") else None
    return None if wanted is None else wanted != assertion.is_negated

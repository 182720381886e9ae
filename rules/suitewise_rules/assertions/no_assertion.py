from collections.abc import Iterator

from suitewise.findings import Identity
from suitewise.model.declarations import Test
from suitewise.model.file import SuiteFile
from suitewise.model.last_action import ends_in_wait
from suitewise.model.reach import Answer, Reach
from suitewise.model.summary import Site, Visit
from suitewise.model.teardown import is_checked_afterwards
from suitewise.resolve.values import Expectation
from suitewise.rule import ERROR, WARNING, Cause, Problem, rule

BAD = """
test('applies a coupon', async ({ page }) => {
  await page.getByLabel('Coupon').fill('SPRING');
  await page.getByRole('button', { name: 'Apply' }).click();
});
"""
GOOD = BAD.replace("\n});", "\n  await expect(page.getByTestId('total')).toHaveText('18.00');\n});")
_CAUSES = 3


@rule(
    id="ASR-001",
    title="Test with no assertion",
    severity=ERROR,
    qaiq=ERROR,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def no_assertion(file: SuiteFile) -> Iterator[Problem]:
    """A test that checks nothing stays green while the feature is broken.

    Assertions inside page objects, helpers and steps count, as do those written in an `afterEach`
    hook or the teardown of a fixture that the test names. A call into a package counts if its first
    word is expect, assert, verify, check or should, if it is in `assertionHelpers`, or if it goes
    to a visual-testing service. A test that ends by waiting for a condition, or can throw, gets a
    warning only. Skipped tests, setup projects and tests with a call that cannot be followed are
    left alone.
    """
    for test in file.tests:
        if test.body is None or _asserts_in_place(file, test) or file.declarations.is_skipped(test):
            continue
        if _expects_to_fail(file, test):
            continue
        body = Visit(test.body.node, test.body.context)
        reach = file.reach(body)
        if (
            reach.asserts is not Answer.NO
            or _prepares(file, test)
            or is_checked_afterwards(file, test)
        ):
            continue
        whole = file.identity(test.function or test.call)
        identity = Identity(
            " > ".join(each.title for each in (*test.describes, test)), whole.code, True
        )
        causes = _causes(file, reach)
        if reach.throws or ends_in_wait(file.resolver, body):
            message = (
                "This test fails only by a timeout or a `throw`. State the outcome with `expect`."
            )
            severity = WARNING
        else:
            where = ", here or in the helpers that it calls" if causes else ""
            message, severity = (
                f"This test asserts nothing{where}. Check the outcome with `expect`.",
                ERROR,
            )
        yield Problem(test.head, message, causes=causes, max_severity=severity, identity=identity)


def _asserts_in_place(file: SuiteFile, test: Test) -> bool:
    calls = test.function.calls if test.function else ()
    return any(isinstance(file.callee(call), Expectation) for call in calls)


def _expects_to_fail(file: SuiteFile, test: Test) -> bool:
    modifiers = file.declarations.modifiers
    return "fail" in test.path or any(
        path == ("fail",) and call.function is test.function and not call.args
        for call, path in modifiers
    )


def _prepares(file: SuiteFile, test: Test) -> bool:
    saves_state = any(
        api.call.function is test.function and api.call.args
        for api in file.api_calls("storageState")
    )
    return test.call.name in ("setup", "teardown") or saves_state or file.is_setup


def _causes(file: SuiteFile, reach: Reach) -> tuple[Cause, ...]:
    causes = [
        cause
        for function, context in reach.helpers
        if function.name and function.name != "constructor"
        for cause in file.cause(
            Site(function, context.module), f"`{function.name}` asserts nothing."
        )
    ]
    return tuple({(cause.path, cause.span): cause for cause in causes}.values())[:_CAUSES]

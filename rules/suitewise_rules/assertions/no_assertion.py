from collections.abc import Iterator

from suitewise.api import ERROR, WARNING, Answer, Cause, Problem, SuiteFile, Test, rule

BAD = """
test('applies a coupon', async ({ page }) => {
  await page.getByLabel('Coupon').fill('SPRING');
  await page.getByRole('button', { name: 'Apply' }).click();
});
"""
GOOD = BAD.replace("\n});", "\n  await expect(page.getByTestId('total')).toHaveText('18.00');\n});")
ONLY_WAITS = "This test fails only by a timeout or a `throw`. State the outcome with `expect`."
ONLY_A_STEP = (
    "This test asserts nothing, and leaves the check to a later one of its serial group. "
    "Make it a `test.step` of that one, or check its own outcome."
)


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
    word is expect, assert, verify, validate, check or should, if it is in `assertionHelpers`, or if
    it goes to a visual-testing service. A test that ends by waiting for a condition, or can throw,
    gets a warning only, as does one of a serial group whose page a later one checks. Skipped tests,
    set-up such as recording a HAR file, and tests with a call that cannot be followed are left
    alone. An assertion after a `return`, or under `if (false)`, does not count.
    """
    for test in file.running_tests:
        if test.asserts is not Answer.NO or test.is_expected_to_fail:
            continue
        if test.is_setup or test.is_checked_afterwards:
            continue
        causes = _causes(file, test)
        where = ", here or in the helpers that it calls" if causes else ""
        message = f"This test asserts nothing{where}. Check the outcome with `expect`."
        severity = milder = ERROR
        if test.reach.throws or test.ends_in_a_wait:
            message, severity = ONLY_WAITS, WARNING
        elif test.is_a_serial_step:
            message, milder = ONLY_A_STEP, WARNING
        yield Problem(test.head, message, None, causes, severity, test.identity, milder)


def _causes(file: SuiteFile, test: Test) -> tuple[Cause, ...]:
    helpers = {each.function: each.site for each in test.reach.helpers}
    named = (each for each in helpers if each.name not in ("", "constructor"))
    causes = (file.cause(helpers[each], f"`{each.name}` asserts nothing.") for each in named)
    return tuple(cause for found in causes for cause in found)[:3]

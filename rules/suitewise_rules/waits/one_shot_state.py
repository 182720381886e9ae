from collections.abc import Iterator
from functools import partial

from suitewise.api import STATE_READS, WARNING, Problem, SuiteFile, asserted_read, rewrites, rule

BAD = """
test('confirms the order', async ({ page }) => {
  await page.getByRole('button', { name: 'Order' }).click();
  expect(await page.getByText('Thank you').isVisible()).toBe(true);
});
"""
GOOD = """
test('confirms the order', async ({ page }) => {
  await page.getByRole('button', { name: 'Order' }).click();
  await expect(page.getByText('Thank you')).toBeVisible();
});
"""


@rule(
    id="WAIT-002",
    title="Manual visibility polling",
    severity=WARNING,
    qaiq=WARNING,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def one_shot_state(file: SuiteFile) -> Iterator[Problem]:
    """`isVisible()` and its kin look once, so an assertion on their answer races the page.

    A web-first matcher looks again until the state is right or time is up. A read inside
    `expect.poll` or `toPass` is repeated already, and branching on one is no assertion. One that
    gets there through `.catch`, `||` or a longer helper counts if nothing has waited before it.
    """
    for assertion in file.assertions:
        if read := asserted_read(file, assertion, STATE_READS):
            matcher, wanted = rewrites.STATE_MATCHERS[read.api.name], assertion.expected_truth
            matcher = f"not.{matcher}" if wanted is read.is_inverted else matcher
            message = (
                f"`{read.call.name}()` looks once and does not wait. "
                f"Use `await expect(locator).{matcher}()`, which retries."
            )
            equivalent = None if wanted is None else matcher
            fix = partial(rewrites.retrying, file, assertion, read, equivalent)
            yield Problem(
                assertion.whole, message, fix, file.cause(read.site, "The state is read here.")
            )

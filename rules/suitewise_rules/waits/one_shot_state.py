from collections.abc import Iterator

from suitewise.model.api_calls import STATE_READS
from suitewise.model.assertions import Assertion
from suitewise.model.file import SuiteFile
from suitewise.model.reads import Read, asserted_read
from suitewise.rule import WARNING, Fix, Problem, rule
from suitewise_rules.rewrites import STATE_MATCHERS, expected_truth, locator_text, web_first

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
    `expect.poll` or `toPass` is repeated already, and branching on one is no assertion.
    """
    for assertion in file.assertions:
        if read := asserted_read(file, assertion, STATE_READS):
            matcher = STATE_MATCHERS[read.api.name]
            if expected_truth(assertion) is read.is_inverted:
                matcher = f"not.{matcher}"
            message = (
                f"`{read.call.name}()` looks once and does not wait. "
                f"Use `await expect(locator).{matcher}()`, which retries."
            )
            causes = file.cause(read.site, "The state is read here.")
            yield Problem(assertion.whole, message, _fix(file, assertion, read, matcher), causes)


def _fix(file: SuiteFile, assertion: Assertion, read: Read, matcher: str) -> Fix | None:
    is_inline = read.is_direct and read.call.parent is assertion.subject
    locator = locator_text(file, read.api) if is_inline else None
    if locator is None or expected_truth(assertion) is None:
        return None
    return Fix(f"Use {matcher}()", web_first(file, assertion, locator, f"{matcher}()"))

from collections.abc import Iterator

from suitewise.api import INFO, Problem, SuiteFile, hurried_steps, rule

BAD = """
test('saves the draft', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toHaveText('Saved', { timeout: 500 });
});
"""
GOOD = BAD.replace(", { timeout: 500 }", "")


@rule(
    id="WAIT-111",
    title="A second or less for an outcome",
    severity=INFO,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def short_time_limit(file: SuiteFile) -> Iterator[Problem]:
    """A busy machine can take more than a second over anything. A wait ends as soon as it is met,
    so a short limit does not speed up a passing test: it only fails a slow one.

    The first step after an action counts, with a `timeout` from 100 to 1,000 ms. Left alone are
    checks that something is not so, steps that are caught or retried, and tests whose title is
    about speed.
    """
    for cause, step, limit in hurried_steps(file):
        message = (
            f"This gives the page {limit:g} ms after `{cause.origin.name}`, which a busy machine "
            "can exceed. Remove the `timeout`, or raise it."
        )
        yield Problem(step.span, message, causes=file.cause(step.site, "This has the limit."))

from collections.abc import Iterator

from suitewise.api import INFO, Problem, SuiteFile, rule, waits_for_a_spinner

BAD = """
test('finds the book', async ({ page }) => {
  await page.getByRole('button', { name: 'Search' }).click();
  await page.getByRole('progressbar').waitFor();
  await page.getByRole('progressbar').waitFor({ state: 'hidden' });
  await expect(page.getByRole('listitem')).toHaveText(['Emma']);
});
"""
GOOD = """
test('finds the book', async ({ page }) => {
  await page.getByRole('button', { name: 'Search' }).click();
  await expect(page.getByRole('listitem')).toHaveText(['Emma']);
});
"""


@rule(
    id="WAIT-110",
    title="Waits for a loading indicator to show",
    severity=INFO,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def awaited_spinner(file: SuiteFile) -> Iterator[Problem]:
    """When the answer is quick, a spinner comes and goes between two of Playwright's looks, or is
    never drawn. A test that must see it then fails on a page that works.

    An element counts if it is named for loading and the very next step waits for it to go. Left
    alone are a wait that is caught, a test with a `route`, which may hold the request back, and an
    `expect` in the test's own body, where the indicator is what is tested.
    """
    for shown, gone in waits_for_a_spinner(file):
        message = (
            "This must see a loading indicator that goes by itself, and fails when the page is "
            "quick. Wait for what is loaded, or hold the request with `page.route` until it shows."
        )
        causes = (
            *file.cause(shown.site, "This waits for it to show."),
            *file.pointer(gone.site, "This waits for it to go."),
        )
        yield Problem(shown.span, message, causes=causes)

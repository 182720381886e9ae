from collections.abc import Iterator

from suitewise.api import INFO, WARNING, Problem, SuiteFile, page_loads, rule

BAD = """
test('hides the admin link from guests', async ({ page }) => {
  await page.goto('/home');
  await expect(page.getByRole('link', { name: 'Admin' })).toBeHidden();
});
"""
GOOD = BAD.replace(
    "  await expect(",
    "  await expect(page.getByRole('navigation')).toBeVisible();\n  await expect(",
)
MESSAGE = (
    "This also passes on a page that has not rendered yet. "
    "First assert something that should be there."
)


@rule(
    id="ASR-108",
    title="Absence checked before anything has rendered",
    severity=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def early_absence(file: SuiteFile) -> Iterator[Problem]:
    """An absence check passes the moment that the element is missing, and straight after a page
    load everything is. The test is then green whether or not the element appears a moment later.

    Any check or wait for something present, before the next action, is enough. A check that a
    spinner is gone is left alone. Where the test later asserts that the element has appeared, the
    check is only a precondition, and gets an info.
    """
    for load, check, is_precondition in page_loads.early_absence_checks(file):
        causes = (
            *file.pointer(load.site, "The page is loaded here."),
            *file.cause(check.site, "It checks for absence here."),
        )
        yield Problem(check.span, MESSAGE, None, causes, INFO if is_precondition else WARNING)

from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, page_loads, rule

BAD = """
test('keeps the name', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  await page.reload();
  await expect(page.getByLabel('Name')).toHaveValue('Ada');
});
"""
GOOD = BAD.replace(
    "  await page.reload",
    "  await expect(page.getByRole('status')).toHaveText('Saved');\n  await page.reload",
)


@rule(
    id="WAIT-109",
    title="Leaves the page straight after submitting",
    severity=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def cut_off_submission(file: SuiteFile) -> Iterator[Problem]:
    """A click returns before the request that it starts has been answered. Loading or closing the
    page at that moment can cut the request off, so the change is saved only on a fast day.

    A click counts if its element is named for saving, creating, deleting, confirming or signing
    in. Tabs, links and switches are left alone, as is anything that waits between the two.
    """
    for click, leaving in page_loads.cut_off_submissions(file):
        verb = "closes" if leaving.call.name == "close" else "loads"
        message = (
            f"This {verb} a page while what `{click.origin.name}` submitted may still be under "
            "way. First wait for its response, or for a sign that it worked."
        )
        causes = (
            *file.pointer(click.site, "This submits."),
            *file.cause(leaving.site, "This leaves the page."),
        )
        yield Problem(leaving.span, message, causes=causes)

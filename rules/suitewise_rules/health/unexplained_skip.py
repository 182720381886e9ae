from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, rule

BAD = """
test.skip('prints the label', async ({ page }) => {
  await expect(page.getByRole('img')).toBeVisible();
});
"""
GOOD = "\n// The printer stub lost its driver; see SHOP-412." + BAD
MESSAGE = (
    "This is skipped with no reason. Say why, or link a ticket, in a comment or an annotation."
)


@rule(id="HLT-102", title="Skip with no reason", severity=WARNING, bad=BAD, good=GOOD)
def unexplained_skip(file: SuiteFile) -> Iterator[Problem]:
    """Nobody can tell when a test that was skipped without a word may run again, so it stays off
    for good while it still looks like coverage.

    A description, an annotation, a ticket in the title or a comment beside the skip is a reason.
    """
    for skip in file.skips:
        if not skip.is_explained:
            declares = file.declarations.of_call(skip.call)
            yield Problem(skip.call.callee if declares else skip.call, MESSAGE)

from collections.abc import Iterator

from suitewise.api import WARNING, Option, Problem, SuiteFile, flow, rule

BAD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = """
test.describe('checkout', () => {
  test('pays by card', async ({ page }) => {
    await expect(page.getByRole('status')).toHaveText('Paid');
  });
});
"""


@rule(
    id="POL-117",
    title="Test or hook outside a describe",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={"max_describes": Option("limit", "The most describes at the top of a file.")},
)
def outside_describe(file: SuiteFile, max_describes: int | None) -> Iterator[Problem]:
    """A describe gives its tests a heading in the report, and one place for their tags and
    settings.

    What a function declares is left alone, since a describe may call it.
    """
    for each in (*file.tests, *file.hooks):
        if each.parent is None and flow.runs_on_load(each.call):
            yield Problem(each.head, "This stands outside any describe. Move it into one.")
    top = [each for each in file.describes if not each.parent and flow.runs_on_load(each.call)]
    for each in () if max_describes is None else top[max_describes:]:
        yield Problem(each.head, f"A file may have {max_describes} describes at its top. Split it.")

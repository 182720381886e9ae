from collections.abc import Iterator

from suitewise.api import ERROR, Problem, SuiteFile, duplicate_titles, rule

BAD = """
test('sorts the list', async ({ page }) => {
  await expect(page.getByRole('listitem')).toHaveText(['Ash', 'Birch']);
});

test('sorts the list', async ({ page }) => {
  await expect(page.getByRole('listitem')).toHaveText(['Birch', 'Ash']);
});
"""
GOOD = BAD.replace("list'", "list upward'", 1).replace("list'", "list downward'", 1)


@rule(id="HLT-105", title="Duplicate test title", severity=ERROR, bad=BAD, good=GOOD)
def duplicate_title(file: SuiteFile) -> Iterator[Problem]:
    """Playwright refuses to run a file in which two tests have the same full title.

    A describe with no title adds nothing to it, and a loop over a list repeats it.
    Tests in branches that exclude each other are left alone.
    """
    for earlier, test in duplicate_titles(file.tests):
        message = f"The test on line {earlier.line} has this title too. Say how they differ."
        if earlier is test:
            message = "The loop declares this title again and again. Put its variable in the title."
        yield Problem(test.title_node or test.head, message)

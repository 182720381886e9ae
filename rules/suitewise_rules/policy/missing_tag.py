from collections.abc import Iterator

from suitewise.api import WARNING, Option, Problem, SuiteFile, TextPattern, rule

BAD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("card',", "card', { tag: '@smoke' },")


@rule(
    id="POL-101",
    title="Test without a required tag",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={"one_of": Option("wildcards", "A test needs one of these, such as `@team-*`.")},
)
def missing_tag(file: SuiteFile, one_of: TextPattern | None) -> Iterator[Problem]:
    """A pipeline that picks tests with `--grep` never runs one that has no tag.

    A tag counts in the title or under `tag`, of the test or of a describe around it. A test whose
    tags are computed is left alone.
    """
    wanted = f"none of the tags {one_of.source}" if one_of else "no tag"
    for test in file.tests:
        given = [each.own_tags for each in (test, *test.describes)]
        tags = (tag.text for each in given for tag in each.found)
        is_tagged = any(one_of is None or one_of.matches(tag) for tag in tags)
        if not is_tagged and not any(each.has_more for each in given):
            yield Problem(test.head, f"This test has {wanted}. Add one, here or to its describe.")

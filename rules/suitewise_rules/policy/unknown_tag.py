from collections.abc import Iterator

from suitewise.api import WARNING, Option, Problem, SuiteFile, TextPattern, quoted, rule

BAD = """
test('pays by card', { tag: '@smoek' }, async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("@smoek", "@smoke")


@rule(
    id="POL-102",
    title="Tag that is not allowed",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={
        "allow": Option("wildcards", "The only tags that may be used."),
        "deny": Option("wildcards", "Tags that may not be used."),
    },
    example_options={"allow": ["@smoke", "@team-*"]},
)
def unknown_tag(
    file: SuiteFile, allow: TextPattern | None, deny: TextPattern | None
) -> Iterator[Problem]:
    """A misspelt tag is no error to Playwright: the test just drops out of the runs that ask for
    it.
    """
    for each in (*file.tests, *file.describes):
        for node, tag, _ in each.own_tags.found:
            if deny and deny.matches(tag):
                yield Problem(node, f"The tag {quoted(tag)} is not allowed. Remove it.")
            elif allow and not allow.matches(tag):
                yield Problem(node, f"The tag {quoted(tag)} is unknown. Use {allow.source}.")

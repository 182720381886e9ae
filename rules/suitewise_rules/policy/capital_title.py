from collections.abc import Collection, Iterator

from suitewise.api import TITLED, WARNING, Option, Problem, SuiteFile, TextPattern, rule, titles_in

BAD = """
test('Pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("Pays", "pays")


@rule(
    id="POL-129",
    title="Title that begins with a capital",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={
        "of": Option("names", "Whose titles count.", TITLED[:2], TITLED),
        "allow": Option("wildcards", "Titles to leave alone, such as `GET *`."),
        "allow_top_describe": Option("flag", "An outermost describe may have one.", False),
    },
)
def capital_title(
    file: SuiteFile, of: Collection[str], allow: TextPattern | None, allow_top_describe: bool
) -> Iterator[Problem]:
    """A report joins the titles of a test and its describes. In lower case they read as one."""
    top = {each.title_node for each in file.describes if allow_top_describe and not each.parent}
    for kind, node, text in file.shared(titles_in):
        if text and text[0].isupper() and kind in of and node not in top:
            if not (allow and allow.matches(text)):
                yield Problem(node, "This title begins with a capital. Write it in lower case.")

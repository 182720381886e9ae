from collections.abc import Collection, Iterator

from suitewise.api import TITLED, WARNING, Option, Problem, SuiteFile, rule, titles_in

BAD = """
test(`pays by ${process.env.METHOD}`, async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("`pays by ${process.env.METHOD}`", "'pays by card'")


@rule(
    id="POL-104",
    title="Title in a template literal",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={"allow": Option("names", "Whose titles may be templates.", (), TITLED)},
)
def template_title(file: SuiteFile, allow: Collection[str]) -> Iterator[Problem]:
    """A title that is put together at run time cannot be found by searching for what a report
    shows.
    """
    for kind, node, _ in file.shared(titles_in):
        if kind not in allow and file.source.slice(node).startswith("`"):
            yield Problem(node, "This title is a template literal. Write a plain string.")

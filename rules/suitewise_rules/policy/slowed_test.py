from collections.abc import Iterator

from suitewise.api import WARNING, Option, Problem, SuiteFile, rule

BAD = """
test('pays by card', async ({ page }) => {
  test.slow();
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("  test.slow();\n", "")


@rule(
    id="POL-109",
    title="Test marked as slow",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={"allow_conditional": Option("flag", "It may be slow under a condition.", False)},
)
def slowed_test(file: SuiteFile, allow_conditional: bool) -> Iterator[Problem]:
    """`test.slow()` triples a time limit, and nobody looks at why the test is slow again."""
    for each in file.declarations.modifiers:
        if each.path == ("slow",) and (each.is_unconditional or not allow_conditional):
            yield Problem(each.call, "This triples the time limit. Split the test, or speed it up.")

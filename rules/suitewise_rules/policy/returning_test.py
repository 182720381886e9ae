from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, nodes, rule

BAD = """
test('pays by card', async ({ page }) => {
  return expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("return", "await")


@rule(id="POL-112", title="Test that ends in a return", severity=WARNING, bad=BAD, good=GOOD)
def returning_test(file: SuiteFile) -> Iterator[Problem]:
    """Nothing reads what a test returns, and a line that is added below the `return` never runs."""
    for test in file.tests:
        for statement in test.function.statements if test.function else ():
            if isinstance(statement, nodes.Return):
                yield Problem(statement, "A test has nothing to return. Use `await`.")

from collections.abc import Iterator

from suitewise.api import ERROR, Fix, Problem, SuiteFile, rewrites, rule

GOOD = """
test('shows the price', async ({ page }) => {
  await expect(page.getByTestId('price')).toHaveText('9.99');
});
"""
BAD = GOOD.replace("test(", "test.only(", 1)
MESSAGE = "`.only` stops every other test from running. Remove it."


@rule(id="HLT-101", title="Focused test", severity=ERROR, fix="safe", bad=BAD, good=GOOD)
def focused(file: SuiteFile) -> Iterator[Problem]:
    """One `.only` makes Playwright run that test alone, so the rest of the suite silently stops
    protecting anything.
    """
    for declaration in (*file.tests, *file.describes):
        if "only" not in declaration.path:
            continue
        callee = declaration.call.callee
        change = rewrites.without_only(file, callee)
        fix = Fix("Remove .only", (change,), safe=True, ends_debugging=True) if change else None
        yield Problem(callee, MESSAGE, fix)

from collections.abc import Iterator

from suitewise.api import WARNING, Declaration, Hook, Problem, SuiteFile, rule

BAD = """
test('pays by card', async ({ page }) => {
  test.slow();
  await page.goto('/checkout');
  test.slow();
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("  test.slow();\n  await expect", "  await expect")


@rule(id="POL-110", title="Test marked as slow twice", severity=WARNING, bad=BAD, good=GOOD)
def repeated_slow(file: SuiteFile) -> Iterator[Problem]:
    """A second `test.slow()` reads as if it gave more time than the first, and gives none.

    One that follows a `test.slow` under a condition is left alone.
    """
    slowed: set[Declaration | None] = set()
    for each in file.declarations.modifiers:
        owner = file.declarations.of_function(each.call.function)
        if each.path == ("slow",) and not isinstance(owner, Hook):
            around = list(file.declarations.around(each.call))
            if not slowed.isdisjoint((*around, None)) and (around or not each.call.function):
                yield Problem(each.call, "This is marked as slow already. Remove this call.")
            if each.is_unconditional and (owner or not each.call.function):
                slowed.add(owner)

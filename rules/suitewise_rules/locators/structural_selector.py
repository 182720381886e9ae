from collections.abc import Iterator
from functools import partial

from suitewise.api import (
    ERROR,
    INFO,
    WARNING,
    Fix,
    Option,
    Problem,
    Selector,
    SuiteFile,
    TextPattern,
    rewrites,
    rule,
)

BAD = """
test('empties the basket', async ({ page }) => {
  await page.locator('//div[@id="basket"]//button').click();
  await expect(page.locator('.basket > .row')).toHaveCount(0);
});
"""
GOOD = """
test('empties the basket', async ({ page }) => {
  await page.getByRole('button', { name: 'Empty' }).click();
  await expect(page.getByRole('listitem')).toHaveCount(0);
});
"""


@rule(
    id="LOC-001",
    title="CSS or XPath selector instead of a user-facing locator",
    severity=WARNING,
    qaiq=ERROR,
    fix="offer",
    bad=BAD,
    good=GOOD,
    options={
        "allow": Option("wildcards", "Whole selectors to leave alone, such as `.CodeMirror*`.")
    },
)
def structural_selector(file: SuiteFile, allow: TextPattern | None) -> Iterator[Problem]:
    """Classes, ids and nesting change with every restyling, so such a selector breaks while the
    feature works. A role, a label or a test id stays as long as the feature does.

    It is a warning for XPath, child and sibling combinators, three or more parts and generated
    class names, and an info otherwise. A lone tag, attribute or `[data-testid=…]` is left
    alone.
    """
    for selector in file.selectors:
        if (basis := selector.basis) and not (allow and allow.matches(selector.text)):
            message = (
                f"This selector depends on {basis}. Use `getByRole`, `getByLabel` or `getByTestId`."
            )
            milder = WARNING if selector.is_brittle else INFO
            fix = partial(_fix, file, selector)
            yield Problem(selector.argument, message, fix, selector.causes, milder=milder)


def _fix(file: SuiteFile, selector: Selector) -> Fix | None:
    return rewrites.by_test_id(file, selector) or rewrites.as_css(file, selector)

import re
from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.rule import ERROR, WARNING, Problem, rule
from suitewise_rules.locators.selectors import HOLE, Selector, selectors

BAD = """
test('empties the basket', async ({ page }) => {
  await page.locator('.basket > .btn-danger').click();
  await expect(page.getByRole('listitem')).toHaveCount(0);
});
"""
GOOD = BAD.replace("locator('.basket > .btn-danger')", "getByRole('button', { name: 'Empty' })")
_TEXT_ARGUMENT = pattern(r":(?:has-text|text(?:-is|-matches)?)\([^()]*\)")
_ATTRIBUTE = pattern(r"\[\s*([\w-]*)[^\[\]]*\]")
_TEST_ID = pattern(r"data-(?:test|qa|cy|e2e|pw|automation)[\w-]*")
_STRUCTURE = pattern(r"[>+~]|[^\s,(]\s+[^\s,)]|:(?:first|last|only)-(?:child|of-type)")


@rule(
    id="LOC-001",
    title="CSS or XPath selector instead of a user-facing locator",
    severity=WARNING,
    qaiq=ERROR,
    bad=BAD,
    good=GOOD,
)
def structural_selector(file: SuiteFile) -> Iterator[Problem]:
    """Classes, ids and nesting change with every restyling, so such a selector breaks while the
    feature works. A role, a label or a test id stays as long as the feature does.

    A lone tag, attribute or `[data-testid=…]` is left alone.
    """
    for selector in selectors(file):
        if basis := _basis(selector):
            message = (
                f"This selector depends on {basis}. Use `getByRole`, `getByLabel` or `getByTestId`."
            )
            yield Problem(selector.argument, message, causes=selector.causes)


def _basis(selector: Selector) -> str | None:
    for engine, body in selector.steps:
        if engine in ("xpath", "id"):
            return "an XPath" if engine == "xpath" else "an id"
        if engine not in ("css", "css:light"):
            continue
        attributes = _ATTRIBUTE.findall(body)
        bare = _ATTRIBUTE.sub("@", _TEXT_ARGUMENT.sub("", body))
        if "class" in attributes or re.search(rf"\.[\w\\{HOLE}-]", bare):
            return "a CSS class"
        if "id" in attributes or "#" in bare:
            return "an id"
        # Test ids, one inside another, are what chained `getByTestId` calls would be.
        is_test_ids = not bare.strip(f"@ {HOLE}") and all(map(_TEST_ID.fullmatch, attributes))
        if _STRUCTURE.search(bare) and not is_test_ids:
            return "how the page is nested"
    return None

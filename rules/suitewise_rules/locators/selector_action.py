from collections.abc import Iterator

from suitewise.model.api_calls import method_span
from suitewise.model.file import SuiteFile
from suitewise.resolve.api_table import MEMBERS, TAKES_SELECTOR
from suitewise.rule import INFO, Fix, Problem, rule
from suitewise_rules.rewrites import arguments_text, through_locator

BAD = """
test('signs out', async ({ page }) => {
  await page.click('[data-testid=sign-out]');
  await expect(page).toHaveURL('/goodbye');
});
"""
GOOD = BAD.replace("click('[data-testid=sign-out]')", "getByTestId('sign-out').click()")
_METHODS = [
    name
    for name, result in MEMBERS["Locator"].items()
    if f"Page.{name}" in TAKES_SELECTOR and result.startswith("()Promise")
]


@rule(
    id="LOC-101",
    title="Action on a selector string",
    severity=INFO,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def selector_action(file: SuiteFile) -> Iterator[Problem]:
    """`page.click(selector)` and its kin silently take the first of several matches. A locator
    fails when it is ambiguous, and can be named and used again.
    """
    for api in file.api_calls(*_METHODS, "dragAndDrop"):
        if api.on("Page", "Frame") and api.selector:
            rest = f".{api.name}({arguments_text(file, api.call.args[1:])})"
            changes = through_locator(file, api, rest) if api.name in _METHODS else None
            method = api.name if api.name in _METHODS else "dragTo"
            message = (
                "This takes whichever element matches first. "
                f"Go through a locator, which has `{method}` too."
            )
            yield Problem(
                method_span(api.call),
                message,
                Fix("Use a locator", changes) if changes else None,
            )

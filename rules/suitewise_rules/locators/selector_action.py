from collections.abc import Iterator

from suitewise.api import INFO, SELECTOR_ACTIONS, Fix, Problem, SuiteFile, rewrites, rule

BAD = """
test('signs out', async ({ page }) => {
  await page.click('[data-testid=sign-out]');
  await expect(page).toHaveURL('/goodbye');
});
"""
GOOD = BAD.replace("click('[data-testid=sign-out]')", "getByTestId('sign-out').click()")
_TITLE = "Use a locator, which is strict: it fails on several matches"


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
    for api in file.api_calls(*SELECTOR_ACTIONS, "dragAndDrop"):
        if api.on("Page", "Frame") and api.selector:
            method = api.name if api.name in SELECTOR_ACTIONS else "dragTo"
            rest = f".{method}({rewrites.arguments_text(file, api.call.args[1:])})"
            changes = rewrites.through_locator(file, api, rest) if method == api.name else None
            message = (
                "This takes whichever element matches first. "
                f"Go through a locator, which has `{method}` too."
            )
            yield Problem(api.span, message, Fix(_TITLE, changes) if changes else None)

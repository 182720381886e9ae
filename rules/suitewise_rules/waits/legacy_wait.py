from collections.abc import Iterator

from suitewise.api import (
    WARNING,
    ApiCall,
    Change,
    Fix,
    Problem,
    SuiteFile,
    is_result_unused,
    nodes,
    rewrites,
    rule,
)

BAD = """
test('opens the editor', async ({ page }) => {
  await page.waitForSelector('[data-testid=editor]');
  await expect(page).toHaveTitle('Editor');
});
"""
GOOD = """
test('opens the editor', async ({ page }) => {
  await expect(page.getByTestId('editor')).toBeVisible();
  await expect(page).toHaveTitle('Editor');
});
"""


@rule(id="WAIT-101", title="Outdated wait", severity=WARNING, fix="offer", bad=BAD, good=GOOD)
def legacy_wait(file: SuiteFile) -> Iterator[Problem]:
    """`waitForNavigation` misses a navigation that has already begun, and `waitForSelector` hands
    back one element that the page may replace. `waitForURL` and locators have neither fault.
    """
    for api in file.api_calls("waitForSelector"):
        message = "Use `await expect(locator).toBeVisible()` or `locator.waitFor()`."
        yield Problem(api.span, f"`waitForSelector` is outdated. {message}", _wait_for(file, api))
    for api in file.api_calls("waitForNavigation"):
        message = "`waitForNavigation` races the navigation. Use `waitForURL`."
        yield Problem(api.span, message, _wait_for_url(file, api))


def _wait_for(file: SuiteFile, api: ApiCall) -> Fix | None:
    if not api.on("Page", "Frame") or not is_result_unused(file, api.call):
        return None
    # `first()` keeps the old meaning: any one match will do.
    changes = rewrites.through_locator(
        file, api, f".first().waitFor({rewrites.arguments_text(file, api.call.args[1:])})"
    )
    return Fix("Wait on a locator", changes) if changes else None


def _wait_for_url(file: SuiteFile, api: ApiCall) -> Fix | None:
    options, span = api.call.arg(0), api.span
    url = options.get("url") if isinstance(options, nodes.ObjectLiteral) else None
    if url is None or not isinstance(options, nodes.ObjectLiteral) or span.start == api.call.start:
        return None
    # `waitForURL` gives no response.
    if not is_result_unused(file, api.call) or any(
        type(each) is nodes.Spread for each in options.items
    ):
        return None
    rest = rewrites.arguments_text(file, [item for item in options.items if item is not url])
    arguments = rewrites.text_of(file, url.value) + (f", {{ {rest} }}" if rest else "")
    return Fix(
        "Use waitForURL, which returns at once if the URL already matches",
        (Change(*span, f"waitForURL({arguments})"),),
    )

from collections.abc import Iterator

from suitewise.model.api_calls import ApiCall, method_span
from suitewise.model.file import SuiteFile
from suitewise.rule import WARNING, Change, Fix, Problem, rule
from suitewise.syntax.nodes import ObjectLiteral
from suitewise_rules.rewrites import arguments_text, text_of, through_locator, whole_statement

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
        yield Problem(
            method_span(api.call), f"`waitForSelector` is outdated. {message}", _wait_for(file, api)
        )
    for api in file.api_calls("waitForNavigation"):
        message = "`waitForNavigation` races the navigation. Use `waitForURL`."
        yield Problem(method_span(api.call), message, _wait_for_url(file, api))


def _wait_for(file: SuiteFile, api: ApiCall) -> Fix | None:
    if not api.on("Page", "Frame") or whole_statement(api.call) is None:
        return None
    # `first()` keeps the old meaning: any one match will do.
    changes = through_locator(
        file, api, f".first().waitFor({arguments_text(file, api.call.args[1:])})"
    )
    return Fix("Wait on a locator", changes) if changes else None


def _wait_for_url(file: SuiteFile, api: ApiCall) -> Fix | None:
    options, span = api.call.arg(0), method_span(api.call)
    url = options.get("url") if isinstance(options, ObjectLiteral) else None
    if url is None or not isinstance(options, ObjectLiteral) or span.start == api.call.start:
        return None
    rest = arguments_text(file, [item for item in options.items if item is not url])
    arguments = text_of(file, url.value) + (f", {{ {rest} }}" if rest else "")
    return Fix("Use waitForURL", (Change(*span, f"waitForURL({arguments})"),))

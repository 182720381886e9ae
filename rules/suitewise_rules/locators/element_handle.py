from collections.abc import Iterator

from suitewise.api import (
    ERROR,
    LOCATOR_METHODS,
    ApiCall,
    Change,
    Fix,
    Problem,
    Span,
    SuiteFile,
    declared_as,
    nodes,
    rewrites,
    rule,
)

BAD = """
test('dismisses the notice', async ({ page }) => {
  const close = await page.$('[data-testid=close]');
  await close.click();
  await expect(page.getByRole('alert')).toBeHidden();
});
"""
GOOD = BAD.replace("await page.$('[data-testid=close]')", "page.getByTestId('close')")
_INSTEAD = {
    "$": "a locator",
    "$$": "a locator, with `toHaveCount` or `all()`",
    "$eval": "a web-first assertion or `locator.evaluate`",
    "$$eval": "a web-first assertion or `locator.evaluateAll`",
}


@rule(
    id="LOC-004",
    title="page.$ / page.$$ element handles",
    severity=ERROR,
    qaiq=ERROR,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def element_handle(file: SuiteFile) -> Iterator[Problem]:
    """`$` and its kin take the page as it is at that instant: they do not wait for the element,
    and what they return goes stale when the page renders again. A locator looks afresh each time.
    """
    for api in file.api_calls(*_INSTEAD):
        if api.on("Page", "Frame"):
            message = f"`{api.name}` does not wait for the element. Use {_INSTEAD[api.name]}."
            changes = _changes(file, api)
            span = api.span
            if len(api.call.args) > 1:
                span = Span(span.start, api.call.args[0].end)
            yield Problem(span, message, Fix("Use a locator", changes) if changes else None)


def _changes(file: SuiteFile, api: ApiCall) -> tuple[Change, ...] | None:
    rest = rewrites.arguments_text(file, api.call.args[1:])
    if api.name == "$eval":
        return rewrites.through_locator(file, api, f".first().evaluate({rest})")
    if api.name == "$$eval":
        return rewrites.through_locator(file, api, f".evaluateAll({rest})")
    waited = api.call.parent
    if rest or not isinstance(waited, nodes.Await):
        return None
    if api.name == "$$":
        return rewrites.through_locator(file, api, ".all()")
    changes = rewrites.through_locator(file, api, ".first()")
    if changes is None or not _is_only_acted_on(waited):
        return None
    return Change(waited.start, file.script.outer_span(api.call).start, ""), *changes


def _is_only_acted_on(handle: nodes.Node) -> bool:
    """A handle that is tested for null cannot become a locator, which is never null."""
    stored = declared_as(handle)
    return all(
        isinstance(use.parent, nodes.Member) and use.parent.name in LOCATOR_METHODS
        for use in (stored.reads if stored else (handle,))
    )

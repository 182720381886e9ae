from collections.abc import Iterator

from suitewise.api import WARNING, Problem, Span, SuiteFile, idle_waits, rewrites, rule

BAD = """
test('builds the report', async ({ page }) => {
  await page.waitForFunction(async () => (await fetch('/report')).ok);
  await expect(page.getByRole('link')).toHaveText('Download');
});
"""
GOOD = """
test('builds the report', async ({ page }) => {
  await expect.poll(() => page.evaluate(async () => (await fetch('/report')).ok)).toBe(true);
  await expect(page.getByRole('link')).toHaveText('Download');
});
"""
MESSAGE = (
    "This predicate returns a promise, which counts as true, so it is asked only once. "
    "Use `expect.poll` around `evaluate`."
)


@rule(
    id="WAIT-108",
    title="Async waitForFunction predicate",
    severity=WARNING,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def async_predicate(file: SuiteFile) -> Iterator[Problem]:
    """A page's `waitForFunction` takes a promise for a true answer. It asks an async predicate once
    and goes on, even if the answer turns out false.

    A predicate that loops by itself, returns nothing or only `true`, or awaits a promise such as
    `document.fonts.ready` is left alone. So is a locator's `waitForFunction`, which does ask again.
    """
    for api in file.api_calls("waitForFunction"):
        if predicate := idle_waits.promising_predicate(file, api, api.call.arg(0)):
            yield Problem(
                Span(api.span.start, api.call.callee.end),
                MESSAGE,
                rewrites.asking_again(file, api),
                file.cause(predicate, "The predicate is written here."),
                identity=file.identity(api.call),
            )
    for step in idle_waits.promises_for_helpers(file):
        yield Problem(
            Span(step.span.start, step.origin.callee.end),
            MESSAGE,
            causes=file.pointer(step.site, "It goes to `waitForFunction` here."),
            identity=file.identity(step.origin),
        )

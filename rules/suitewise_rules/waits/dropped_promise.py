from collections.abc import Iterator

from suitewise.api import (
    ERROR,
    EVENT_WAITS,
    WARNING,
    Drop,
    Fix,
    Problem,
    Span,
    SuiteFile,
    method_span,
    nodes,
    rewrites,
    rule,
)

BAD = """
test('searches the catalogue', async ({ page }) => {
  page.getByRole('searchbox').fill('atlas');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article')).toHaveCount(3);
});
"""
GOOD = BAD.replace("  page.getByRole('searchbox')", "  await page.getByRole('searchbox')")


@rule(id="WAIT-102", title="Dropped promise", severity=ERROR, fix="safe", bad=BAD, good=GOOD)
def dropped_promise(file: SuiteFile) -> Iterator[Problem]:
    """A step that is not awaited runs alongside the next ones, so they happen in any order, and
    its failure is blamed on another line or lost when the test ends.

    This covers Playwright's calls, `test.step`, page-object methods, helpers and async `forEach`
    callbacks. A promise that is returned, combined, awaited later, given a rejection handler or
    marked with `void` is left alone. Only a bare action is fixed by `--fix`: awaiting an event
    before its trigger would hang. An async helper that awaits nothing, and the answer to a route or
    dialog, cannot be overtaken, so they get a warning only.
    """
    for drop in file.dropped_promises:
        if drop.is_assertion or drop.is_deliberate:
            continue
        call, span, excuse = drop.call, method_span(drop.call), _why_mild(file, drop)
        if any(isinstance(arg, nodes.Function) for arg in call.args):
            span = Span(span.start, call.callee.end)
        fix = None
        if drop.how != "callback" and rewrites.can_await(drop.at):
            fix = Fix("Add await", rewrites.awaiting(drop.at), safe=drop.is_safe_to_await)
        message = f"`{call.name}` returns a promise{_fault(drop, excuse)}"
        causes = file.cause(file.definition(call), "It returns a promise.")
        yield Problem(span, message, fix, causes, max_severity=WARNING if excuse else ERROR)
    for call in file.async_for_each:
        span = Span(method_span(call).start, call.callee.end)
        message = "`forEach` does not wait for an async callback. Use `for…of` with `await`."
        yield Problem(span, message, identity=file.identity(call.callee))


def _fault(drop: Drop, excuse: str) -> str:
    advice = rewrites.await_advice(drop.at)
    if drop.how == "stored":
        return ", and the variable that holds it is never awaited."
    if drop.how == "callback":
        return " that nothing waits for. Use `for…of` with `await`, or `await Promise.all`."
    if drop.how == "condition":
        return f", which is always truthy, so this condition never changes. {advice}"
    if drop.call.name in EVENT_WAITS:
        return " that nothing waits for. Keep it, and await it after the action that it waits on."
    return f" that nothing waits for, {excuse or 'so the test runs ahead of it'}. {advice}"


def _why_mild(file: SuiteFile, drop: Drop) -> str:
    helper, api = file.helper(drop.call), file.api(drop.call)
    if drop.how != "statement":
        return ""
    if helper and not (helper.awaits or helper.results):
        return "though it has nothing to wait for yet"
    return "so an error from it would go astray" if api and api.on("Route", "Dialog") else ""

from collections.abc import Iterator

from suitewise.api import (
    ERROR,
    EVENT_WAITS,
    WARNING,
    Drop,
    Problem,
    Span,
    SuiteFile,
    async_iterations,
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

    This covers Playwright's calls, `test.step`, page-object methods, helpers, and the async
    callbacks of `forEach`, `map`, `filter`, `every` and their kin. A promise that is returned,
    combined, awaited later, given a rejection handler or marked with `void` is left alone, as is a
    poller that catches its errors and settles a `new Promise` around it. An async helper that
    awaits nothing, the answer to a route or dialog, and a `use` that ends its fixture cannot be
    overtaken, so they get a warning only. So does a call of Node's `fs/promises`, and one in a
    function that is not async, where neither the file nor the call has anything of Playwright's.

    `--fix` awaits a bare action only where the rest of its test just looks at the page: a later
    step may be what lets it finish. A wait for an event is awaited after the action.
    """
    for drop in file.dropped_promises:
        if drop.is_assertion or drop.is_deliberate:
            continue
        call, span, excuse = drop.call, method_span(drop.call), _why_mild(file, drop)
        if any(isinstance(arg, nodes.Function) for arg in call.args):
            span = Span(span.start, call.callee.end)
        fix = rewrites.await_fix(file, drop)
        message = f"`{call.name}` returns a promise{_fault(file, drop, excuse)}"
        causes = file.cause(file.definition(call), "It returns a promise.")
        yield Problem(span, message, fix, causes, max_severity=WARNING if excuse else ERROR)
    for drop in async_iterations(file):
        call = drop.call
        span = Span(method_span(call).start, call.callee.end)
        fix = rewrites.await_fix(file, drop) if drop.at is not call else None
        yield Problem(span, _iteration_fault(drop), fix, identity=file.identity(call.callee))


def _iteration_fault(drop: Drop) -> str:
    name = drop.call.name
    if drop.at is not drop.call:
        return f"Nothing waits for the promises of this `{name}`. {rewrites.await_advice(drop.at)}"
    if drop.how == "condition":
        return (
            f"`{name}` takes the promise of an async callback for true, whatever it gives. "
            "Use `for…of` with `await`."
        )
    other = "" if name == "forEach" else ", or `await Promise.all`"
    return f"`{name}` does not wait for an async callback. Use `for…of` with `await`{other}."


def _fault(file: SuiteFile, drop: Drop, excuse: str) -> str:
    advice = rewrites.await_advice(drop.at)
    if drop.settles_a_promise:
        advice = "Hand its error to the promise's `reject`, with `.catch`."
    elif wait := file.event_wait_after(drop):
        advice = f"Start `{wait}` first, then await this, and then the wait."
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
    if drop.is_file_access:
        return "so the test may run ahead of the disk"
    if drop.how != "statement":
        return ""
    if helper and not (helper.awaits or helper.results):
        return "though it has nothing to wait for yet"
    caller = drop.call.function
    if caller and not (caller.is_async or file.tests or file.api_calls()):
        # As in a simulated device, which sends a message from a handler and needs no answer.
        operations = (step.operation for step in file.steps_of(drop.call))
        if not any(each.api or each.asserts for each in operations):
            return "so an error from it would go astray"
    if drop.ends_a_fixture:
        return "though no teardown follows it yet"
    is_waited_for = drop.settles_a_promise or (api and api.on("Route", "Dialog"))
    return "so an error from it would go astray" if is_waited_for else ""

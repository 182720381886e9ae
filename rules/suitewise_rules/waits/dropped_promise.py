from collections.abc import Iterator

from suitewise.model.api_calls import ACTIONS, NAVIGATIONS, method_span
from suitewise.model.file import SuiteFile
from suitewise.model.promises import Drop
from suitewise.model.summary import Site
from suitewise.resolve.values import Closure, Promise
from suitewise.rule import ERROR, WARNING, Problem, Remedy, rule
from suitewise.source import Span
from suitewise.syntax.flow import statement_after
from suitewise.syntax.nodes import Call, Function, Statement
from suitewise.syntax.scopes import written_as
from suitewise_rules.rewrites import awaiting, can_await

BAD = """
test('searches the catalogue', async ({ page }) => {
  page.getByRole('searchbox').fill('atlas');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article')).toHaveCount(3);
});
"""
GOOD = BAD.replace("  page.getByRole('searchbox')", "  await page.getByRole('searchbox')")
_ADVICE = {
    "statement": "nothing waits for it, so the next line races it. Add `await`.",
    "stored": "the variable that holds it is never awaited.",
    "condition": "a promise is always truthy, so this condition never changes. Add `await`.",
    "callback": "nothing waits for it here. Use `for…of` with `await`, or `await Promise.all`.",
}
# Nobody could wait for what these callbacks start, with or without `await`.
_LISTENING = ("on", "once", "addListener", "route", "routeWebSocket", "setTimeout", "setInterval")


@rule(id="WAIT-102", title="Dropped promise", severity=ERROR, fix="safe", bad=BAD, good=GOOD)
def dropped_promise(file: SuiteFile) -> Iterator[Problem]:
    """A step that is not awaited runs alongside the next ones, so they happen in any order, and
    its failure is blamed on another line or lost when the test ends.

    This covers Playwright's calls, `test.step`, page-object methods, helpers and async `forEach`
    callbacks. A promise that is returned, combined, awaited later, given a rejection handler or
    marked with `void` is left alone. Only a bare action is fixed by `--fix`: awaiting an event
    before its trigger would hang.
    """
    for drop in file.dropped_promises:
        call, callee = drop.call, file.callee(drop.call)
        if drop.is_assertion or _is_deliberate(file, drop):
            continue
        span = method_span(call)
        if any(isinstance(arg, Function) for arg in call.args):
            span = Span(span.start, call.callee.end)
        problem = Problem(
            span, f"`{call.name}` returns a promise, and {_ADVICE[drop.how]}", _remedy(file, drop)
        )
        if isinstance(callee, Closure):
            causes = file.cause(Site(callee.node, callee.context.module), "It returns a promise.")
            is_harmless = drop.how != "condition" and not (
                callee.node.awaits or callee.node.results
            )
            problem = problem._replace(causes=causes, at_most=WARNING if is_harmless else ERROR)
        elif (api := file.api(call)) and api.on("Route", "Dialog"):
            # The page is held until it is answered, so nothing overtakes this.
            problem = problem._replace(at_most=WARNING)
        yield problem
    yield from _async_for_each(file)


def _is_deliberate(file: SuiteFile, drop: Drop) -> bool:
    call, function = drop.call, drop.call.function
    if drop.how == "condition":
        return False
    if function is None:
        # A script's `main()`.
        return file.api(call) is None or drop.at is not call
    if isinstance(call.callee, Function):
        return True
    api = file.api(call)
    if api and api.on("Route", "Dialog") and not function.is_async:
        return True
    listened = isinstance(function.parent, Call) and function.parent.name in _LISTENING
    return listened and not function.is_async


def _remedy(file: SuiteFile, drop: Drop) -> Remedy | None:
    if drop.how == "callback" or not can_await(drop.at):
        return None
    api, following = file.api(drop.call), statement_after(drop.at)
    is_action = api is not None and (api.name in ACTIONS or api.name in NAVIGATIONS)
    is_bare = drop.at is drop.call and isinstance(drop.call.parent, Statement)
    # The action may have been left running so that the next line catches its event.
    catches_event = following is not None and any(
        call.name in ("waitForEvent", "waitForResponse", "waitForRequest", "waitForNavigation")
        for call in file.calls_within(following)
    )
    return Remedy("Add await", awaiting(drop.at), safe=is_action and is_bare and not catches_event)


def _async_for_each(file: SuiteFile) -> Iterator[Problem]:
    for call in file.script.calls_by_name.get("forEach", ()):
        callback = written_as(call.args[0]) if call.args else None
        if not isinstance(callback, Function) or not callback.is_async or call.receiver is None:
            continue
        waits = callback.awaits or any(type(file.value(r)) is Promise for r in callback.results)
        if waits and not isinstance(file.callee(call), Closure) and not file.in_browser(call):
            span = Span(method_span(call).start, call.callee.end)
            message = "`forEach` does not wait for an async callback. Use `for…of` with `await`."
            yield Problem(span, message, identity=file.identity(call.callee))

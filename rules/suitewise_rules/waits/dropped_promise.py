from collections.abc import Iterator

from suitewise.model.api_calls import ACTIONS, NAVIGATIONS, method_span
from suitewise.model.file import SuiteFile
from suitewise.model.promises import Drop
from suitewise.model.summary import Site
from suitewise.resolve.values import Closure, Promise
from suitewise.rule import ERROR, WARNING, Fix, Problem, rule
from suitewise.source import Span
from suitewise.syntax.flow import statement_after
from suitewise.syntax.nodes import Call, Function, Statement
from suitewise.syntax.scopes import unaliased
from suitewise_rules.rewrites import await_advice, awaiting, can_await

BAD = """
test('searches the catalogue', async ({ page }) => {
  page.getByRole('searchbox').fill('atlas');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article')).toHaveCount(3);
});
"""
GOOD = BAD.replace("  page.getByRole('searchbox')", "  await page.getByRole('searchbox')")
_EVENT_WAITS = ("waitForEvent", "waitForResponse", "waitForRequest", "waitForNavigation")
# Nobody could wait for what these callbacks start, with or without `await`.
_LISTENING = ("on", "once", "addListener", "route", "routeWebSocket", "setTimeout", "setInterval")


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
        call, callee = drop.call, file.callee(drop.call)
        if drop.is_assertion or _is_deliberate(file, drop):
            continue
        span = method_span(call)
        if any(isinstance(arg, Function) for arg in call.args):
            span = Span(span.start, call.callee.end)
        excuse = _why_mild(file, drop)
        message = f"`{call.name}` returns a promise{_fault(drop, excuse)}"
        problem = Problem(
            span, message, _fix(file, drop), max_severity=WARNING if excuse else ERROR
        )
        if isinstance(callee, Closure):
            site = Site(callee.node, callee.context.module)
            problem = problem._replace(causes=file.cause(site, "It returns a promise."))
        yield problem
    yield from _async_for_each(file)


def _fault(drop: Drop, excuse: str) -> str:
    if drop.how == "stored":
        return ", and the variable that holds it is never awaited."
    if drop.how == "callback":
        return " that nothing waits for. Use `for…of` with `await`, or `await Promise.all`."
    if drop.how == "condition":
        return f", which is always truthy, so this condition never changes. {await_advice(drop.at)}"
    if drop.call.name in _EVENT_WAITS:
        return " that nothing waits for. Keep it, and await it after the action that it waits on."
    return (
        f" that nothing waits for, {excuse or 'so the test runs ahead of it'}. "
        f"{await_advice(drop.at)}"
    )


def _why_mild(file: SuiteFile, drop: Drop) -> str:
    callee, api = file.callee(drop.call), file.api(drop.call)
    if drop.how != "statement":
        return ""
    if isinstance(callee, Closure) and not (callee.node.awaits or callee.node.results):
        return "though it has nothing to wait for yet"
    return "so an error from it would go astray" if api and api.on("Route", "Dialog") else ""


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


def _fix(file: SuiteFile, drop: Drop) -> Fix | None:
    if drop.how == "callback" or not can_await(drop.at):
        return None
    api, following = file.api(drop.call), statement_after(drop.at)
    is_action = api is not None and (api.name in ACTIONS or api.name in NAVIGATIONS)
    is_bare = drop.at is drop.call and isinstance(drop.call.parent, Statement)
    # The action may have been left running so that the next line catches its event, or because
    # it opens a dialog, and so cannot end until that is answered.
    catches_event = following is not None and any(
        call.name in _EVENT_WAITS for call in file.calls_within(following)
    )
    expects_dialog = any(
        wait.call.function is drop.call.function
        and wait.call.args
        and file.constant(wait.call.args[0]) == "dialog"
        for wait in file.api_calls("waitForEvent", "on", "once")
    )
    is_safe = is_action and is_bare and not (catches_event or expects_dialog)
    return Fix("Add await", awaiting(drop.at), safe=is_safe)


def _async_for_each(file: SuiteFile) -> Iterator[Problem]:
    for call in file.script.calls_by_name.get("forEach", ()):
        callback = unaliased(call.args[0]) if call.args else None
        if not isinstance(callback, Function) or not callback.is_async or call.receiver is None:
            continue
        waits = callback.awaits or any(type(file.value(r)) is Promise for r in callback.results)
        if waits and not isinstance(file.callee(call), Closure) and not file.in_browser(call):
            span = Span(method_span(call).start, call.callee.end)
            message = "`forEach` does not wait for an async callback. Use `for…of` with `await`."
            yield Problem(span, message, identity=file.identity(call.callee))

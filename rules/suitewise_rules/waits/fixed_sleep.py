from collections.abc import Iterator

from suitewise.model.api_calls import method_span
from suitewise.model.file import SuiteFile
from suitewise.model.sleeps import Sleep, wrapper_of
from suitewise.rule import ERROR, Problem, rule
from suitewise.syntax.flow import enclosing_loop, steps_outward
from suitewise.syntax.nodes import Await, Call, Function, Member, Name, Node, Return
from suitewise.syntax.scopes import declared_as, unaliased, uses_of

BAD = """
test('saves the draft', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  await page.waitForTimeout(2000);
  await expect(page.getByRole('status')).toHaveText('Saved');
});
"""
GOOD = """
test('saves the draft', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toHaveText('Saved');
});
"""
ADVICE = "Wait for what should happen instead, with `await expect(locator)…` or `waitForResponse`."
_ROUTING = ("route", "routeWebSocket", "onMessage", "exposeFunction", "exposeBinding")
_ANSWERS = ("fulfill", "continue", "fallback", "abort", "writeHead", "end")


@rule(id="WAIT-001", title="Hardcoded wait", severity=ERROR, qaiq=ERROR, bad=BAD, good=GOOD)
def fixed_sleep(file: SuiteFile) -> Iterator[Problem]:
    """A fixed sleep is too short on a slow day, so the test flakes, and too long on every other.

    `waitForTimeout`, an awaited timer and `timers/promises` all count. A wrapper such as
    `sleep(ms)` is reported at each call. Time budgets, fake clocks, a deadline in `Promise.race`,
    a growing back-off and latency simulated in a route handler are left alone.
    """
    for sleep in file.sleeps:
        call = sleep.call
        if _is_up_to_callers(file, call) or not _holds_up_the_test(file, sleep):
            continue
        if sleep.wrapper is None:
            yield Problem(method_span(call), f"This sleeps for a fixed time. {ADVICE}")
        else:
            causes = file.cause(sleep.wrapper.sleep, "It sleeps here.")
            message = f"`{call.name}` sleeps for a fixed time. {ADVICE}"
            yield Problem(method_span(call), message, causes=causes)


def _is_up_to_callers(file: SuiteFile, call: Call) -> bool:
    function = call.function
    if function is None or isinstance(function.parent, Call):
        return False
    wrapper = wrapper_of(file.resolver, function, file.module)
    if wrapper is None or wrapper.sleep.node is not call:
        return False
    return wrapper.is_pure or not (wrapper.parameter.value or wrapper.parameter.path)


def _holds_up_the_test(file: SuiteFile, sleep: Sleep) -> bool:
    call, function = sleep.call, sleep.call.function
    if _is_deadline(call) or (function and any(_serves_requests(f) for f in function.outward())):
        return False
    if sleep.duration is not None and _backs_off(call, sleep.duration):
        return False
    if file.in_browser(call):
        sender = file.browser_functions.get(function) if function else None
        return bool(function and sender and sender.name == "evaluate" and len(function.calls) == 1)
    return file.api(call) is not None or _is_waited_for(call)


def _backs_off(call: Call, duration: Node) -> bool:
    """A wait that grows with each round of a loop is no fixed one. The loop is WAIT-005's."""
    loop = enclosing_loop(call)
    return (
        loop is not None
        and loop.subject is None
        and any(
            loop.contains(write.target)
            for node in unaliased(duration).walk()
            if isinstance(node, Name) and node.binding
            for write in node.binding.writes
        )
    )


def _is_waited_for(call: Call) -> bool:
    if stored := declared_as(call):
        return any(isinstance(read.parent, Await) for read in stored.reads)
    if call.function is not None and call.function.body is call:
        return True
    return any(isinstance(parent, (Await, Return)) for _, parent in steps_outward(call))


def _is_deadline(call: Call) -> bool:
    places: list[Node] = [call]
    for child, _ in steps_outward(call):
        if stored := declared_as(child):
            places += stored.reads
    if call.function is not None and not isinstance(call.function.parent, Call):
        callers = [use for use in uses_of(call.function) if use is not call.function]
        if callers and all(map(_races, callers)):
            return True
    return any(map(_races, places))


def _races(node: Node) -> bool:
    return any(
        isinstance(parent, Call) and parent.name in ("race", "any") for parent in node.ancestors()
    )


def _serves_requests(function: Function) -> bool:
    if isinstance(function.parent, Call) and function.parent.name in _ROUTING:
        return True
    return any(
        isinstance(read.parent, Member)
        and read.parent.name in _ANSWERS
        and isinstance(read.parent.parent, Call)
        for bindings in function.params
        for binding in bindings
        if not binding.path
        for read in binding.reads
    )

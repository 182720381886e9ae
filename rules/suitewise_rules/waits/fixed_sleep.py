from collections.abc import Iterator
from functools import partial

from suitewise.api import (
    ERROR,
    WARNING,
    Problem,
    SuiteFile,
    lines_lacking_a_reason,
    method_span,
    rewrites,
    rule,
)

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
SLEEPS = (
    "sleeps for a fixed time."
    " Wait for what should happen instead, with `await expect(locator)…` or `waitForResponse`."
)
POLLS = "sleeps between the rounds of a polling loop. Let `expect.poll` or `toPass` do the polling."
TIMED = (
    "lets a fixed time pass, and a busy machine gets less done in it."
    " Could `page.clock` move the time, or `expect.poll` wait for the change?"
)
NOTHING = (
    "waits a fixed time to show that nothing happens, and a busy machine may not have got that far."
    " Could the test wait for something that comes later?"
)
ADD_A_REASON = "To keep it, adding a reason to its `eslint-disable` comment is enough: `-- <why>`."


@rule(
    id="WAIT-001",
    title="Hardcoded wait",
    severity=ERROR,
    qaiq=ERROR,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def fixed_sleep(file: SuiteFile) -> Iterator[Problem]:
    """A fixed sleep is too short on a slow day, so the test flakes, and too long on every other.

    `waitForTimeout`, an awaited timer and `timers/promises` all count. A wrapper such as
    `sleep(ms)` is reported at each call. Time budgets, fake clocks, a deadline in `Promise.race`,
    a growing back-off and latency simulated in a route handler are left alone.

    The interval of a polling loop is only a warning, since the loop does wait for something. So is
    a sleep that times something: between a start and a stop, or two takes of the same reading.
    So is one before a check that a listener or a route has recorded nothing.
    """
    sleeps = file.fixed_sleeps
    unreasoned = lines_lacking_a_reason(file, "WAIT-001") if sleeps else []
    for sleep in sleeps:
        call, wrapper, milliseconds, polls, is_timed, awaits_nothing = sleep
        span = method_span(call)
        fault = POLLS if polls else TIMED if is_timed else NOTHING if awaits_nothing else SLEEPS
        message = f"{f'`{call.name}`' if wrapper else 'This'} {fault}"
        if any(file.source.line_of(span.start) in lines for lines in unreasoned):
            message += f" {ADD_A_REASON}"
        yield Problem(
            span,
            message,
            partial(rewrites.without_sleep, file, sleep),
            causes=file.cause(wrapper.sleep, "It sleeps here.") if wrapper else (),
            identity=file.identity(span)._replace(milliseconds=milliseconds),
            milder=ERROR if fault is SLEEPS else WARNING,
        )

from collections.abc import Iterator

from suitewise.api import (
    WARNING,
    Fix,
    Problem,
    Span,
    Step,
    SuiteFile,
    late_listeners,
    rewrites,
    rule,
)

BAD = """
test('exports the ledger', async ({ page }) => {
  await page.getByRole('button', { name: 'Export' }).click();
  const download = await page.waitForEvent('download');
  expect(download.suggestedFilename()).toBe('ledger.csv');
});
"""
GOOD = """
test('exports the ledger', async ({ page }) => {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export' }).click();
  expect((await download).suggestedFilename()).toBe('ledger.csv');
});
"""


@rule(
    id="WAIT-104",
    title="Wait started after its trigger",
    severity=WARNING,
    heuristic=True,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def late_wait(file: SuiteFile) -> Iterator[Problem]:
    """A response, download or popup can arrive before the action that causes it has returned. A
    wait that starts afterwards has then missed it, and times out. A dialog with no listener is
    dismissed at once.
    """
    for action, wait in late_listeners.late_waits(file):
        message = (
            f"This wait starts after `{action.origin.name}` has finished, and can miss the event. "
            "Start it before the action and await it afterwards."
        )
        yield _problem(file, action, wait, message, rewrites.waiting_first(file, action, wait))
    for action, listener in late_listeners.late_dialog_listeners(file):
        message = (
            f"Playwright has already dismissed any dialog that `{action.origin.name}` opened. "
            "Add this listener before the action."
        )
        fix = rewrites.listening_first(file, action, listener)
        yield _problem(file, action, listener, message, fix)


def _problem(file: SuiteFile, action: Step, late: Step, message: str, fix: Fix | None) -> Problem:
    call = late.origin
    causes = (
        *file.cause(action.site, "It ends with this action."),
        *file.cause(late.site, "It starts to listen here."),
    )
    span = Span(late.span.start, call.callee.end)
    return Problem(span, message, fix, causes, identity=file.identity(call))

from collections.abc import Iterator

from suitewise.api import WARNING, Problem, Span, SuiteFile, flow, rule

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
_EVENTS = ("download", "popup", "page", "filechooser", "request", "response", "requestfinished")


@rule(
    id="WAIT-104",
    title="Wait started after its trigger",
    severity=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def late_wait(file: SuiteFile) -> Iterator[Problem]:
    """A response, download or popup can arrive before the action that causes it has returned. A
    wait that starts afterwards has then missed it, and times out.
    """
    for wait in file.api_calls("waitForResponse", "waitForRequest", "waitForEvent"):
        call, event = wait.call, wait.call.arg(0)
        if wait.name == "waitForEvent" and not (event and file.constant(event) in _EVENTS):
            continue
        if (trigger := flow.awaited_just_before(call)) and (action := file.last_action(trigger)):
            message = (
                f"This wait starts after `{trigger.name}` has finished, and can miss the event. "
                "Start it before the action and await it afterwards."
            )
            span = Span(wait.span.start, call.callee.end)
            causes = file.cause(action.site, "It ends with this action.")
            yield Problem(span, message, causes=causes, identity=file.identity(call))

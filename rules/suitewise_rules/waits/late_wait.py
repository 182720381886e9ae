from collections.abc import Iterator

from suitewise.model.api_calls import method_span
from suitewise.model.file import SuiteFile
from suitewise.model.last_action import final_action
from suitewise.rule import WARNING, Problem, rule
from suitewise.source import Span
from suitewise.syntax.flow import awaited_call, statement_of, statements_before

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
        call = wait.call
        if wait.name == "waitForEvent" and not (
            call.args and file.constant(call.args[0]) in _EVENTS
        ):
            continue
        if awaited_call(statement_of(call)) is not call:
            continue
        action = awaited_call(next(statements_before(call), None))
        site = final_action(file.resolver, action, file.module.root) if action else None
        if action and site:
            message = (
                f"This wait starts after `{action.name}` has finished, and can miss the event. "
                "Start it before the action and await it afterwards."
            )
            span = Span(method_span(call).start, call.callee.end)
            causes = file.cause(site, "It ends with this action.")
            yield Problem(span, message, causes=causes, identity=file.identity(call))

from collections.abc import Iterator

from suitewise.api import INFO, Problem, SuiteFile, early_checks_of_recordings, rule

BAD = """
test('reports the sale', async ({ page }) => {
  const sent = [];
  page.on('request', (request) => sent.push(request.url()));
  await page.getByRole('button', { name: 'Buy' }).click();
  expect(sent).toContain('https://shop.example/sales');
});
"""
GOOD = BAD.replace("expect(sent)", "await expect.poll(() => sent)")


@rule(
    id="ASR-110",
    title="Recorded events checked before they can have come",
    severity=INFO,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def early_recording_check(file: SuiteFile) -> Iterator[Problem]:
    """An action returns before the requests, downloads and popups that it starts. A check of what
    a listener has recorded by then fails on a slow page, or misses what should not have happened.

    Variables and fields that a `route` handler or a listener fills count, also when a helper
    returns them. Dialogs, console messages and page errors are left alone, as is anything that
    waits between the action and the check. A click does wait for a page load that it starts,
    which the test's code does not show, so this is only an info.
    """
    for listener, action, check in early_checks_of_recordings(file):
        message = (
            f"This checks what a listener has recorded as soon as `{action.origin.name}` returns. "
            "Use `expect.poll` for an event that should come; for one that should not, first wait "
            "for the action's outcome."
        )
        causes = (
            *file.pointer(listener.site, "This records."),
            *file.cause(action.site, "Nothing waits after this action."),
            *file.cause(check.site, "This checks once."),
        )
        yield Problem(check.span, message, causes=causes)

from collections.abc import Iterator

from suitewise.api import WARNING, Fix, Kind, Problem, Step, SuiteFile, evidence, method_span, rule

BAD = """
test('keeps the note', async ({ page }) => {
  await page.getByRole('button', { name: 'Save' }).click();
  await page.reload();
  await expect(page.getByRole('listitem')).toHaveText('Milk');
});
"""
GOOD = BAD.replace(
    "  await page.reload",
    "  await expect(page.getByRole('status')).toHaveText('Saved');\n  await page.reload",
)
DOES = {"reload": "Reloads", "close": "Closes the page", "fill": "Types", "click": "Clicks"}
KINDS = {
    Kind.NAVIGATION: "Leaves the page",
    Kind.READ: "Reads the page",
    Kind.ASSERTION: "Checks",
    Kind.REQUEST: "Asks the server",
}


@rule(
    id="RUN-101",
    title="Fails when the application is slower",
    severity=WARNING,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def race(file: SuiteFile) -> Iterator[Problem]:
    """This test passes only while the application is faster than it is, so it flakes on a busy day.

    `suitewise probe` held its requests back and slowed its browser. The test failed each time,
    and got further once it was made to wait before this step. The finding lapses when the test's
    steps change. The offered fix waits for the response; probe the test again after it.
    """
    for test, step, call, request, changes in evidence.races(file):
        state = f"while {request} is still under way" if request else "before the page is ready"
        message = (
            f"{_does(step)} {state}, so the test fails when the application is slower. "
            "Wait for the outcome first."
        )
        fix = Fix(f"Wait for {request} first", changes) if changes else None
        span = test.head if call is test.call else method_span(call)
        yield Problem(span, message, fix, file.cause(step.site, "This step does not wait."))


def _does(step: Step) -> str:
    return DOES.get(step.call.name) or KINDS.get(step.kind) or f"Calls `{step.call.name}`"

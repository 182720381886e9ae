from collections.abc import Iterator

from suitewise.api import WARNING, Change, Fix, Problem, SuiteFile, idle_waits, rule

BAD = """
test('draws the chart', async ({ page }) => {
  await page.waitForFunction(() => 'chart' in window, { timeout: 5000 });
  await expect(page.getByRole('img')).toBeVisible();
});
"""
GOOD = BAD.replace("window, ", "window, undefined, ")
MESSAGE = (
    "These options go to the predicate as its argument, and have no effect. "
    "Put `undefined` before them."
)


@rule(
    id="WAIT-107",
    title="waitForFunction options in the argument's place",
    severity=WARNING,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def misplaced_options(file: SuiteFile) -> Iterator[Problem]:
    """`waitForFunction` takes the predicate's argument second and its options third. Options in
    second place are ignored, so the wait runs under another time limit than the one written.

    A predicate that takes the argument is left alone.
    """
    for api in file.api_calls("waitForFunction"):
        if idle_waits.has_misplaced_options(file, api):
            options = file.script.outer_span(api.call.args[1])
            change = Change(options.start, options.start, "undefined, ")
            fix = Fix("Pass them as options, so that they take effect", (change,))
            yield Problem(options, MESSAGE, fix)
    for step in idle_waits.misplaced_by_helpers(file):
        message = (
            f"`{step.origin.name}` hands these options to the predicate as its argument, "
            "so they have no effect. Put `undefined` before them there."
        )
        yield Problem(step.span, message, causes=file.pointer(step.site, "They end up here."))

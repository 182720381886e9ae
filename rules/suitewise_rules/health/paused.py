from collections.abc import Iterator

from suitewise.api import ERROR, Fix, Problem, SuiteFile, rewrites, rule

BAD = """
test('shows the map', async ({ page }) => {
  await page.pause();
  await expect(page.getByRole('img')).toBeVisible();
});
"""
GOOD = BAD.replace("  await page.pause();\n", "")


@rule(id="HLT-104", title="Leftover page.pause()", severity=ERROR, fix="safe", bad=BAD, good=GOOD)
def paused(file: SuiteFile) -> Iterator[Problem]:
    """`pause()` opens the inspector and waits for a person, so a headed run hangs there."""
    for api in file.api_calls("pause"):
        if api.on("Page"):
            statement = rewrites.whole_statement(api.call)
            # Only where finding the page does nothing else that would be lost.
            is_alone = len(file.calls_within(api.call)) == 1
            change = rewrites.removal(file, statement) if statement and is_alone else None
            fix = (
                Fix("Remove the pause", (change,), safe=True, ends_debugging=True)
                if change
                else None
            )
            yield Problem(api.span, "`pause()` is left over from debugging. Remove it.", fix)

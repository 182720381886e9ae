from collections.abc import Iterator

from suitewise.api import ERROR, WARNING, Fix, Problem, SuiteFile, rewrites, rule, wordlists

BAD = """
test('shows the map', async ({ page }) => {
  await page.pause();
  await expect(page.getByRole('img')).toBeVisible();
});
"""
GOOD = BAD.replace("  await page.pause();\n", "")
WRAPPED = "A headed run hangs in any test that calls this helper. Is it still needed?"


@rule(id="HLT-104", title="Leftover page.pause()", severity=ERROR, fix="safe", bad=BAD, good=GOOD)
def paused(file: SuiteFile) -> Iterator[Problem]:
    """`pause()` opens the inspector and waits for a person, so a headed run hangs there.

    A helper that is named for pausing, and does nothing else, is there on purpose: it gets a
    warning and no fix.
    """
    for api in file.api_calls("pause"):
        if not api.on("Page"):
            continue
        holder = api.call.function
        if holder and len(holder.calls) == 1 and wordlists.PAUSING.among(holder.name):
            yield Problem(api.span, WRAPPED, max_severity=WARNING)
            continue
        statement = rewrites.whole_statement(api.call)
        # Only where finding the page does nothing else that would be lost.
        is_alone = len(file.calls_within(api.call)) == 1
        change = rewrites.removal(file, statement) if statement and is_alone else None
        fix = Fix("Remove the pause", (change,), safe=True, ends_debugging=True) if change else None
        yield Problem(api.span, "`pause()` is left over from debugging. Remove it.", fix)

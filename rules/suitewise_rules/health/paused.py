from collections.abc import Iterator

from suitewise.model.api_calls import method_span
from suitewise.model.file import SuiteFile
from suitewise.rule import ERROR, Fix, Problem, rule
from suitewise_rules.rewrites import removal, whole_statement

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
            statement = whole_statement(api.call)
            # Only where finding the page does nothing else that would be lost.
            is_alone = len(file.calls_within(api.call)) == 1
            change = removal(file, statement) if statement and is_alone else None
            fix = Fix("Remove the pause", (change,), safe=True) if change else None
            yield Problem(
                method_span(api.call), "`pause()` is left over from debugging. Remove it.", fix
            )

from collections.abc import Iterator

from suitewise.api import ERROR, WARNING, Fix, Problem, SuiteFile, pauses, rewrites, rule

BAD = """
test('shows the map', async ({ page }) => {
  await page.pause();
  await expect(page.getByRole('img')).toBeVisible();
});
"""
GOOD = BAD.replace("  await page.pause();\n", "")
ON_PURPOSE = "A headed run hangs whenever it gets here. Is this pause still needed?"
BY_HAND = "This seems to wait for a person, and a headless run does not. Can the step be automated?"


@rule(id="HLT-104", title="Leftover page.pause()", severity=ERROR, fix="safe", bad=BAD, good=GOOD)
def paused(file: SuiteFile) -> Iterator[Problem]:
    """`pause()` opens the inspector and waits for a person, so a headed run hangs there.

    One that is there on purpose gets a warning and no fix: behind a flag, as all that a helper for
    pausing does, or for a step by hand. A session that is saved afterwards shows such a step, as
    do words like "manually" or "captcha" beside the pause or in its test's title.
    """
    for api in file.api_calls("pause"):
        if not api.on("Page"):
            continue
        is_by_hand = pauses.waits_for_a_person(file, api.call)
        if is_by_hand or pauses.is_switched_on(file, api.call):
            yield Problem(api.span, BY_HAND if is_by_hand else ON_PURPOSE, max_severity=WARNING)
            continue
        statement = rewrites.whole_statement(api.call)
        # Only where finding the page does nothing else that would be lost.
        is_alone = len(file.calls_within(api.call)) == 1
        change = rewrites.removal(file, statement) if statement and is_alone else None
        fix = Fix("Remove the pause", (change,), safe=True, ends_debugging=True) if change else None
        yield Problem(api.span, "`pause()` is left over from debugging. Remove it.", fix)

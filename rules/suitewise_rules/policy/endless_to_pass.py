from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, method_span, rule

BAD = """
test('pays by card', async ({ page }) => {
  await expect(async () => {
    await page.reload();
    await expect(page.getByRole('status')).toHaveText('Paid');
  }).toPass();
});
"""
GOOD = BAD.replace("toPass()", "toPass({ timeout: 20_000 })")


@rule(id="POL-108", title="toPass with no time limit", severity=WARNING, bad=BAD, good=GOOD)
def endless_to_pass(file: SuiteFile) -> Iterator[Problem]:
    """`toPass` has no time limit of its own, so a check that never holds uses up the whole test's.

    It is silent where the Playwright config sets `expect.toPass.timeout`.
    """
    for each in file.assertions:
        if each.call and each.matcher == "toPass":
            given = [file.literals(options, "timeout") for options in each.call.args[:1]]
            if not any(one.found or one.unknown for one in given) and not _has_default(file):
                yield Problem(method_span(each.call), "`toPass` has no `timeout`. Give it one.")


def _has_default(file: SuiteFile) -> bool:
    return any(each.options.given("expect", "toPass", "timeout").found for each in file.configs)

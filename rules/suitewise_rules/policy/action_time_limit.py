from collections.abc import Collection, Iterator

from suitewise.api import ACTIONS, WARNING, Kind, Option, Problem, SuiteFile, rule, time_limits

BAD = """
test('pays by card', async ({ page }) => {
  await page.getByRole('button', { name: 'Pay' }).click({ timeout: 9000 });
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = BAD.replace("{ timeout: 9000 }", "")


@rule(
    id="POL-107",
    title="Time limit on an action",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={
        "allow": Option(
            "names",
            "Actions that may have one, such as `setInputFiles`.",
            (),
            tuple(sorted(ACTIONS)),
        )
    },
)
def action_time_limit(file: SuiteFile, allow: Collection[str]) -> Iterator[Problem]:
    """A limit of its own hides what an action is waiting for, and escapes the config's
    `actionTimeout`.
    """
    for limit in file.shared(time_limits):
        api = file.api(limit.call)
        if api and api.kind is Kind.ACTION and api.name not in allow:
            advice = "Assert what it waits for first, or set `actionTimeout`."
            yield Problem(limit.given, f"`{api.name}` has its own time limit. {advice}")

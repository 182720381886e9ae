from collections.abc import Iterator

from suitewise.api import WARNING, Option, Problem, SuiteFile, rule, time_limits

BAD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('status')).toHaveText('Paid', { timeout: 120_000 });
});
"""
GOOD = BAD.replace("120_000", "15_000")


@rule(
    id="POL-105",
    title="Time limit that is too long",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={
        "max_ms": Option("limit", "The longest limit of one wait, action or assertion.", 30_000),
        "max_test_ms": Option("limit", "The longest limit of a test, a hook or a step.", 120_000),
    },
)
def long_time_limit(
    file: SuiteFile, max_ms: int | None, max_test_ms: int | None
) -> Iterator[Problem]:
    """A long time limit hides a slow application, and makes every real failure take as long.

    The number is worked out through constants, imports and arithmetic. Zero means no limit at all,
    so it counts as too long.
    """
    for limit in file.shared(time_limits):
        most, length = max_test_ms if limit.of_test else max_ms, limit.milliseconds
        # What a helper makes of zero is its own affair.
        is_endless = length == 0 and not file.helper(limit.call)
        if most is not None and length is not None and (length > most or is_endless):
            what = f"This allows {length:,.0f} ms" if length else "Zero allows any time"
            yield Problem(limit.given, f"{what}. Allow at most {most:,} ms.")

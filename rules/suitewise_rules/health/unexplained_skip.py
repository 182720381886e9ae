from collections.abc import Iterator

from suitewise.api import WARNING, Option, Problem, SuiteFile, TextPattern, nodes, rule, skips_in

BAD = """
test.skip('prints the label', async ({ page }) => {
  await expect(page.getByRole('img')).toBeVisible();
});
"""
GOOD = "\n// The printer stub lost its driver; see SHOP-412." + BAD
MESSAGE = (
    "This is skipped with no reason. Say why, or link a ticket, in a comment or an annotation."
)


@rule(
    id="HLT-102",
    title="Skip with no reason",
    severity=WARNING,
    bad=BAD,
    good=GOOD,
    options={"pattern": Option("pattern", "What the reason or its ticket must match.")},
)
def unexplained_skip(file: SuiteFile, pattern: TextPattern | None) -> Iterator[Problem]:
    """Nobody can tell when a test that was skipped without a word may run again, so it stays off
    for good while it still looks like coverage.

    A description, an annotation or a ticket is a reason. So is a comment beside the skip, if it has
    15 characters and 3 different words. `test.step.skip` counts as a skip.
    """
    for skip in skips_in(file):
        call = skip.call
        is_step = isinstance(call.receiver, nodes.Member) and call.receiver.name == "step"
        span = call.callee if is_step or file.declarations.of_call(call) else call
        if not skip.is_explained:
            yield Problem(span, MESSAGE)
        elif pattern and not (pattern.matches(skip.reason) or pattern.matches(skip.ticket)):
            yield Problem(span, f"The reason for this skip must match `{pattern.source}`.")

from collections.abc import Iterator

from suitewise.api import ERROR, Problem, SuiteFile, flow, nodes, rule

BAD = """
test('shows the avatar', async ({ page }) => {
  await expect(page.getByRole('img')).toBeVisible;
});
"""
GOOD = BAD.replace("toBeVisible;", "toBeVisible();")


@rule(id="ASR-102", title="Expect with no matcher", severity=ERROR, bad=BAD, good=GOOD)
def missing_matcher(file: SuiteFile) -> Iterator[Problem]:
    """`expect(value)` only prepares a check. Until a matcher is called on it nothing is compared,
    and the line passes for any value.
    """
    for assertion in file.assertions:
        if assertion.call is not None:
            continue
        whole = assertion.whole
        holder = flow.holder_of(whole)
        is_callback = (
            isinstance(holder, nodes.Function)
            and isinstance(holder.parent, nodes.Call)
            and holder.parent.name in ("forEach", "step")
        )
        if not isinstance(holder, nodes.Statement) and not is_callback:
            continue
        if assertion.matcher.startswith("to"):
            message = f"`{assertion.matcher}` is never called, so this checks nothing. Add `()`."
        else:
            message = (
                "This `expect` has no matcher, so it checks nothing. Add one, such as `toBe(…)`."
            )
        yield Problem(whole, message)

from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.rule import ERROR, Problem, rule
from suitewise.syntax.flow import holder_of
from suitewise.syntax.nodes import Call, Function, Member, Statement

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
        while isinstance(whole.parent, Member) and whole.parent.object is whole:
            whole = whole.parent
        holder = holder_of(whole)
        is_callback = (
            isinstance(holder, Function)
            and isinstance(holder.parent, Call)
            and holder.parent.name in ("forEach", "step")
        )
        if not isinstance(holder, Statement) and not is_callback:
            continue
        if assertion.matcher.startswith("to") and whole is assertion.whole:
            message = f"`{assertion.matcher}` is never called, so this checks nothing. Add `()`."
        else:
            message = (
                "This `expect` has no matcher, so it checks nothing. Add one, such as `toBe(…)`."
            )
        yield Problem(whole, message)

from collections.abc import Iterator

from suitewise.api import (
    ERROR,
    STATE_READS,
    Change,
    Fix,
    Problem,
    SuiteFile,
    method_span,
    nodes,
    rewrites,
    rule,
)

BAD = """
test('warns of a low balance', async ({ page }) => {
  await expect(page).toHaveTitle('Account');
  await page.getByRole('alert').isVisible();
});
"""
GOOD = BAD.replace(
    "page.getByRole('alert').isVisible()", "expect(page.getByRole('alert')).toBeVisible()"
)


@rule(id="ASR-107", title="Discarded state read", severity=ERROR, fix="offer", bad=BAD, good=GOOD)
def discarded_state(file: SuiteFile) -> Iterator[Problem]:
    """`isVisible()` and its kin return true or false, and do not throw on false. When the answer is
    thrown away the line looks like a check but passes either way.
    """
    for statement in file.module.contents.statements:
        if isinstance(statement, nodes.Await) and (
            read := file.read_at(statement.value, STATE_READS)
        ):
            call, matcher = read.call, f"{rewrites.STATE_MATCHERS[read.api.name]}()"
            message = (
                f"The answer of `{call.name}()` is thrown away, so this checks nothing. "
                f"Use `await expect(locator).{matcher}`."
            )
            fix = None
            if (
                read.is_direct
                and file.has_expect(call)
                and (locator := rewrites.locator_text(file, read.api))
            ):
                fix = Fix(
                    f"Use {matcher}",
                    (Change(call.start, call.end, f"expect({locator}).{matcher}"),),
                )
            yield Problem(
                method_span(call), message, fix, file.cause(read.site, "It only returns the state.")
            )

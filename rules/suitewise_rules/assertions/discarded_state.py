from collections.abc import Iterator

from suitewise.api import (
    ERROR,
    STATE_READS,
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
            call, matcher = read.call, rewrites.STATE_MATCHERS[read.api.name]
            message = (
                f"The answer of `{call.name}()` is thrown away, so this checks nothing. "
                f"Use `await expect(locator).{matcher}()`."
            )
            changes = rewrites.asserting(file, read, matcher)
            title = (
                f"Use {matcher}, which fails the test unless it is so within the `expect` timeout"
            )
            fix = Fix(title, changes) if changes else None
            yield Problem(
                method_span(call), message, fix, file.cause(read.site, "It only returns the state.")
            )

from collections.abc import Iterator

from suitewise.model.api_calls import STATE_READS, method_span
from suitewise.model.file import SuiteFile
from suitewise.model.reads import Read, read_by
from suitewise.resolve.values import ExpectApi
from suitewise.rule import ERROR, Change, Fix, Problem, rule
from suitewise.syntax.nodes import Await
from suitewise_rules.rewrites import STATE_MATCHERS, locator_text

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
        read = read_by(file, statement.value, STATE_READS) if isinstance(statement, Await) else None
        if read is not None:
            matcher = STATE_MATCHERS[read.api.name]
            message = (
                f"The answer of `{read.call.name}()` is thrown away, so this checks nothing. "
                f"Use `await expect(locator).{matcher}()`."
            )
            causes = file.cause(read.site, "It only returns the state.")
            yield Problem(method_span(read.call), message, _fix(file, read, matcher), causes)


def _fix(file: SuiteFile, read: Read, matcher: str) -> Fix | None:
    scope = read.call.function.scope if read.call.function else file.module.contents.scope
    expect = scope.find("expect")
    locator = locator_text(file, read.api) if read.is_direct else None
    if locator is None or expect is None or not isinstance(file.value(expect.node), ExpectApi):
        return None
    change = Change(read.call.start, read.call.end, f"expect({locator}).{matcher}()")
    return Fix(f"Use {matcher}()", (change,))

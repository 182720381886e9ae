from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.resolve.api_table import PLAIN_MATCHERS
from suitewise.resolve.values import Expectation, Promise, TestApi
from suitewise.rule import INFO, Change, Fix, Problem, rule
from suitewise.source import Span
from suitewise.syntax.flow import statement_of
from suitewise.syntax.nodes import Await, Call
from suitewise_rules.rewrites import continues_previous_line

BAD = """
test('shows the total', async ({ page }) => {
  const total = await page.getByTestId('total');
  await expect(total).toHaveText('42.00');
});
"""
GOOD = BAD.replace("= await ", "= ")
_KEYWORD = pattern(rb"await\s*")


@rule(id="WAIT-105", title="Needless await", severity=INFO, fix="safe", bad=BAD, good=GOOD)
def needless_await(file: SuiteFile) -> Iterator[Problem]:
    """Awaiting a synchronous call waits for nothing, but reads as if the element or the value had
    been waited for.
    """
    for node in file.module.contents.awaits:
        call = node.value if isinstance(node, Await) else None
        if not isinstance(call, Call) or not _is_synchronous(file, call):
            continue
        keyword = _KEYWORD.match(file.source.data, node.start)
        if keyword is None:
            continue
        is_risky = statement_of(node).start == node.start and continues_previous_line(
            file, keyword.end()
        )
        is_risky = is_risky or file.source.data[keyword.end() : keyword.end() + 1] == b"/"
        fix = Fix("Remove await", (Change(node.start, keyword.end(), ""),), safe=True)
        yield Problem(
            Span(node.start, node.start + len("await")),
            f"`{call.name}` is synchronous, so this waits for nothing. Remove `await`.",
            None if is_risky else fix,
            identity=file.identity(node),
        )


def _is_synchronous(file: SuiteFile, call: Call) -> bool:
    if api := file.api(call):
        # With its `behavior` option, `removeAllListeners` returns a promise.
        return type(api.result) is not Promise and api.name != "removeAllListeners"
    callee = file.callee(call)
    if isinstance(callee, Expectation):
        return not callee.deferred and callee.matcher in PLAIN_MATCHERS
    return isinstance(callee, TestApi) and callee.path in (("info",), ("setTimeout",), ("slow",))

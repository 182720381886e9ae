from collections.abc import Iterator

from suitewise.api import (
    ASYNC_METHODS,
    INFO,
    Change,
    Fix,
    Problem,
    Span,
    SuiteFile,
    nodes,
    rewrites,
    rule,
)

BAD = """
test('shows the total', async ({ page }) => {
  const total = await page.getByTestId('total');
  await expect(total).toHaveText('42.00');
});
"""
GOOD = BAD.replace("= await ", "= ")


@rule(id="WAIT-105", title="Needless await", severity=INFO, fix="safe", bad=BAD, good=GOOD)
def needless_await(file: SuiteFile) -> Iterator[Problem]:
    """Awaiting a synchronous call waits for nothing, but reads as if the element or the value had
    been waited for.
    """
    for node in file.module.contents.awaits:
        call = node.value if isinstance(node, nodes.Await) else None
        if isinstance(call, nodes.Call) and file.is_synchronous(call):
            change = rewrites.without_await(file, node)
            yield Problem(
                Span(node.start, node.start + len("await")),
                f"`{call.name}` is synchronous, so this waits for nothing. Remove `await`.",
                _fix(call, change) if change else None,
                identity=file.identity(node),
            )


def _fix(call: nodes.Call, change: Change) -> Fix:
    # A caller in another file may hand over a `Response` where this one has an `APIResponse`.
    if call.name in ASYNC_METHODS:
        return Fix(f"Remove await, which another type's `{call.name}` would need", (change,))
    return Fix("Remove await", (change,), safe=True)

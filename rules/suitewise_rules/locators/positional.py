from collections.abc import Iterator

from suitewise.api import ERROR, WARNING, Option, Problem, SuiteFile, declared_as, nodes, rule

BAD = """
test('opens an invoice', async ({ page }) => {
  await page.getByRole('row').nth(3).click();
  await expect(page.getByRole('heading')).toHaveText('Invoice 1042');
});
"""
GOOD = BAD.replace(".nth(3)", ".filter({ hasText: '1042' })")
MESSAGE = "This picks an element by its position. Pick it by its content, with `filter` or a name."


@rule(
    id="LOC-002",
    title="Positional selector",
    severity=WARNING,
    qaiq=ERROR,
    bad=BAD,
    good=GOOD,
    options={"first_and_last": Option("flag", "Report `first()` and `last()` too.", False)},
)
def positional(file: SuiteFile, first_and_last: bool) -> Iterator[Problem]:
    """A fixed position points at something else as soon as an item is added or the order changes,
    and the test then acts on the wrong element without noticing.

    A computed index, `first()` and `last()` are left alone.
    """
    for api in file.api_calls("nth"):
        if _is_literal(api.call.arg(0)):
            yield Problem(api.span, MESSAGE)
    for api in file.api_calls("first", "last") if first_and_last else ():
        yield Problem(api.span, MESSAGE)
    for selector in file.selectors:
        if selector.has_position:
            yield Problem(selector.argument, MESSAGE, causes=selector.causes)
    for api in file.api_calls("all"):
        if isinstance(found := api.call.parent, nodes.Await):
            stored = declared_as(found)
            for use in stored.reads if stored and not stored.writes else (found,):
                if isinstance(use.parent, nodes.Member) and _is_literal(use.parent.index):
                    yield Problem(use.parent, MESSAGE)


def _is_literal(node: nodes.Node | None) -> bool:
    return isinstance(node.value if isinstance(node, nodes.Unary) else node, nodes.Number)

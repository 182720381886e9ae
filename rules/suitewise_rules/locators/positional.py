import re
from collections.abc import Iterator

from suitewise.model.api_calls import method_span
from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.rule import ERROR, WARNING, Problem, rule
from suitewise.syntax.nodes import Await, Member, Node, Number, Unary
from suitewise.syntax.scopes import declared_as
from suitewise_rules.locators.selectors import Selector, selectors

BAD = """
test('opens an invoice', async ({ page }) => {
  await page.getByRole('row').nth(3).click();
  await expect(page.getByRole('heading')).toHaveText('Invoice 1042');
});
"""
GOOD = BAD.replace(".nth(3)", ".filter({ hasText: '1042' })")
MESSAGE = "This picks an element by its position. Pick it by its content, with `filter` or a name."
_NTH = pattern(r":nth-(?:last-)?(?:child|of-type)\(\s*\d+\s*\)|:nth-match\(.*,\s*\d+\s*\)")


@rule(id="LOC-002", title="Positional selector", severity=WARNING, qaiq=ERROR, bad=BAD, good=GOOD)
def positional(file: SuiteFile) -> Iterator[Problem]:
    """A fixed position points at something else as soon as an item is added or the order changes,
    and the test then acts on the wrong element without noticing.

    A computed index, `first()` and `last()` are left alone.
    """
    for api in file.api_calls("nth"):
        if _is_literal(api.call.arg(0)):
            yield Problem(method_span(api.call), MESSAGE)
    for selector in selectors(file):
        if _has_position(selector):
            yield Problem(selector.argument, MESSAGE, causes=selector.causes)
    for api in file.api_calls("all"):
        if isinstance(found := api.call.parent, Await):
            stored = declared_as(found)
            for use in stored.reads if stored and not stored.writes else (found,):
                if isinstance(use.parent, Member) and _is_literal(use.parent.index):
                    yield Problem(use.parent, MESSAGE)


def _is_literal(node: Node | None) -> bool:
    return isinstance(node.value if isinstance(node, Unary) else node, Number)


def _has_position(selector: Selector) -> bool:
    return any(
        (engine == "nth" and body.lstrip("-").isdigit())
        or (engine == "css" and _NTH.search(body))
        or (engine == "xpath" and re.search(r"\[\d+\]", body))
        for engine, body in selector.steps
    )

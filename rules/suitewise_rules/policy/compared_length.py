from collections.abc import Iterator

from suitewise.api import EQUALITY_MATCHERS, WARNING, Problem, SuiteFile, method_span, nodes, rule

BAD = """
test('pays by card', async ({ page }) => {
  const orders = await (await page.request.get('/api/orders')).json();
  expect(orders.length).toBe(1);
});
"""
GOOD = BAD.replace("orders.length).toBe(", "orders).toHaveLength(")


@rule(id="POL-128", title="Length compared as a number", severity=WARNING, bad=BAD, good=GOOD)
def compared_length(file: SuiteFile) -> Iterator[Problem]:
    """When `toHaveLength` fails it shows the list, and not just two numbers that differ."""
    for each in file.assertions:
        is_length = isinstance(each.subject, nodes.Member) and each.subject.name == "length"
        if is_length and each.call and each.matcher in EQUALITY_MATCHERS:
            yield Problem(method_span(each.call), "This compares a length. Use `toHaveLength`.")

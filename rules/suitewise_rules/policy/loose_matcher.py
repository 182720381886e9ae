from collections.abc import Iterator

from suitewise.api import (
    EQUALITY_MATCHERS,
    WARNING,
    Assertion,
    Problem,
    SuiteFile,
    method_span,
    nodes,
    rule,
)

BAD = """
test('pays by card', async ({ page }) => {
  const response = await page.request.post('/api/pay');
  expect(response.status()).toEqual(201);
});
"""
GOOD = BAD.replace("toEqual", "toBe")

_OWN_MATCHERS = {"null": "toBeNull", "undefined": "toBeUndefined", "NaN": "toBeNaN"}
_OPPOSITES = {"toBeDefined": "toBeUndefined", "toBeUndefined": "toBeDefined"}


@rule(id="POL-127", title="Deep equality on a plain value", severity=WARNING, bad=BAD, good=GOOD)
def loose_matcher(file: SuiteFile) -> Iterator[Problem]:
    """`toBe` says that a plain value is expected, and `null`, `undefined` and `NaN` have matchers
    of their own.
    """
    for each in file.assertions:
        if each.call and (matcher := _plainer(file, each)):
            yield Problem(method_span(each.call), f"A plainer matcher says this. Use `{matcher}`.")


def _plainer(file: SuiteFile, assertion: Assertion) -> str | None:
    if assertion.matcher not in EQUALITY_MATCHERS or not (expected := assertion.expected):
        return _OPPOSITES.get(assertion.matcher) if assertion.is_negated else None
    if own := _OWN_MATCHERS.get(file.source.slice(expected)):
        return _OPPOSITES.get(own, own) if assertion.is_negated else own
    value = expected.value if isinstance(expected, nodes.Unary) else expected
    is_literal = isinstance(value, (nodes.Text, nodes.Template, nodes.Number))
    is_plain = is_literal or assertion.expected_truth is not None
    return "toBe" if is_plain and assertion.matcher != "toBe" else None

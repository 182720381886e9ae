from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, method_span, nodes, rule

BAD = """
test('pays by card', async ({ page }) => {
  await expect(page.getByRole('dialog')).not.toBeHidden();
});
"""
GOOD = BAD.replace("not.toBeHidden", "toBeVisible")

_OPPOSITES = {"toBeVisible": "toBeHidden", "toBeEnabled": "toBeDisabled"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


@rule(
    id="POL-126", title="Negated matcher that has an opposite", severity=WARNING, bad=BAD, good=GOOD
)
def negated_matcher(file: SuiteFile) -> Iterator[Problem]:
    """`toBeHidden()` is quicker to read than `not.toBeVisible()`, and a suite is easier to search
    when it says each thing in one way.
    """
    for each in file.assertions:
        if each.call is None or each.matcher not in _OPPOSITES:
            continue
        if isinstance(each.switch, nodes.Constant) if each.switch else each.is_negated:
            matcher = _OPPOSITES[each.matcher] if each.is_negated else each.matcher
            yield Problem(method_span(each.call), f"This is roundabout. Write `{matcher}()`.")

from collections.abc import Iterator

from suitewise.api import (
    INFO,
    Fix,
    Primitive,
    Problem,
    SuiteFile,
    nodes,
    primitive_of,
    rewrites,
    rule,
)

BAD = """
test('keeps the filter in the address', async ({ page }) => {
  expect(page.url().includes('colour=red')).toBe(true);
});
"""
GOOD = """
test('keeps the filter in the address', async ({ page }) => {
  await expect(page).toHaveURL(/colour=red/);
});
"""
_MATCHERS = {
    "===": "toBe",
    "!==": "toBe",
    "==": "toEqual",
    "!=": "toEqual",
    ">": "toBeGreaterThan",
    ">=": "toBeGreaterThanOrEqual",
    "<": "toBeLessThan",
    "<=": "toBeLessThanOrEqual",
    "instanceof": "toBeInstanceOf",
    "includes": "toContain",
    "startsWith": "toMatch",
    "endsWith": "toMatch",
}
_ORDERINGS = (">", ">=", "<", "<=")


@rule(
    id="ASR-105",
    title="Comparison collapsed to a boolean",
    severity=INFO,
    fix="offer",
    bad=BAD,
    good=GOOD,
)
def collapsed_comparison(file: SuiteFile) -> Iterator[Problem]:
    """When the comparison happens inside `expect(…)`, a failure says only "expected true, received
    false". A matcher that does the comparing shows both values.

    Strings and dates that are put in order are left alone: those matchers take only numbers.
    """
    for assertion in file.assertions:
        subject, wanted = assertion.subject, assertion.expected_truth
        if wanted is None or not assertion.compares_once:
            continue
        if isinstance(subject, nodes.Binary):
            form, left, right = subject.operator, subject.left, subject.right
        elif isinstance(subject, nodes.Call) and subject.receiver and len(subject.args) == 1:
            if file.helper(subject):
                continue
            form, left, right = subject.name, subject.receiver, subject.args[0]
        else:
            continue
        if form not in _MATCHERS:
            continue
        types = primitive_of(file, left), primitive_of(file, right)
        if form in _ORDERINGS and not {*types} <= {Primitive.NUMBER, None}:
            continue
        matcher = ("" if wanted != form.startswith("!") else "not.") + _MATCHERS[form]
        message = (
            f"A failure here shows only true or false. Use `{matcher}`, which shows both values."
        )
        fix = None
        is_plain = not (isinstance(right, nodes.Spread) or rewrites.is_optional(file, subject))
        if is_plain and _has_the_same_meaning(form, *types):
            call = f"{matcher}({rewrites.text_of(file, right)})"
            changes = rewrites.restated(file, assertion, rewrites.text_of(file, left), call)
            is_exact = _MATCHERS[form] != "toBe" or any(
                _is_no_edge(file, each) for each in (left, right)
            )
            caveat = "" if is_exact else ", for which NaN is NaN and 0 is not -0"
            fix = Fix(f"Use {matcher}{caveat}", changes)
        yield Problem(assertion.whole, message, fix)


def _has_the_same_meaning(form: str, left: Primitive | None, right: Primitive | None) -> bool:
    """An operator converts its operands, where a matcher refuses them."""
    if form in _ORDERINGS:
        return left is right is Primitive.NUMBER
    if form == "includes":
        return left in (Primitive.ARRAY, Primitive.STRINGS) or left is right is Primitive.STRING
    return form in ("===", "!==", "instanceof")


def _is_no_edge(file: SuiteFile, node: nodes.Node) -> bool:
    """Whether it is surely neither zero nor NaN, on which `===` and `toBe` differ."""
    return primitive_of(file, node) not in (Primitive.NUMBER, None) or bool(file.constant(node))

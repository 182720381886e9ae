from collections.abc import Iterator

from suitewise.api import INFO, Fix, Problem, SuiteFile, nodes, rewrites, rule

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
# No matcher means just the same as these.
_INEXACT = ("==", "!=", "startsWith", "endsWith")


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
    """
    for assertion in file.assertions:
        subject, wanted = assertion.subject, assertion.expected_truth
        if wanted is None or not assertion.compares_once:
            continue
        if isinstance(subject, nodes.Binary):
            form, left, right = (
                subject.operator,
                rewrites.text_of(file, subject.left),
                subject.right,
            )
        elif isinstance(subject, nodes.Call) and subject.receiver and len(subject.args) == 1:
            if file.helper(subject):
                continue
            form, left, right = (
                subject.name,
                rewrites.receiver_text(file, subject) or "",
                subject.args[0],
            )
        else:
            continue
        if form in _MATCHERS:
            matcher = ("" if wanted != form.startswith("!") else "not.") + _MATCHERS[form]
            message = (
                "A failure here shows only true or false. "
                f"Use `{matcher}`, which shows both values."
            )
            fix = None
            if left and form not in _INEXACT:
                changes = rewrites.restated(
                    file, assertion, left, f"{matcher}({rewrites.text_of(file, right)})"
                )
                fix = Fix(f"Use {matcher}", changes)
            yield Problem(assertion.whole, message, fix)

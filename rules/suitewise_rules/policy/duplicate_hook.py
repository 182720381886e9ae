from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, nodes, rule

BAD = """
test.beforeEach(async ({ page }) => {
  await page.goto('/checkout');
});

test.beforeEach(async ({ page }) => {
  await page.getByLabel('Card').check();
});
"""
GOOD = """
test.beforeEach(async ({ page }) => {
  await page.goto('/checkout');
  await page.getByLabel('Card').check();
});
"""


@rule(id="POL-120", title="Two hooks of one kind", severity=WARNING, bad=BAD, good=GOOD)
def duplicate_hook(file: SuiteFile) -> Iterator[Problem]:
    """Whoever has found one `beforeEach` does not look for a second."""
    seen: set[tuple[nodes.Function | None, str]] = set()
    for hook in file.hooks:
        if (hook.call.function, hook.kind) in seen:
            yield Problem(hook.head, f"There is a `{hook.kind}` here already. Join the two.")
        seen.add((hook.call.function, hook.kind))

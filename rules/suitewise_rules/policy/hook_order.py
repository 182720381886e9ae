from collections.abc import Iterator

from suitewise.api import HOOKS, WARNING, Problem, SuiteFile, nodes, rule

BAD = """
test.afterEach(async ({ page }) => {
  await page.request.delete('/api/basket');
});

test.beforeEach(async ({ page }) => {
  await page.goto('/checkout');
});
"""
GOOD = """
test.beforeEach(async ({ page }) => {
  await page.goto('/checkout');
});

test.afterEach(async ({ page }) => {
  await page.request.delete('/api/basket');
});
"""


@rule(id="POL-118", title="Hooks out of order", severity=WARNING, bad=BAD, good=GOOD)
def hook_order(file: SuiteFile) -> Iterator[Problem]:
    """Hooks are easiest to follow in the order in which they run: `beforeAll`, `beforeEach`,
    `afterEach`, `afterAll`.
    """
    latest: dict[nodes.Function | None, str] = {}
    for hook in file.hooks:
        earlier = latest.setdefault(hook.call.function, hook.kind)
        if HOOKS.index(hook.kind) < HOOKS.index(earlier):
            yield Problem(hook.head, f"`{hook.kind}` runs before `{earlier}`. Move it above that.")
        else:
            latest[hook.call.function] = hook.kind

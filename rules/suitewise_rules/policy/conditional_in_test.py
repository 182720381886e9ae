from collections.abc import Iterator

from suitewise.api import WARNING, Problem, SuiteFile, nodes, rule, step_calls

BAD = """
test('pays by card', async ({ page }) => {
  if (process.env.COUPON) {
    await page.getByLabel('Coupon').fill('TEN');
  }
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""
GOOD = """
test('pays with a coupon', async ({ page }) => {
  await page.getByLabel('Coupon').fill('TEN');
  await expect(page.getByRole('status')).toHaveText('Paid');
});
"""


@rule(id="POL-111", title="Conditional in a test", severity=WARNING, bad=BAD, good=GOOD)
def conditional_in_test(file: SuiteFile) -> Iterator[Problem]:
    """A test with a branch is two tests, and its report does not say which of them ran.

    `if`, `switch`, `? :` and `&&` count in the body of a test or a step. Defaults with `||` and
    `??`, the arguments of calls and other callbacks are left alone.
    """
    steps = (call.args[1] for call in step_calls(file))
    for body in (*(test.function for test in file.tests), *steps):
        pending = [body.body] if isinstance(body, nodes.Function) else []
        while pending:
            node = pending.pop()
            if node is None or isinstance(node, (nodes.Call, nodes.Function)):
                continue
            if _branches(node):
                head = file.source.first_line(node)
                yield Problem(head, "This test branches. Write a test for each case.")
            pending += node.children()


def _branches(node: nodes.Node) -> bool:
    match node:
        case nodes.Branch() | nodes.Binary(operator="&&") | nodes.Group(kind="switch"):
            return True
    return False

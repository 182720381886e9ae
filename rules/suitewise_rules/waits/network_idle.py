from collections.abc import Iterator

from suitewise.api import NAVIGATIONS, WARNING, Problem, SuiteFile, nodes, rule

BAD = """
test('lists the rates', async ({ page }) => {
  await page.goto('/rates', { waitUntil: 'networkidle' });
  await expect(page.getByRole('row')).toHaveCount(12);
});
"""
GOOD = """
test('lists the rates', async ({ page }) => {
  await page.goto('/rates');
  await expect(page.getByRole('row')).toHaveCount(12);
});
"""
MESSAGE = "`networkidle` guesses that the page is ready. Assert on what the page should show."


@rule(
    id="WAIT-003",
    title="waitForLoadState('networkidle')",
    severity=WARNING,
    qaiq=WARNING,
    bad=BAD,
    good=GOOD,
)
def network_idle(file: SuiteFile) -> Iterator[Problem]:
    """A quiet network says nothing about the page: it may not have rendered yet, and with polling
    or analytics the network is never quiet at all.
    """
    for api in file.api_calls("waitForLoadState"):
        yield from _idle(file, api.call.args[:1])
    for api in file.api_calls(*NAVIGATIONS, "waitForURL", "waitForNavigation", "setContent"):
        yield from _idle(file, api.call.args[-1:], "waitUntil")
    for given in file.inputs:
        if given.name == "waitUntil" and given.call.contains(given.value):
            yield from _idle(file, [given.value])


def _idle(file: SuiteFile, arguments: list[nodes.Node], *keys: str) -> Iterator[Problem]:
    for argument in arguments:
        for literal in file.literals(argument, *keys).found:
            if literal.constant == "networkidle":
                is_inline = literal.module is file.module and argument.contains(literal.node)
                causes = file.cause(literal, "It is set here.")
                yield Problem(literal.node if is_inline else argument, MESSAGE, causes=causes)

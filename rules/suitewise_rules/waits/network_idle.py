from collections.abc import Iterator

from suitewise.model.api_calls import NAVIGATIONS
from suitewise.model.file import SuiteFile
from suitewise.resolve.constants import PossibleLiterals
from suitewise.rule import WARNING, Problem, rule
from suitewise.syntax.nodes import Node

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
        for state in api.call.args[:1]:
            yield from _idle(file, state, file.literals(state))
    for api in file.api_calls(*NAVIGATIONS, "waitForURL", "waitForNavigation", "setContent"):
        for options in api.call.args[-1:]:
            yield from _idle(file, options, file.literals(options, "waitUntil"))
    for given in file.inputs:
        if given.name == "waitUntil" and given.call.contains(given.value):
            yield from _idle(file, given.value, file.literals(given.value))


def _idle(file: SuiteFile, argument: Node, forms: PossibleLiterals) -> Iterator[Problem]:
    for written in forms.found:
        if written.constant == "networkidle":
            is_inline = written.module is file.module and argument.contains(written.node)
            causes = file.cause(written, "It is set here.")
            yield Problem(written.node if is_inline else argument, MESSAGE, causes=causes)

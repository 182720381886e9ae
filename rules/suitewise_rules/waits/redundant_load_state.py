from collections.abc import Iterator

from suitewise.api import (
    INFO,
    NAVIGATIONS,
    ApiCall,
    Fix,
    Problem,
    SuiteFile,
    flow,
    nodes,
    rewrites,
    rule,
)

BAD = """
test('opens the help', async ({ page }) => {
  await page.goto('/help');
  await page.waitForLoadState('domcontentloaded');
  await expect(page).toHaveTitle('Help');
});
"""
GOOD = """
test('opens the help', async ({ page }) => {
  await page.goto('/help');
  await expect(page).toHaveTitle('Help');
});
"""


@rule(
    id="WAIT-004",
    title="Redundant waitForLoadState('domcontentloaded')",
    severity=INFO,
    qaiq=INFO,
    fix="safe",
    bad=BAD,
    good=GOOD,
)
def redundant_load_state(file: SuiteFile) -> Iterator[Problem]:
    """A navigation has already waited for `load`, which comes after `domcontentloaded`, so this
    wait returns at once and only looks like protection.

    It is needed, and left alone, on a popup and after `waitUntil: 'commit'`.
    """
    for wait in file.api_calls("waitForLoadState"):
        statement, state = rewrites.whole_statement(wait.call), wait.call.arg(0)
        if statement is None or state is None or file.constant(state) != "domcontentloaded":
            continue
        navigation = file.api(flow.awaited_call(next(flow.statements_before(statement), None)))
        if (
            flow.statement_of(statement) is statement
            and navigation
            and _has_waited(file, navigation, wait)
        ):
            # Only where finding the page does nothing else that would be lost.
            is_alone = len(file.calls_within(wait.call)) == 1
            change = rewrites.removal(file, statement) if is_alone else None
            fix = Fix("Remove the wait", (change,), safe=True) if change else None
            yield Problem(
                wait.span, f"`{navigation.name}` has already waited for this. Remove the line.", fix
            )


def _has_waited(file: SuiteFile, navigation: ApiCall, wait: ApiCall) -> bool:
    if navigation.name not in (*NAVIGATIONS, "waitForURL", "waitForNavigation"):
        return False
    page = rewrites.receiver_text(file, wait.call)
    if page is None or page != rewrites.receiver_text(file, navigation.call):
        return False
    if any(isinstance(arg, nodes.Spread) for arg in navigation.call.args):
        return False
    options = navigation.call.arg(1 if navigation.name in ("goto", "waitForURL") else 0)
    if options is None:
        return True
    until = file.literals(options, "waitUntil")
    return not until.unknown and all(each.constant not in ("commit", None) for each in until.found)

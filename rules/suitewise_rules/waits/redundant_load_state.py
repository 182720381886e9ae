from collections.abc import Iterator

from suitewise.model.api_calls import NAVIGATIONS, ApiCall, method_span
from suitewise.model.file import SuiteFile
from suitewise.rule import INFO, Fix, Problem, rule
from suitewise.syntax.flow import awaited_call, statement_of, statements_before
from suitewise_rules.rewrites import receiver_text, removal, whole_statement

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
        statement, state = whole_statement(wait.call), wait.call.arg(0)
        if statement is None or state is None or file.constant(state) != "domcontentloaded":
            continue
        if statement_of(statement) is not statement:
            continue
        navigation = file.api(awaited_call(next(statements_before(statement), None)))
        if navigation and _has_waited(file, navigation, wait):
            change = removal(file, statement)
            fix = Fix("Remove the wait", (change,), safe=True) if change else None
            message = f"`{navigation.name}` has already waited for this. Remove the line."
            yield Problem(method_span(wait.call), message, fix)


def _has_waited(file: SuiteFile, navigation: ApiCall, wait: ApiCall) -> bool:
    if navigation.name not in (*NAVIGATIONS, "waitForURL", "waitForNavigation"):
        return False
    page = receiver_text(file, wait.call)
    if page is None or page != receiver_text(file, navigation.call):
        return False
    options = navigation.call.arg(1 if navigation.name in ("goto", "waitForURL") else 0)
    if options is None:
        return True
    until = file.literals(options, "waitUntil")
    return not until.unknown and all(each.constant not in ("commit", None) for each in until.found)

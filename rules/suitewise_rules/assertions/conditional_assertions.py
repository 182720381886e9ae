from collections.abc import Iterator

from suitewise.model.api_calls import ELEMENT_OWNERS, STATE_READS
from suitewise.model.file import SuiteFile
from suitewise.model.reach import Answer
from suitewise.model.reads import read_by
from suitewise.resolve.values import Closure, ExpectApi, Expectation, TestApi
from suitewise.rule import WARNING, Problem, rule
from suitewise.syntax.flow import always_leaves
from suitewise.syntax.nodes import Binary, Block, Branch, Call, Function, Name, Node, Throw
from suitewise.syntax.scopes import unaliased

BAD = """
test('shows the discount', async ({ page }) => {
  const discount = page.getByTestId('discount');
  if (await discount.isVisible()) {
    await expect(discount).toHaveText('10%');
  }
});
"""
GOOD = """
test('shows the discount', async ({ page }) => {
  await expect(page.getByTestId('discount')).toHaveText('10%');
});
"""
MESSAGE = (
    "This runs only if the page is in a certain state, and the test checks nothing otherwise. "
    "Assert that state instead of branching on it."
)
_READS = (
    *STATE_READS,
    "count",
    "textContent",
    "innerText",
    "inputValue",
    "getAttribute",
    "all",
    "$",
    "$$",
    "url",
    "title",
)


@rule(
    id="ASR-104",
    title="Every assertion is conditional",
    severity=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def conditional_assertions(file: SuiteFile) -> Iterator[Problem]:
    """If every check sits behind a condition read from the page, the test passes without checking
    anything just when the page is broken.

    A test in which both branches assert, or whose conditions are on test data, is left alone.
    """
    for test in file.tests:
        body = test.function
        if body is None or file.declarations.is_skipped(test):
            continue
        calls = file.calls_within(body)
        direct = [call for call in calls if isinstance(file.callee(call), ExpectApi)]
        if not all(_is_optional(file, call, body) for call in direct):
            continue
        if not any(_reads_page(file, call) for call in calls):
            continue
        checks = [(call, _asserts(file, call)) for call in calls]
        checks = [(call, answer) for call, answer in checks if answer is not Answer.NO]
        if all(_is_optional(file, call, body) for call, _ in checks):
            yield from (
                Problem(_whole(file, call), MESSAGE)
                for call, answer in checks
                if answer is Answer.YES
            )


def _asserts(file: SuiteFile, call: Call) -> Answer:
    """An assertion counts once, at its `expect`; a callback's calls count for themselves."""
    callee = file.callee(call)
    if isinstance(callee, ExpectApi):
        return Answer.YES if callee.member in ("", "poll") else Answer.NO
    if isinstance(callee, Expectation) or (
        not isinstance(callee, Closure) and any(isinstance(arg, Function) for arg in call.args)
    ):
        return Answer.NO
    return file.reach_of_calls([call]).asserts


def _whole(file: SuiteFile, call: Call) -> Node:
    return next((each.whole for each in file.assertions if each.expect is call), call)


def _is_optional(file: SuiteFile, node: Node, body: Function) -> bool:
    for parent in node.ancestors():
        if parent is body:
            break
        if isinstance(parent, Branch) and node is not parent.test:
            other = parent.otherwise if node is parent.then else parent.then
            if _is_page_condition(file, parent.test) and not _can_fail(file, other):
                return True
        elif isinstance(parent, Binary) and parent.operator == "&&" and node is parent.right:
            if _is_page_condition(file, parent.left):
                return True
        elif isinstance(parent, Block):
            if any(item.end <= node.start and _leaves_early(file, item) for item in parent.items):
                return True
        node = parent
    return False


def _leaves_early(file: SuiteFile, statement: Node) -> bool:
    return (
        isinstance(statement, Branch)
        and always_leaves(statement.then)
        and _is_page_condition(file, statement.test)
        and not _can_fail(file, statement.then)
    )


def _can_fail(file: SuiteFile, branch: Node | None) -> bool:
    if branch is None:
        return False
    calls = file.calls_within(branch)
    if any(isinstance(node, Throw) for node in branch.walk()):
        return True
    if any(
        isinstance(file.callee(call), TestApi) and call.name in ("skip", "fail", "fixme")
        for call in calls
    ):
        return True
    reach = file.reach_of_calls(calls)
    return reach.asserts is not Answer.NO or reach.throws


def _is_page_condition(file: SuiteFile, condition: Node) -> bool:
    parts = [unaliased(node) for node in condition.walk() if isinstance(node, Name)]
    return any(
        _reads_page(file, call)
        for part in (condition, *parts)
        if not isinstance(part, Function)
        for call in file.calls_within(part)
    )


def _reads_page(file: SuiteFile, call: Call) -> bool:
    api = file.api(call)
    return (
        (api.name in _READS and api.on(*ELEMENT_OWNERS))
        if api
        else bool(read_by(file, call, _READS))
    )

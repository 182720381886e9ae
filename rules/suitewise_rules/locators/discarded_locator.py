from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.model.promises import is_combinator
from suitewise.model.summary import Site
from suitewise.resolve.playwright import is_api
from suitewise.resolve.values import Closure, Promise
from suitewise.rule import ERROR, Cause, Problem, rule
from suitewise.syntax.flow import catching_try
from suitewise.syntax.nodes import ArrayLiteral, Await, Call, Member, Node

BAD = """
test('greets the member', async ({ page }) => {
  await page.getByText('Welcome back');
  await expect(page).toHaveURL('/home');
});
"""
GOOD = BAD.replace(
    "page.getByText('Welcome back')", "expect(page.getByText('Welcome back')).toBeVisible()"
)
MESSAGE = (
    "This builds a locator and discards it, so nothing is looked up. "
    "Act on it, or assert with `await expect(locator).toBeVisible()`."
)


@rule(id="LOC-102", title="Discarded locator", severity=ERROR, bad=BAD, good=GOOD)
def discarded_locator(file: SuiteFile) -> Iterator[Problem]:
    """A locator only describes an element. On a line of its own, awaited or not, it looks like a
    check or a wait but never touches the page, and passes when the element is missing.
    """
    for node in _discarded(file):
        callee = file.callee(node) if isinstance(node, Call) else None
        causes: tuple[Cause, ...] = ()
        if isinstance(callee, Closure):
            # A helper that does something else as well may be called for that.
            function = callee.node
            if function.is_async or not function.only_returns:
                continue
            causes = file.cause(Site(function, callee.context.module), "It only builds a locator.")
        elif not isinstance(node, Member):
            api = file.api(node)
            if api is None or type(api.result) is Promise:
                continue
        if is_api(file.value(node), "Locator", "FrameLocator") and not _is_meant_to_throw(node):
            yield Problem(node, MESSAGE, causes=causes)


def _discarded(file: SuiteFile) -> Iterator[Node]:
    for statement in file.module.contents.statements:
        node = statement.value if isinstance(statement, Await) else statement
        yield node
        if isinstance(node, Call) and is_combinator(file, node):
            yield from listed.items if isinstance(listed := node.arg(0), ArrayLiteral) else ()


def _is_meant_to_throw(node: Node) -> bool:
    """Building a locator checks its arguments, which a test of a library may be about."""
    attempt, function = catching_try(node), node.enclosing_function()
    if attempt is not None and not any(isinstance(each, Await) for each in attempt.body.walk()):
        return True
    return (
        function is not None
        and isinstance(function.parent, Call)
        and function.parent.name == "expect"
        and not function.is_async
    )

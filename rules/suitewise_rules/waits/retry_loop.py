from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.rule import WARNING, Problem, rule
from suitewise.source import Span
from suitewise.syntax.flow import enclosing_loop
from suitewise.syntax.nodes import (
    Assign,
    Await,
    Binary,
    Call,
    Jump,
    Loop,
    Member,
    Name,
    Node,
    Return,
    Try,
)
from suitewise.syntax.scopes import unaliased

BAD = """
test('finishes the import', async ({ page }) => {
  for (let attempt = 0; attempt < 10; attempt++) {
    if (await page.getByText('Imported').isVisible()) break;
    await page.reload();
  }
  await expect(page.getByRole('row')).toHaveCount(40);
});
"""
GOOD = """
test('finishes the import', async ({ page }) => {
  await expect(async () => {
    await page.reload();
    await expect(page.getByText('Imported')).toBeVisible({ timeout: 1000 });
  }).toPass();
  await expect(page.getByRole('row')).toHaveCount(40);
});
"""
MESSAGE = "This loop retries by hand. Use a web-first assertion, `expect.poll` or `toPass`."


@rule(
    id="WAIT-005",
    title="Hand-rolled retry loop",
    severity=WARNING,
    qaiq=WARNING,
    heuristic=True,
    bad=BAD,
    good=GOOD,
)
def retry_loop(file: SuiteFile) -> Iterator[Problem]:
    """A loop that repeats until something holds has its own limits and no report of why it gave
    up, and often carries on as if it had succeeded.

    It is recognised by a sleep, a `catch` or an early exit. Loops over data are left alone.
    """
    for loop in file.module.contents.loops:
        if loop.subject is None and _retries(file, loop):
            is_do = loop.test is not None and loop.test.start > loop.body.start
            head = file.source.data[loop.start : loop.body.start].rstrip()
            span = Span(loop.start, loop.start + len(head))
            yield Problem(
                span, MESSAGE, identity=file.identity(loop.test) if is_do and loop.test else None
            )


def _retries(file: SuiteFile, loop: Loop) -> bool:
    nodes = list(loop.walk(into_functions=False))
    calls = [node for node in nodes if isinstance(node, Call)]
    if not any(isinstance(node, Await) for node in nodes) or any(map(file.in_browser, calls[:1])):
        return False
    counter = _counter(loop, nodes)
    if counter and _walks_data(loop, counter, nodes):
        return False
    own = [node for node in nodes if enclosing_loop(node) is loop]
    exits = any(isinstance(n, Return) or (isinstance(n, Jump) and n.is_break) for n in own)
    catches = any(isinstance(node, Try) and node.handler for node in own)
    sleeps = not {sleep.call for sleep in file.sleeps}.isdisjoint(own)
    if sleeps or catches:
        return exits or counter is None
    collects = any(call.name in ("push", "concat", "read", "next") for call in calls)
    return exits and not collects


def _counter(loop: Loop, nodes: list[Node]) -> Name | None:
    """The variable of a loop whose only condition is a count."""
    test = loop.test
    if not isinstance(test, Binary) or test.operator not in ("<", "<=", ">", ">="):
        return None
    stepped = {
        node.target.binding
        for node in nodes
        if isinstance(node, Assign)
        and isinstance(node.target, Name)
        and node.operator in ("++", "--", "+=", "-=")
    }
    return test.left if isinstance(test.left, Name) and test.left.binding in stepped else None


def _walks_data(loop: Loop, counter: Name, nodes: list[Node]) -> bool:
    written = [node for part in (loop.setup, loop.test) if part for node in part.walk()]
    bounds = [node for each in written for node in unaliased(each).walk(into_functions=False)]
    if any(isinstance(node, Member) and node.name in ("length", "count") for node in bounds):
        return True
    return any(
        isinstance(node, Name)
        and node.binding is counter.binding
        and (
            (isinstance(node.parent, Member) and node.parent.index is node)
            or (isinstance(node.parent, Call) and node.parent.name == "nth")
        )
        for node in nodes
    )

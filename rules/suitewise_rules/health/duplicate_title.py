from collections.abc import Hashable, Iterator

from suitewise.model.declarations import Declaration, Test
from suitewise.model.file import SuiteFile
from suitewise.rule import ERROR, Problem, rule
from suitewise.syntax.flow import always_leaves
from suitewise.syntax.nodes import Binary, Branch, Call, Group, Node, Text
from suitewise.syntax.scopes import unaliased

BAD = """
test('sorts the list', async ({ page }) => {
  await expect(page.getByRole('listitem')).toHaveText(['Ash', 'Birch']);
});

test('sorts the list', async ({ page }) => {
  await expect(page.getByRole('listitem')).toHaveText(['Birch', 'Ash']);
});
"""
GOOD = BAD.replace("list'", "list upward'", 1).replace("list'", "list downward'", 1)
_COMPARED = 20


@rule(id="HLT-105", title="Duplicate test title", severity=ERROR, bad=BAD, good=GOOD)
def duplicate_title(file: SuiteFile) -> Iterator[Problem]:
    """Playwright refuses to run a file in which two tests have the same full title.

    Tests in branches that exclude each other are left alone.
    """
    seen: dict[Hashable, list[Test]] = {}
    for test in file.tests:
        if test.title_node is None or not isinstance(_title(test), str):
            continue
        earlier = seen.setdefault(
            tuple(map(_title, (*test.describes, test))) + _helpers(file, test), []
        )
        clash = next((other for other in earlier[:_COMPARED] if _both_run(other, test)), None)
        if clash is not None:
            line = file.source.line_of(clash.call.start)
            yield Problem(
                test.title_node, f"The test on line {line} has this title too. Say how they differ."
            )
        earlier.append(test)


def _title(declaration: Declaration) -> Hashable:
    """A title that is computed equals no other."""
    node = unaliased(declaration.title_node) if declaration.title_node else None
    return node.value if isinstance(node, Text) else declaration


def _helpers(file: SuiteFile, test: Test) -> tuple[Hashable, ...]:
    """A function that declares tests may be called under any describe."""
    around = test.call.function.outward() if test.call.function else ()
    return tuple(
        each
        for each in around
        if not (isinstance(each.parent, Call) and file.declarations.of_function(each))
    )


def _both_run(earlier: Test, later: Test) -> bool:
    first, second = _conditions(earlier.call, later.call), _conditions(later.call, earlier.call)
    return not (first and second) and not any(map(always_leaves, first))


def _conditions(node: Node, other: Node) -> list[Node]:
    """The conditional parts that hold `node` but not `other`."""
    parts = []
    for parent in node.ancestors():
        is_switch = isinstance(parent, Group) and parent.kind == "switch"
        if is_switch or isinstance(parent, (Branch, Binary)):
            parts.append(node)
        if parent.contains(other):
            break
        node = parent
    return parts

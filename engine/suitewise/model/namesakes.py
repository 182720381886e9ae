"""Finds the tests of a file that Playwright would collect under one full title."""

from collections.abc import Hashable, Iterable, Iterator

from suitewise.model.declarations import Declaration
from suitewise.model.tests import Test
from suitewise.syntax.flow import always_leaves
from suitewise.syntax.nodes import Binary, Branch, Call, Group, Node, Text
from suitewise.syntax.scopes import unaliased

_COMPARED = 20


def namesakes(tests: Iterable[Test]) -> Iterator[tuple[Test, Test]]:
    """Each test whose title is taken, after the one that took it."""
    seen: dict[Hashable, list[Test]] = {}
    for test in tests:
        if isinstance(_title(test), str):
            earlier = seen.setdefault((*map(_title, (*test.describes, test)), *_helpers(test)), [])
            if clash := next((each for each in earlier[:_COMPARED] if _both_run(each, test)), None):
                yield clash, test
            earlier.append(test)


def _title(declaration: Declaration) -> Hashable:
    """A title that is computed equals no other."""
    node = unaliased(declaration.title_node) if declaration.title_node else None
    return node.value if isinstance(node, Text) else declaration


def _helpers(test: Test) -> tuple[Hashable, ...]:
    """A function that declares tests may be called under any describe."""
    around = test.call.function.outward() if test.call.function else ()
    return tuple(
        each
        for each in around
        if not (isinstance(each.parent, Call) and test.file.declarations.of_function(each))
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

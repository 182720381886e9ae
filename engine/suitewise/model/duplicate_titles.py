"""Finds the tests of a file that Playwright would collect under one full title."""

from collections.abc import Hashable, Iterable, Iterator

from suitewise.model.declarations import Declaration
from suitewise.model.tests import Test
from suitewise.model.titles import known_title
from suitewise.syntax.flow import always_leaves
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Binary,
    Block,
    Branch,
    Call,
    Function,
    Group,
    Jump,
    Loop,
    Node,
    Return,
    Spread,
    Statement,
)

_COMPARED = 20


def duplicate_titles(tests: Iterable[Test]) -> Iterator[tuple[Test, Test]]:
    """Each test whose title is taken, after the one that took it: in a loop, that is itself."""
    seen: dict[Hashable, list[Test]] = {}
    for test in tests:
        if isinstance(_title(test), str):
            titles = filter(None, map(_title, (*test.describes, test)))
            earlier = seen.setdefault((*titles, *_helpers(test), *_wrapping(test)), [])
            if clash := next((each for each in earlier[:_COMPARED] if _both_run(each, test)), None):
                yield clash, test
            elif _is_repeated(test) and not any(_wrapping(test)):
                yield test, test
            earlier.append(test)


def _is_repeated(test: Test) -> bool:
    """Whether a loop declares it more than once, with nothing in its full title that changes."""
    node: Node = test.call
    for parent in node.ancestors():
        declared = test.file.declarations.of_call(parent) if isinstance(parent, Call) else None
        if isinstance(parent, Loop):
            return _has_several(test, parent.subject, parent.body)
        if isinstance(parent, Call) and parent.name in ("forEach", "map"):
            return _has_several(test, parent.receiver, node)
        is_nesting = isinstance(parent, (Block, Statement)) or (
            isinstance(parent, Function) and isinstance(parent.parent, Call)
        )
        if not (isinstance(_title(declared), str) if declared else is_nesting):
            return False
        node = parent
    return False


def _has_several(test: Test, data: Node | None, body: Node) -> bool:
    listed = test.file.literals(data).sole if data else None
    if listed is None or not isinstance(listed.node, ArrayLiteral):
        return False
    leaves = any(isinstance(node, (Jump, Return)) for node in body.walk(into_functions=False))
    return not leaves and sum(not isinstance(item, Spread) for item in listed.node.items) > 1


def _title(declaration: Declaration) -> Hashable:
    """A title that is computed equals no other. A describe without one adds nothing."""
    if declaration.title_node is None:
        return ""
    if declaration.wrapped and not declaration.wrapped.keeps_title:
        return declaration
    known = known_title(declaration.file, declaration.title_node)
    return declaration if known is None else known


def _wrapping(test: Test) -> Iterator[str]:
    """A wrapper's other arguments may decide whether a test is declared, and in which describe."""
    for each in (*test.describes, test):
        if through := each.wrapped:
            others = (arg for arg in each.call.args if arg not in (through.title, through.body))
            yield from map(test.file.source.slice, (each.call.callee, *others))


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

"""A function's own statements and the calls in each, for reports that count or compare them."""

from collections.abc import Iterator

from suitewise.model.call_graph import never_run
from suitewise.model.operations import Operation, Visit, operation
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import TestApi
from suitewise.syntax import nodes
from suitewise.syntax.nodes import Block, Call, Constant, Function, Loop, Node, Try

_GROUPING = (Block, Try, nodes.Branch, nodes.Statement, nodes.Return, nodes.Await)


def statements_of(resolver: Resolver, visit: Visit, flat: bool = False) -> Iterator[Node]:
    """In source order. A branch, a loop or a `test.step` is one; with `flat`, what it holds is."""
    pending = [visit.function.body]
    while pending:
        node = pending.pop()
        if node is None or isinstance(node, Constant):
            continue
        if isinstance(node, _GROUPING if flat else Block):
            dead = never_run(node)
            pending += (each for each in reversed(node.children()) if each not in dead)
        elif isinstance(node, Try):
            pending.append(node.body)
        elif flat and isinstance(node, Loop):
            pending += node.body, node.subject or node.test
        elif flat and isinstance(node, Call):
            callee = operation(resolver, node, visit.context).callee
            if not isinstance(callee, TestApi):
                yield node
            elif callee.path == ("step",) and (callback := node.arg(1)):
                pending.append(callback.body if isinstance(callback, Function) else callback)
        else:
            yield node


def operations_in(resolver: Resolver, statement: Node, visit: Visit) -> list[Operation]:
    """Without those in its callbacks, which their `callees` lead to."""
    if isinstance(statement, Function):
        return []
    calls = [each for each in statement.walk(into_functions=False) if isinstance(each, Call)]
    return [operation(resolver, call, visit.context) for call in calls]

"""Small questions about control flow within one function."""

from bisect import bisect_left
from collections.abc import Collection, Iterator

from suitewise.syntax.nodes import (
    ArrayLiteral,
    Assign,
    Await,
    Binary,
    Block,
    Branch,
    Call,
    Function,
    Group,
    Loop,
    Member,
    Name,
    Node,
    Return,
    Spread,
    Statement,
    Throw,
    Try,
)


def always_leaves(node: Node | None) -> bool:
    """Whether a statement surely ends in a `return` or a `throw`."""
    if isinstance(node, Block):
        return any(always_leaves(item) for item in node.items)
    if isinstance(node, Branch):
        return always_leaves(node.then) and always_leaves(node.otherwise)
    if isinstance(node, Try):
        return always_leaves(node.body) and (node.handler is None or always_leaves(node.handler))
    return isinstance(node, (Return, Throw))


def path_outward(node: Node) -> Iterator[tuple[Node, Node]]:
    """Each (child, parent) from a node up to the body of its function."""
    while (parent := node.parent) is not None and type(parent) is not Function:
        yield node, parent
        node = parent


def runs_on_load(call: Call, bodies: Collection[Function] = ()) -> bool:
    """Whether it stands at the top of its file or of one of `bodies`, perhaps in a `forEach`."""
    for function in call.function.outward() if call.function else ():
        if function in bodies:
            return True
        if not (isinstance(function.parent, Call) and function.parent.name in ("forEach", "map")):
            return False
    return True


def enclosing_loop(node: Node) -> Loop | None:
    return next((parent for _, parent in path_outward(node) if isinstance(parent, Loop)), None)


def statement_of(node: Node) -> Node:
    """The item of the nearest block that holds the node, or a function's expression body."""
    for child, parent in path_outward(node):
        if isinstance(parent, Block):
            return child
        node = parent
    return node


def statements_before(node: Node) -> Iterator[Node]:
    """The earlier statements of the same block, nearest first."""
    statement = statement_of(node)
    if isinstance(block := statement.parent, Block):
        index = bisect_left(block.items, statement.start, key=lambda item: item.start)
        for earlier in range(index - 1, -1, -1):
            yield block.items[earlier]


def rejection_handler(promise: Node) -> Call | None:
    """The `.catch(…)`, or `.then(…, …)`, further along a promise's chain."""
    while isinstance(link := promise.parent, Member) and isinstance(link.parent, Call):
        if link.name not in ("then", "catch", "finally") or link.parent.callee is not link:
            break
        promise = link.parent
        if len(promise.args) > (link.name == "then") and link.name != "finally":
            return promise
    return None


def catching_try(node: Node) -> Try | None:
    """The nearest `try` in the same function that would catch an error thrown here."""
    for child, parent in path_outward(node):
        if isinstance(parent, Try) and parent.body is child and parent.handler is not None:
            return parent
    return None


def is_guarded(call: Call) -> bool:
    return rejection_handler(call) is not None or catching_try(call) is not None


def awaited_call(statement: Node | None) -> Call | None:
    """The call of `await f()`, `const x = await f()` or `return await f()`."""
    if isinstance(statement, Group) and statement.kind == "declaration" and statement.items:
        statement = statement.items[-1]
    while isinstance(statement, (Statement, Assign, Return)):
        statement = statement.value
    return (
        statement.value
        if isinstance(statement, Await) and isinstance(statement.value, Call)
        else None
    )


def awaited_just_before(call: Call) -> Call | None:
    """For a call that its statement awaits, the one that the statement before awaits."""
    if awaited_call(statement_of(call)) is not call:
        return None
    return awaited_call(next(statements_before(call), None))


def statement_after(node: Node) -> Node | None:
    statement = statement_of(node)
    if not isinstance(block := statement.parent, Block):
        return None
    index = bisect_left(block.items, statement.start, key=lambda item: item.start) + 1
    return block.items[index] if index < len(block.items) else None


def holder_of(node: Node) -> Node | None:
    """What takes an expression's value, past an `await`."""
    return node.parent.parent if isinstance(node.parent, Await) else node.parent


def awaited_at(node: Node) -> Node | None:
    """The `await` or `return` that waits for a promise: at once, in a list, or by a variable."""
    while (parent := node.parent) is not None:
        if isinstance(parent, (Await, Return, Function)):
            return parent
        if isinstance(parent, Assign) and isinstance(target := parent.target, Name):
            reads = target.binding.reads if target.binding else ()
            later = (read for read in reads if read.start >= parent.end)
            return next(filter(None, map(awaited_at, later)), None)
        if isinstance(parent, Member) and parent.name in ("then", "catch", "finally"):
            parent = parent.parent or parent
        elif isinstance(parent, Call):
            if not (isinstance(parent.receiver, Name) and parent.receiver.name == "Promise"):
                return None
        elif not isinstance(parent, (ArrayLiteral, Spread, Branch, Binary)):
            return None
        node = parent
    return None

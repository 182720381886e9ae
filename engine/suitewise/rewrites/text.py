"""Code as it is written, for a fix to copy."""

from collections.abc import Sequence

from suitewise.model.file import SuiteFile
from suitewise.syntax.nodes import Await, Call, Member, Node


def text_of(file: SuiteFile, node: Node) -> str:
    """An expression as written, with its parentheses and casts."""
    return file.source.slice(file.script.outer_span(node))


def arguments_text(file: SuiteFile, args: Sequence[Node]) -> str:
    return ", ".join(text_of(file, arg) for arg in args)


def is_optional(file: SuiteFile, node: Node) -> bool:
    """Whether a `?.` along a chain of members and calls can cut it short."""
    while isinstance(node, (Member, Call)):
        inner = node.object if isinstance(node, Member) else node.callee
        link = file.source.data[file.script.outer_span(inner).end : node.end]
        if link.lstrip().startswith(b"?."):
            return True
        node = inner
    return False


def receiver_text(file: SuiteFile, call: Call) -> str | None:
    """What a method is surely called on, as written, with any parentheses and casts."""
    callee = call.callee
    if not isinstance(callee, Member) or callee.index is not None or is_optional(file, call):
        return None
    return text_of(file, callee.object)


def has_await(node: Node) -> bool:
    """Whether it awaits, outside the functions in it. Such code cannot move into a callback."""
    return any(type(each) is Await for each in node.walk(into_functions=False))

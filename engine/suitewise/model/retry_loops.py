"""Finds the loops that repeat something until it holds, as against those that go through data."""

from typing import TYPE_CHECKING

from suitewise import wordlists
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

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile


def retry_loops(file: "SuiteFile") -> list[Loop]:
    loops = file.module.contents.loops
    return [loop for loop in loops if loop.subject is None and _retries(file, loop)]


def _retries(file: "SuiteFile", loop: Loop) -> bool:
    nodes = list(loop.walk(into_functions=False))
    calls = [node for node in nodes if isinstance(node, Call)]
    if not any(isinstance(node, Await) for node in nodes) or any(map(file.in_browser, calls[:1])):
        return False
    counter = _counter(loop, nodes)
    if (counter and _walks_data(loop, counter, nodes)) or _empties_a_list(loop, calls):
        return False
    own = [node for node in nodes if enclosing_loop(node) is loop]
    exits = any(isinstance(n, Return) or (isinstance(n, Jump) and n.is_break) for n in own)
    catches = any(isinstance(node, Try) and node.handler for node in own)
    sleeps = not {sleep.call for sleep in file.sleeps}.isdisjoint(own)
    if sleeps or catches:
        return exits or counter is None
    collects = any(call.name in wordlists.COLLECTING for call in calls)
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


def _empties_a_list(loop: Loop, calls: list[Call]) -> bool:
    """`while (queue.length) { … queue.shift() … }`"""
    measured = {
        node.object.binding
        for node in (loop.test.walk() if loop.test else ())
        if isinstance(node, Member) and node.name == "length" and isinstance(node.object, Name)
    }
    return any(
        isinstance(call.receiver, Name) and call.receiver.binding in measured
        for call in calls
        if call.name in ("shift", "pop", "splice")
    )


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

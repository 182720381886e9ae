"""Follows a value back to the look at the page that gave it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from suitewise import wordlists
from suitewise.model.api_calls import ELEMENT_OWNERS, ApiCall
from suitewise.model.operations import Operation, Site, Visit, operation
from suitewise.resolve.values import Closure, Context
from suitewise.syntax.nodes import Await, Binary, Call, Member, Name, Node, Unary
from suitewise.syntax.scopes import last_value

_MOST_LINKS = 12
_MOST_RESULTS = 4


class Read(NamedTuple):
    """One look at the page. `call` is `api` itself, or a helper that returns it from `site`.

    A value that `is_derived` is no longer the one that was read, but its length, say. One that
    `is_roundabout` got there by more than a constant, a conversion or a helper of one line.
    """

    call: Call
    api: ApiCall
    site: Site
    is_inverted: bool = False
    is_kept_from_earlier: bool = False
    is_derived: bool = False
    is_roundabout: bool = False
    # One of two readings, of which one is taken from the other.
    is_a_difference: bool = False

    @property
    def is_direct(self) -> bool:
        return self.api.call is self.call


def reads_behind(near: Operation, node: Node, methods: Collection[str]) -> Iterator[Read]:
    """The reads by these methods that an expression beside a call gets its value from."""
    return _Trace(near, methods).back(node, near.context, 0)


class _Trace:
    def __init__(self, near: Operation, methods: Collection[str]) -> None:
        self._resolver, self._methods = near.resolver, methods
        self._seen: set[tuple[Node, Context]] = set()

    def back(self, node: Node, context: Context, depth: int) -> Iterator[Read]:
        if depth > _MOST_LINKS or (node, context) in self._seen:
            return
        self._seen.add((node, context))

        def behind(inner: Node | None) -> Iterator[Read]:
            return self.back(inner, context, depth + 1) if inner else iter(())

        match node:
            case Name() if value := last_value(node):
                is_assigned_later = bool(node.binding and node.binding.writes)
                yield from map(_roundabout, behind(value)) if is_assigned_later else behind(value)
            case Await():
                yield from behind(node.value)
            case Unary(operator="!"):
                yield from (r._replace(is_inverted=not r.is_inverted) for r in behind(node.value))
            case Binary(operator="-"):
                # Both sides may lead to the same read in a helper.
                seen = set(self._seen)
                left = list(behind(node.left))
                self._seen, seen = seen, self._seen
                right = list(behind(node.right))
                self._seen |= seen
                for read in map(_derived, (*left, *right)):
                    yield read._replace(is_a_difference=True) if left and right else read
            case Binary():
                yield from map(_derived, (*behind(node.left), *behind(node.right)))
            case Member() if node.name == "length" or node.index:
                yield from map(_derived, behind(node.object))
            case Call():
                call = operation(self._resolver, node, context)
                if call.api:
                    if call.api.name in self._methods and call.api.on(*ELEMENT_OWNERS):
                        yield Read(node, call.api, call.site)
                elif isinstance(call.callee, Closure):
                    yield from self._returned(node, call.called[0], depth)
                elif node.name in wordlists.CONVERSIONS:
                    converted = behind(node.arg(0) if _is_global(node) else node.receiver)
                    yield from (read._replace(is_derived=True) for read in converted)
                elif node.name == "catch":
                    yield from map(_roundabout, behind(node.receiver))
                elif node.name in wordlists.STANDARD_METHODS:
                    yield from map(_derived, behind(node.receiver))

    def _returned(self, call: Call, visit: Visit, depth: int) -> Iterator[Read]:
        function, context = visit
        for result in function.results[:_MOST_RESULTS]:
            bare = result.value if isinstance(result, Await) else result
            for read in self.back(result, context, depth + 1):
                is_all_it_does = function.only_returns and read.api.call is bare
                yield (read if is_all_it_does else _roundabout(read))._replace(call=call)


def _is_global(call: Call) -> bool:
    return call.receiver is None or (isinstance(call.receiver, Name) and not call.receiver.binding)


def _roundabout(read: Read) -> Read:
    return read._replace(is_roundabout=True)


def _derived(read: Read) -> Read:
    return read._replace(is_derived=True, is_roundabout=True)

"""The suite's functions that declare a test or a describe with a title and a body given them."""

from collections.abc import Iterator
from typing import NamedTuple

from suitewise.model.operations import Visit
from suitewise.resolve.calls import enter
from suitewise.resolve.forwarding import uses_of_argument
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import Closure, Context, TestApi, callable_side, join, present
from suitewise.syntax.nodes import Call, Function, Node, Spread, Template, Text

_MAX_WRAPPERS = 3
_TEST_WORDS = frozenset(("only", "skip", "fixme", "fail"))


class Wrapped(NamedTuple):
    """What a call of a wrapper declares. `title` and `body` are two of that call's arguments.

    `runs` is set if the wrapper gives Playwright a function of its own, which calls the body.
    """

    api: TestApi
    title: Node
    body: Node
    keeps_title: bool
    runs: Visit | None


def wrapped(resolver: Resolver, call: Call, context: Context, depth: int = 0) -> Wrapped | None:
    """None for a call that is no such declaration."""
    callee = callable_side(present(resolver.value(call.callee, context)))
    if type(callee) is not Closure or callee.node.is_async or depth > _MAX_WRAPPERS:
        return None
    for index, body in reversed(list(enumerate(call.args))):
        if type(body) in (Text, Template) or not any(uses_of_argument(callee.node, index)):
            continue
        if not depth and not isinstance(present(resolver.value(body, context)), Closure):
            continue
        inside = enter(resolver, callee, call.args, context)
        found = list(_handovers(resolver, callee.node, index, inside, depth))
        api = join(each.api for each in found)
        if (
            type(api) is not TestApi
            or len({each.api.path[:1] == ("describe",) for each in found}) > 1
        ):
            continue
        first = next((each for each in found if each.runs), found[0])
        if title := _title(callee.node, call, index, first.title):
            keeps = all(each.keeps_title for each in found) and title[1]
            return Wrapped(api, title[0], body, keeps, first.runs)
    return None


def _handovers(
    resolver: Resolver, wrapper: Function, index: int, inside: Context, depth: int
) -> Iterator[Wrapped]:
    for use in uses_of_argument(wrapper, index):
        parent = use.parent
        if not isinstance(parent, Call):
            continue
        if parent.callee is not use:
            yield from _declared_by(resolver, parent, use, inside, depth, None)
            continue
        for function in parent.function.outward() if parent.function else ():
            if function is wrapper:
                break
            if isinstance(call := function.parent, Call):
                runs = Visit(function, inside)
                if found := list(_declared_by(resolver, call, function, inside, depth, runs)):
                    # What a describe's callback does around the body is not modelled.
                    yield from (each for each in found if each.api.path[:1] != ("describe",))
                    break


def _declared_by(
    resolver: Resolver, call: Call, body: Node, inside: Context, depth: int, runs: Visit | None
) -> Iterator[Wrapped]:
    callee = callable_side(present(resolver.value(call.callee, inside)))
    if isinstance(callee, TestApi):
        has_title = len(call.args) > 1 or isinstance(body, Spread)
        if has_title and call.args[-1] is body and declares(callee):
            yield Wrapped(callee, call.args[0], body, True, runs)
    elif (found := wrapped(resolver, call, inside, depth + 1)) and found.body is body:
        yield found._replace(runs=found.runs or runs)


def declares(api: TestApi) -> bool:
    """Whether it declares a test or a describe when it is given a title and a function."""
    path = api.path
    return (path[:1] == ("describe",) and "configure" not in path) or set(path) <= _TEST_WORDS


def _title(wrapper: Function, call: Call, body: int, title: Node) -> tuple[Node, bool] | None:
    """The argument that a title is made from, and whether it is used as it is."""
    found = [
        (arg, use is title)
        for index, arg in enumerate(call.args)
        if index != body
        for use in uses_of_argument(wrapper, index)
        if title.contains(use)
    ]
    if len(found) == 1 or isinstance(title, Spread):
        return next(iter(found), None)
    # Of several that go into it, the title proper stands next to the body.
    return (found[-1][0], False) if found else None

"""The last thing that a function does, through its helpers."""

from collections.abc import Iterator
from itertools import chain

from suitewise.model.api_calls import ACTIONS, NAVIGATIONS, as_api_call
from suitewise.model.summary import Site, Visit, visits_of
from suitewise.resolve.language import COMBINATORS
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import ApiMethod, Context, alternatives
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Assign,
    Await,
    Block,
    Branch,
    Call,
    Function,
    Group,
    Loop,
    Name,
    Node,
    Return,
    Statement,
    Try,
)
from suitewise.syntax.scopes import unaliased

_NO_CONDITION = ("waitForTimeout", "waitForLoadState")
_TIDYING = ("close", "dispose", "log", "screenshot")
_MAX_DEPTH = 12


def ends_in_wait(resolver: Resolver, visit: Visit) -> bool:
    return any(_waits_for_condition(resolver, *ending) for ending in _endings(resolver, [visit]))


def final_action(resolver: Resolver, call: Call, context: Context) -> Site | None:
    """The action or navigation that a call is, or that the helper which it runs ends with."""
    helpers = _endings(resolver, visits_of(resolver, call, context))
    for last, where in chain([(call, context)], helpers):
        api = as_api_call(last, resolver.value(last.callee, where))
        if api and (api.name in ACTIONS or api.name in NAVIGATIONS):
            return Site(last, where.module)
    return None


def _endings(resolver: Resolver, level: list[Visit]) -> Iterator[tuple[Call, Context]]:
    seen = set(level)
    for _ in range(_MAX_DEPTH):
        deeper = []
        for function, context in level:
            for call in _last_calls(function.body):
                yield call, context
                deeper += [each for each in visits_of(resolver, call, context) if each not in seen]
                seen.update(deeper)
        level = deeper


def _waits_for_condition(resolver: Resolver, call: Call, context: Context) -> bool:
    if call.is_new and call.name == "Promise":
        executor = call.arg(0)
        return isinstance(executor, Function) and any(
            c.name in ("on", "once") for c in executor.calls
        )
    return any(
        isinstance(callee, ApiMethod)
        and callee.name.startswith("waitFor")
        and callee.name not in _NO_CONDITION
        for callee in alternatives(resolver.value(call.callee, context))
    )


def _last_calls(node: Node | None) -> Iterator[Call]:
    match node:
        case Block() | Group(kind="declaration"):
            for item in reversed(node.items):
                calls = list(_last_calls(item))
                if not calls or not all(call.name in _TIDYING for call in calls):
                    yield from calls
                    return
        case Name():
            stored = unaliased(node)
            yield from (stored,) if isinstance(stored, Call) else ()
        case Statement() | Await() | Return() | Assign():
            yield from _last_calls(node.value)
        case Branch():
            yield from _last_calls(node.then)
            yield from _last_calls(node.otherwise)
        case Loop() | Try():
            yield from _last_calls(node.body)
        case ArrayLiteral():
            for item in node.items:
                yield from _last_calls(item)
        case Call():
            yield node
            if node.name in COMBINATORS:
                yield from _last_calls(node.arg(0))

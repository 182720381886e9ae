"""Whether running a function can reach an assertion, through any helper, page object or step."""

from collections.abc import Collection, Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from suitewise.model.summary import Site, Summary, Visit, asserts_in_place, summary_of, visits_of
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
from suitewise.syntax.scopes import written_as

_MAX_VISITS = 3000
_NO_CONDITION = ("waitForTimeout", "waitForLoadState")
_TIDYING = ("close", "dispose", "log", "screenshot")
_MAX_WAIT_DEPTH = 12


class Answer(Enum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


class Reach(NamedTuple):
    """`helpers` are the functions that were followed, nearest first."""

    asserts: Answer
    throws: bool = False
    helpers: tuple[Visit, ...] = ()


def reach(resolver: Resolver, start: Iterable[Visit], assertion_helpers: Collection[str]) -> Reach:
    """A search over a graph, so that recursion ends it without hiding anything."""
    start = list(start)
    if any(asserts_in_place(resolver, visit) for visit in start):
        return Reach(Answer.YES)
    unknown = throws = False
    helpers = []
    for visit, summary in _reachable(resolver, start, unguarded=False):
        if summary.asserts or not summary.names.isdisjoint(assertion_helpers):
            return Reach(Answer.YES)
        # A look at the next functions is cheap; their summaries would read the files that they use.
        if any(asserts_in_place(resolver, onward) for onward in summary.onward):
            return Reach(Answer.YES)
        unknown, throws = unknown or summary.unknown, throws or summary.throws
        helpers.append(visit)
    is_sure = not unknown and len(helpers) < _MAX_VISITS
    return Reach(Answer.NO if is_sure else Answer.UNKNOWN, throws, tuple(helpers))


def throwing_assertion(resolver: Resolver, start: Iterable[Visit]) -> Site | None:
    """An assertion whose failure would come out of these functions as an error."""
    found = (summary.throwing for _, summary in _reachable(resolver, start, unguarded=True))
    return next(filter(None, found), None)


def _reachable(
    resolver: Resolver, start: Iterable[Visit], unguarded: bool
) -> Iterator[tuple[Visit, Summary]]:
    queue = list(dict.fromkeys(start))
    seen = set(queue)
    for count, visit in enumerate(queue):
        if count >= _MAX_VISITS:
            return
        summary = summary_of(resolver, visit)
        yield visit, summary
        for onward in summary.unguarded if unguarded else summary.onward:
            if onward not in seen:
                seen.add(onward)
                queue.append(onward)


def ends_in_wait(resolver: Resolver, visit: Visit) -> bool:
    """Whether the last thing that a function does is to wait for a condition."""
    seen = {visit}
    level = [visit]
    for _ in range(_MAX_WAIT_DEPTH):
        deeper = []
        for function, context in level:
            for call in _last_calls(function.body):
                if _waits_for_condition(resolver, call, context):
                    return True
                deeper += [each for each in visits_of(resolver, call, context) if each not in seen]
                seen.update(deeper)
        level = deeper
    return False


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
            stored = written_as(node)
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

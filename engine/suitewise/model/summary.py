"""What one function does by itself, and which functions it hands on to."""

from collections.abc import Iterator
from typing import NamedTuple

from suitewise.patterns import pattern
from suitewise.resolve.api_table import RUNS_IN_BROWSER
from suitewise.resolve.calls import enter
from suitewise.resolve.classes import constructor_of
from suitewise.resolve.exports import whole_module
from suitewise.resolve.modules import Module
from suitewise.resolve.parameters import USE
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import (
    PLAIN,
    ApiMethod,
    BuiltinMethod,
    ClassValue,
    Closure,
    Context,
    ExpectApi,
    Expectation,
    External,
    Merged,
    Namespace,
    PlaywrightExport,
    Signature,
    TestApi,
    Value,
    alternatives,
    is_known,
    present,
)
from suitewise.syntax.flow import is_guarded
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Await,
    Branch,
    Call,
    Function,
    Member,
    Name,
    Node,
    ObjectLiteral,
    Property,
    Statement,
)
from suitewise.syntax.tokens import words

_ASSERTING_WORDS = ("expect", "assert", "verify", "check", "should")
_ASSERTION_PACKAGES = ("assert", "assert/strict", "chai", "expect")
# These hand a snapshot to a service that compares it with a baseline.
_VISUAL_PACKAGES = pattern(
    r"@percy/.*|@argos-ci/.*|@chromatic-com/.*|@applitools/.*|happo.*|@lambdatest/playwright-driver"
    r"|@saucelabs/visual.*|playwright-lighthouse"
)
_FOLLOWED = (ApiMethod, BuiltinMethod, ClassValue, Closure, Namespace, PlaywrightExport, TestApi)
_CALLS_BACK = ("step", "forEach", "map", "then", "catch", "finally")
_STANDARD_GLOBALS = pattern(
    r"[A-Z]\w*|console|process|require|import|fetch|document|window|performance|crypto|globalThis"
    r"|(?:set|clear)(?:Timeout|Interval|Immediate)|parse(?:Int|Float)|(?:en|de)codeURI\w*|is\w+"
    r"|atob|btoa|structuredClone|queueMicrotask|localStorage|sessionStorage|navigator|__dirname"
)
_STANDARD_METHODS = frozenset(
    """
    at charAt concat endsWith entries every filter find findIndex flat flatMap forEach get getTime
    has includes indexOf join keys lastIndexOf map match matchAll padEnd padStart pop push reduce
    repeat replace replaceAll reverse set shift slice some sort splice split startsWith substring
    substr test toFixed toISOString toLocaleString toLowerCase toString toUpperCase trim trimEnd
    trimStart unshift values then catch finally json text
    """.split()
)


class Visit(NamedTuple):
    function: Function
    context: Context


class Site(NamedTuple):
    node: Node
    module: Module


class Summary:
    """`throwing` and `unguarded` leave out what a `catch` inside the function would stop."""

    __slots__ = ("asserts", "throwing", "unknown", "throws", "names", "callees", "unguarded")

    def __init__(self) -> None:
        self.asserts = self.unknown = self.throws = False
        self.throwing: Site | None = None
        self.names: set[str] = set()
        self.callees: list[Visit] = []
        self.unguarded: list[Visit] = []


def summary_of(resolver: Resolver, visit: Visit) -> Summary:
    function, context = visit
    summary: Summary | None = context.facts.get(function)
    if summary is None:
        summary = Summary()
        summary.throws = function.throws
        summary.unknown = function.body is None or context.module.script.has_error_in(function)
        for call in function.calls:
            add_call(resolver, summary, call, context, within_function=True)
        context.facts[function] = summary
    return summary


def asserts_in_place(resolver: Resolver, visit: Visit) -> bool:
    """A quick way to a yes. A no only means that the summary must decide."""
    function, context = visit
    return any(
        call.name == "expect" and isinstance(resolver.value(call.callee, context), ExpectApi)
        for call in function.calls
    )


def add_call(
    resolver: Resolver,
    summary: Summary,
    call: Call,
    context: Context,
    within_function: bool = False,
) -> None:
    summary.names.add(call.name)
    if isinstance(receiver := call.receiver, Name):
        summary.names.add(f"{receiver.name}.{call.name}")
    callee = resolver.value(call.callee, context)
    throws = False
    for option in alternatives(callee):
        if isinstance(option, ExpectApi):
            summary.asserts |= option.member in ("", "poll")
        elif isinstance(option, Expectation):
            summary.asserts, throws = True, not option.expect.soft
        elif isinstance(option, External):
            throws = option.package in _ASSERTION_PACKAGES
            summary.asserts |= throws or _is_named_like_a_check(option, call)
            is_unheard_of = not option.package and not _STANDARD_GLOBALS.fullmatch(option.path[0])
            summary.unknown |= is_unheard_of
        elif _leads_out_of_sight(option, call):
            summary.unknown = True
    visits = visits_of(resolver, call, context, callee)
    summary.callees += visits
    summary.unknown |= _hands_over_unknown_code(resolver, call, context)
    if (throws or visits) and not (within_function and is_guarded(call)):
        if throws:
            summary.throwing = summary.throwing or Site(call, context.module)
        elif call.name in _CALLS_BACK or not any(isinstance(arg, Function) for arg in call.args):
            summary.unguarded += visits


def visits_of(
    resolver: Resolver, call: Call, context: Context, callee: Value | None = None
) -> list[Visit]:
    """The suite's functions that a call runs: its callee, and those that it is handed."""
    callee = callee or resolver.value(call.callee, context)
    if isinstance(callee, ApiMethod) and callee.name in RUNS_IN_BROWSER:
        return [Visit(arg, context) for arg in call.args[:1] if isinstance(arg, Function)]
    visits = []
    for option in alternatives(callee):
        args = call.args
        if isinstance(option, Namespace):
            option = whole_module(resolver, option.module)
        if isinstance(option, BuiltinMethod) and option.name in ("call", "apply", "bind"):
            option, args = option.receiver, []
        if isinstance(option, ClassValue):
            option = constructor_of(resolver, option) or option
        if isinstance(option, Merged):
            option = option.parts[0]
        if isinstance(option, Closure):
            visits.append(Visit(option.node, enter(resolver, option, args, context)))
    for arg in call.args:
        for handed in _handed(arg):
            for value in alternatives(resolver.value(handed, context)):
                if isinstance(value, Closure):
                    visits.append(Visit(value.node, enter(resolver, value, (), context)))
    return visits


def _handed(arg: Node) -> Iterator[Node]:
    """The parts of an argument that may be functions."""
    if isinstance(arg, (Function, Name, Member, Branch, Call)):
        yield arg
    elif isinstance(arg, (ObjectLiteral, ArrayLiteral)):
        for item in arg.items:
            yield from _handed(item.value if isinstance(item, Property) else item)


def _is_named_like_a_check(callee: External, call: Call) -> bool:
    if _VISUAL_PACKAGES.fullmatch(callee.package):
        return True
    return any(
        word in _ASSERTING_WORDS for name in (call.name, *callee.path) for word in words(name)[:1]
    )


def _leads_out_of_sight(callee: Value, call: Call) -> bool:
    if isinstance(callee, Signature):
        return callee is not USE
    if callee is PLAIN:
        # Data has no methods of the suite's, unless its type was all that was known of it.
        return call.receiver is None
    if is_known(callee):
        return not isinstance(callee, _FOLLOWED)
    is_effect = isinstance(call.parent, Await) or (
        isinstance(call.parent, Statement) and call.name not in ("push", "forEach", "set")
    )
    is_standard = call.receiver is not None and call.name in _STANDARD_METHODS
    return not is_standard or (is_effect and call.name not in ("then", "catch", "finally", "json"))


def _hands_over_unknown_code(resolver: Resolver, call: Call, context: Context) -> bool:
    """`test.step('…', somethingUnresolved)` and its like."""
    if call.name not in _CALLS_BACK or not call.args:
        return False
    callback = call.arg(1) if call.name == "step" else call.args[0]
    if callback is None or isinstance(callback, Function):
        return False
    value = present(resolver.value(callback, context))
    return not is_known(value) or isinstance(value, Signature)

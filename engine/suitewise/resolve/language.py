"""What JavaScript's own functions return: promises, arrays and a few globals."""

from typing import TYPE_CHECKING

from suitewise.resolve.values import (
    PLAIN,
    UNKNOWN,
    ArrayValue,
    BuiltinMethod,
    Closure,
    Context,
    External,
    Items,
    Promise,
    Row,
    Value,
    awaited,
    is_known,
    join,
    maybe,
    merge,
    present,
    promise_of,
)
from suitewise.syntax.nodes import Call, Function, Node, Spread
from suitewise.syntax.scopes import EACH

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

COMBINATORS = ("all", "allSettled", "race", "any")
TIMER_PROMISES = "timers/promises"

_PLAIN_GLOBALS = frozenset(
    """
    String Number Boolean BigInt Symbol Math JSON Date RegExp URL URLSearchParams Error Buffer Intl
    console process parseInt parseFloat encodeURI encodeURIComponent decodeURIComponent btoa atob
    performance crypto document window localStorage sessionStorage navigator location
    """.split()
)
_SAME_ITEMS = ("filter", "slice", "sort", "reverse", "toSorted", "toReversed", "splice")
_ONE_ITEM = ("find", "findLast", "at", "pop", "shift")
_PLAIN_RESULT = ("join", "includes", "indexOf", "findIndex", "some", "every", "push", "forEach")
_PASSED_THROUGH = ("Object.freeze", "Object.seal", "Object.create", "Array.from")


def is_file_access(callee: Value) -> bool:
    """Whether it is a function of Node's `fs/promises` that returns a promise."""
    if not isinstance(callee, External) or callee.package not in ("fs", "fs/promises"):
        return False
    *module, name = (callee.package, *(part for part in callee.path if part != "default"))
    return "/".join(module) == "fs/promises" and name not in ("glob", "watch")


def external_result(resolver: "Resolver", callee: External, call: Call, context: Context) -> Value:
    if callee.package == TIMER_PROMISES or is_file_access(callee):
        return Promise(PLAIN)
    if callee.package:
        if callee == External("util", ("promisify",)) and call.args:
            if resolver.value(call.args[0], context) == External("", ("setTimeout",)):
                return External(TIMER_PROMISES, ("setTimeout",))
        return callee
    name = ".".join(callee.path)
    if callee.path[0] in _PLAIN_GLOBALS or name == "Object.keys":
        return PLAIN
    if callee.path[0] == "Promise":
        return _promise_result(resolver, call, context)
    if name == "fetch":
        return Promise(PLAIN)
    if (name in _PASSED_THROUGH and len(call.args) == 1) or (name == "Proxy" and call.args):
        return resolver.value(call.args[0], context)
    if name == "Object.assign" and call.args:
        return merge(*[resolver.value(arg, context) for arg in reversed(call.args)])
    if name == "Object.values" and call.args:
        return Items(resolver.follow(resolver.value(call.args[0], context), (None,)))
    return untyped_result(resolver, call, context, is_plain=False)


def method_result(
    resolver: "Resolver", method: BuiltinMethod, call: Call, context: Context
) -> Value:
    receiver, name = method.receiver, method.name
    if isinstance(receiver, Closure):
        if name == "bind":
            return receiver if len(call.args) < 2 else UNKNOWN
        return resolver.returned_by(receiver) if name in ("call", "apply") else UNKNOWN
    if isinstance(receiver, Promise):
        if name == "finally":
            return receiver
        outcomes = [awaited(_callback_result(resolver, arg, context)) for arg in call.args]
        outcomes += [receiver.inner] if name == "catch" else []
        return Promise(join(outcomes or [UNKNOWN])) if name in ("then", "catch") else UNKNOWN
    if name in _SAME_ITEMS:
        return Items(resolver.follow(receiver, (EACH,)))
    if name in _ONE_ITEM:
        return maybe(resolver.follow(receiver, (EACH,)))
    if name == "entries":
        return Items(Row(PLAIN, resolver.follow(receiver, (EACH,))))
    return untyped_result(resolver, call, context, is_plain=name in _PLAIN_RESULT)


def untyped_result(resolver: "Resolver", call: Call, context: Context, is_plain: bool) -> Value:
    """`map` makes an array of what its callback returns, whatever it is called on."""
    if call.name == "map" and isinstance(callback := call.arg(0), Function):
        return Items(_callback_result(resolver, callback, context))
    has_callback = any(isinstance(arg, Function) for arg in call.args)
    return PLAIN if is_plain and not (has_callback and call.name.startswith("reduce")) else UNKNOWN


def _callback_result(resolver: "Resolver", callback: Node, context: Context) -> Value:
    return resolver.returned_by(resolver.value(callback, context))


def _promise_result(resolver: "Resolver", call: Call, context: Context) -> Value:
    if call.is_new or not call.args or call.name in ("reject", "allSettled"):
        return UNKNOWN if call.name == "withResolvers" else Promise(UNKNOWN)
    given = present(resolver.value(call.args[0], context))
    if call.name == "resolve":
        return promise_of(given)
    if call.name == "all" and isinstance(given, ArrayValue):
        items = given.node.items
        if not any(isinstance(item, Spread) for item in items):
            return Promise(Row(*[awaited(resolver.value(item, given.context)) for item in items]))
    each = awaited(resolver.follow(given, (EACH,)))
    if call.name == "all":
        return Promise(Items(each) if is_known(each) else UNKNOWN)
    return Promise(each if call.name in COMBINATORS else UNKNOWN)

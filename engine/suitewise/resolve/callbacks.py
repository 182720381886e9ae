"""What a callback is called with, by Playwright, the language or one of the suite's functions."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from suitewise.resolve import api_table, playwright
from suitewise.resolve.annotated import annotated
from suitewise.resolve.arguments import declared_type
from suitewise.resolve.calls import enter
from suitewise.resolve.forwarding import uses_of_argument
from suitewise.resolve.generics import types_in
from suitewise.resolve.modules import Module
from suitewise.resolve.values import (
    NOTHING,
    PLAIN,
    UNKNOWN,
    ApiMethod,
    BuiltinMethod,
    Closure,
    Context,
    Fixtures,
    Promise,
    Signature,
    TestApi,
    Value,
    alternatives,
    best,
    callable_side,
    join,
    present,
)
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Call,
    Function,
    Group,
    Member,
    Node,
    ObjectLiteral,
    Property,
    Spread,
    Text,
)
from suitewise.syntax.scopes import EACH, declared_as

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

ITERATING = frozenset(("forEach", "map", "flatMap", "filter", "find", "findIndex", "some", "every"))
# The second parameter of a fixture.
USE = Signature(Promise(PLAIN))

_MAX_HOPS = 3


def offered_to(
    resolver: "Resolver", callback: Node, context: Context, hops: int = 0
) -> Sequence[Value]:
    """The arguments for the function that this expression stands for, as far as they are known."""
    call = callback.parent
    if not isinstance(call, Call):
        return _offered_to_fixture(resolver, callback, context)
    callee = callable_side(present(resolver.value(call.callee, context)))
    if isinstance(callee, (Closure, Signature)) and callback in call.args:
        return _offered_by_the_suite(resolver, callee, call, callback, context, hops)
    if isinstance(callee, TestApi):
        if callee.path[:1] == ("step",):
            return (playwright.api("TestStepInfo"),)
        return Fixtures(callee.layers), playwright.from_table("TestInfo")
    if isinstance(callee, ApiMethod):
        if callee.name in api_table.RUNS_IN_BROWSER:
            return PLAIN, PLAIN
        if types := api_table.CALLBACKS.get(f"{callee.owner}.{callee.name}"):
            return [playwright.from_table(name) for name in types]
        if isinstance(event := call.arg(0), Text):
            payload = playwright.event_payload(callee.owner, event.value)
            return (payload,) if payload is not PLAIN else ()
    if isinstance(callee, BuiltinMethod) and call.arg(0) is callback:
        if isinstance(callee.receiver, Promise):
            return (callee.receiver.inner,) if callee.name == "then" else ()
        if callee.name in ITERATING:
            return resolver.follow(callee.receiver, (EACH,)), PLAIN
    return ()


def _offered_by_the_suite(
    resolver: "Resolver", callee: Value, call: Call, callback: Node, context: Context, hops: int
) -> Sequence[Value]:
    """By the type that the callee has for its callback, and by what it does with it."""
    index = call.args.index(callback)
    if any(isinstance(arg, Spread) for arg in call.args[:index]):
        return ()
    if isinstance(callee, Signature):
        if callee.module is None or index >= len(callee.params):
            return ()
        expected = annotated(resolver, callee.params[index], callee.module, callee.types)
        return _parameters_of(resolver, expected)
    if not isinstance(callee, Closure) or hops > _MAX_HOPS:
        return ()
    function, inside = callee.node, enter(resolver, callee, call.args, context)
    declared: Sequence[Value] = ()
    if index < len(function.params):
        types = types_in(resolver, inside)
        declared = _parameters_of(
            resolver, declared_type(resolver, function, index, inside.module, types)
        )
    passed = []
    for use in uses_of_argument(function, index):
        parent = use.parent
        if isinstance(parent, Call) and parent.callee is use:
            passed.append([resolver.value(arg, inside) for arg in parent.args])
        elif isinstance(parent, Call):
            passed.append(list(offered_to(resolver, use, inside, hops + 1)))
    seen = [join(each) for each in zip_longest(*passed, fillvalue=UNKNOWN)]
    return [best(*pair) for pair in zip_longest(seen, declared, fillvalue=UNKNOWN)]


def _parameters_of(resolver: "Resolver", expected: Value) -> Sequence[Value]:
    signatures = [each for each in alternatives(expected) if isinstance(each, Signature)]
    if len(signatures) != 1 or (module := signatures[0].module) is None:
        return ()
    return [annotated(resolver, each, module, signatures[0].types) for each in signatures[0].params]


def _fixture_site(definition: Node, module: Module) -> tuple[Property, Call] | None:
    """The entry and the `extend` or `use` call, if this may be a fixture's function."""
    if isinstance(definition.parent, ArrayLiteral) and definition.parent.items[0] is definition:
        definition = definition.parent
    entry = definition.parent
    if not isinstance(entry, Property) or not isinstance(entry.parent, ObjectLiteral):
        return None
    places: list[Node] = [entry.parent]
    if binding := declared_as(entry.parent):
        module.script.bodies.lower_mentions(binding.name)
        places += sorted(binding.reads, key=lambda read: read.start)
    for place in places:
        call = place.parent
        if isinstance(call, Call) and isinstance(call.callee, Member):
            if call.name in ("extend", "use") and call.arg(0) is place:
                return entry, call
    return None


def _looks_like_a_fixture(node: Node) -> bool:
    """`name: async ({ … }, use) => …`, in an object that another file gives to `extend`."""
    if not isinstance(node, Function) or len(node.params) < 2:
        return False
    fixtures, use = node.patterns[0], node.params[1]
    is_entry = isinstance(node.parent, (Property, ArrayLiteral))
    return is_entry and isinstance(fixtures, Group) and [each.name for each in use] == ["use"]


def _offered_to_fixture(
    resolver: "Resolver", definition: Node, context: Context
) -> Sequence[Value]:
    site = _fixture_site(definition, context.module)
    if site is None:
        return (Fixtures(()), USE) if _looks_like_a_fixture(definition) else ()
    entry, call = site
    method = present(resolver.value(call.callee, context))
    if not isinstance(method, TestApi):
        return ()
    test = resolver.value(call, context) if call.name == "extend" else method
    layers = test.layers if isinstance(test, TestApi) else ()
    if layers and layers[-1].definitions is NOTHING and call.name == "extend":
        # A cast of the result describes the fixtures as tests get them.
        layers = layers[:-1]
    overriding = entry.name if call.name == "extend" else ""
    return Fixtures(layers, overriding), USE, playwright.api("TestInfo")

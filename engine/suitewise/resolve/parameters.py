"""What a function is given: by this call, by its types, or by how its own file uses it."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from suitewise.resolve import api_table, playwright
from suitewise.resolve.annotated import annotated, type_parameter
from suitewise.resolve.forwarding import uses_of_argument
from suitewise.resolve.generics import types_in
from suitewise.resolve.modules import Module
from suitewise.resolve.values import (
    NOTHING,
    PLAIN,
    UNBOUND,
    UNKNOWN,
    Api,
    ApiMethod,
    ArrayValue,
    BuiltinMethod,
    ClassValue,
    Closure,
    Context,
    ExpectApi,
    Fixtures,
    Instance,
    Items,
    Merged,
    ObjectValue,
    Promise,
    Signature,
    TestApi,
    TypeArguments,
    Value,
    World,
    alternatives,
    best,
    callable_side,
    is_known,
    join,
    present,
    sides,
)
from suitewise.syntax import jsdoc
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
from suitewise.syntax.scopes import EACH, REST, Binding, declared_as, uses_of

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

ITERATING = frozenset(("forEach", "map", "flatMap", "filter", "find", "findIndex", "some", "every"))
# The second parameter of a fixture.
USE = Signature(Promise(PLAIN))

_OBJECTS = (Api, Instance, TestApi, ExpectApi, Fixtures, World)
_CODE = (Closure, ClassValue)
_MAX_CALL_SITES = 8
_MAX_HOPS = 3
_MAX_LITERAL_DEPTH = 1


def argument_value(resolver: "Resolver", binding: Binding, context: Context) -> Value:
    """The whole argument from which a parameter's name is taken."""
    function, index = binding.function, binding.index
    assert function is not None
    declared = _declared(resolver, function, index, context.module, types_in(resolver, context))
    if context.function is function and index < len(context.args):
        if (given := context.args[index]) is not UNKNOWN:
            return best(given, declared)
    if binding.path[:1] == (REST,):
        return UNKNOWN
    if not is_known(declared) or (binding.path and index == 0):
        key = function, index
        given = resolver.remember(context.answers, key, _from_callers, function, index, context)
        if given is UNKNOWN and binding.value is not None:
            default = resolver.value(binding.value, context)
            given = default if isinstance(default, _OBJECTS) else UNKNOWN
        if isinstance(given, Fixtures) and is_known(declared):
            return Merged(given, declared)
        return declared if is_known(declared) else given
    return declared


def informative_arguments(
    resolver: "Resolver", callee: Closure, args: Sequence[Node], context: Context
) -> tuple[Value, ...]:
    """The arguments that say more than the callee's own types; the others are unknown."""
    function, found = callee.node, []
    for index, arg in enumerate(args[: len(function.params)]):
        if isinstance(arg, Spread) or any(b.path[:1] == (REST,) for b in function.params[index]):
            break
        declared = present(_declared(resolver, function, index, callee.context.module))
        given = UNKNOWN
        if declared is not PLAIN and type(declared) is not Api:
            given = resolver.value(arg, context)
            is_generic = any(type_parameter(each.annotation) for each in function.params[index])
            is_typed = is_known(declared) and not is_generic
            if given == declared or not _tells(resolver, given, is_typed):
                given = UNKNOWN
        found.append(given)
    while found and found[-1] is UNKNOWN:
        found.pop()
    return tuple(found)


def _tells(resolver: "Resolver", given: Value, is_typed: bool) -> bool:
    given = present(given)
    # Each call site makes its own literals, so passing them on and on would multiply contexts.
    if isinstance(given, (ObjectValue, ArrayValue, Closure)) and given.depth > _MAX_LITERAL_DEPTH:
        return False
    if isinstance(given, (ObjectValue, ArrayValue)) and not is_typed:
        parts = [item.value if isinstance(item, Property) else item for item in given.node.items]
        return any(
            _is_one_of(present(resolver.value(part, given.context)), _OBJECTS + _CODE)
            for part in parts
        )
    given = given.inner if isinstance(given, Items) else given
    return all(_is_one_of(part, _OBJECTS + _CODE) for part in alternatives(given))


def _is_one_of(value: Value, kinds: tuple[type, ...]) -> bool:
    return any(isinstance(side, kinds) for side in sides(value))


def _declared(
    resolver: "Resolver",
    function: Function,
    index: int,
    module: Module,
    types: TypeArguments = UNBOUND,
) -> Value:
    bindings = function.params[index]
    if bindings and bindings[0].annotation:
        return annotated(resolver, bindings[0].annotation, module, types)
    if not module.script.comments:
        return UNKNOWN
    key = function.scope, index
    return resolver.remember(module.root.answers, key, _documented, function, index, module)


def _documented(resolver: "Resolver", function: Function, index: int, module: Module) -> Value:
    return annotated(resolver, jsdoc.parameter_type(module.script, function, index), module)


def _from_callers(resolver: "Resolver", function: Function, index: int, context: Context) -> Value:
    given: list[Value] = []
    owner = function.owner
    known_as = owner.name if owner and function is owner.constructor else function.name
    if known_as:
        context.module.script.bodies.lower_mentions(known_as)
    for use in sorted(uses_of(function), key=lambda use: use.start):
        parent = use.parent
        if isinstance(parent, Call) and parent.callee is use:
            arg = parent.arg(index)
            if arg is not None and len(given) < _MAX_CALL_SITES:
                given.append(resolver.value(arg, context.around(parent.function)))
        elif index < len(offered := _offered_to(resolver, use, context.around(function.outer))):
            if is_known(offered[index]):
                return offered[index]
    value = join(given or [UNKNOWN])
    return value if all(_is_one_of(part, _OBJECTS) for part in alternatives(value)) else UNKNOWN


def _offered_to(
    resolver: "Resolver", callback: Node, context: Context, hops: int = 0
) -> Sequence[Value]:
    """What Playwright, the language or one of the suite's functions passes to a callback."""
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
    function = callee.node
    given = informative_arguments(resolver, callee, call.args, context)
    inside = resolver.context(function, callee.context, given, callee.this)
    declared: Sequence[Value] = ()
    if index < len(function.params):
        types = types_in(resolver, inside)
        declared = _parameters_of(
            resolver, _declared(resolver, function, index, inside.module, types)
        )
    passed = []
    for use in uses_of_argument(function, index):
        parent = use.parent
        if isinstance(parent, Call) and parent.callee is use:
            passed.append([resolver.value(arg, inside) for arg in parent.args])
        elif isinstance(parent, Call):
            passed.append(list(_offered_to(resolver, use, inside, hops + 1)))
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

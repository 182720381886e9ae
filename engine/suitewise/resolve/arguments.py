"""Which of a call's arguments say more than the types of the function's parameters."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from suitewise.resolve.annotated import annotated, type_parameter
from suitewise.resolve.modules import Module
from suitewise.resolve.values import (
    PLAIN,
    UNBOUND,
    UNKNOWN,
    Api,
    ArrayValue,
    ClassValue,
    Closure,
    Context,
    ExpectApi,
    Fixtures,
    Instance,
    Items,
    ObjectValue,
    TestApi,
    TypeArguments,
    Value,
    World,
    alternatives,
    is_known,
    present,
    sides,
)
from suitewise.syntax import jsdoc
from suitewise.syntax.nodes import (
    Function,
    Node,
    Property,
    Spread,
)
from suitewise.syntax.scopes import REST

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

OBJECTS = (Api, Instance, TestApi, ExpectApi, Fixtures, World)
_CODE = (Closure, ClassValue)
_MAX_LITERAL_DEPTH = 1


def informative_arguments(
    resolver: "Resolver", callee: Closure, args: Sequence[Node], context: Context
) -> tuple[Value, ...]:
    """The arguments that say more than the callee's own types; the others are unknown."""
    function, found = callee.node, []
    for index, arg in enumerate(args[: len(function.params)]):
        if isinstance(arg, Spread) or any(b.path[:1] == (REST,) for b in function.params[index]):
            break
        declared = present(declared_type(resolver, function, index, callee.context.module))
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
            is_one_of(present(resolver.value(part, given.context)), OBJECTS + _CODE)
            for part in parts
        )
    given = given.inner if isinstance(given, Items) else given
    return all(is_one_of(part, OBJECTS + _CODE) for part in alternatives(given))


def is_one_of(value: Value, kinds: tuple[type, ...]) -> bool:
    return any(isinstance(side, kinds) for side in sides(value))


def declared_type(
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

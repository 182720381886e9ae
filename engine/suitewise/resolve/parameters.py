"""What a function is given: by this call, by its types, or by how its own file uses it."""

from typing import TYPE_CHECKING

from suitewise.resolve.arguments import OBJECTS, declared_type, is_one_of
from suitewise.resolve.callbacks import offered_to
from suitewise.resolve.generics import types_in
from suitewise.resolve.values import (
    UNKNOWN,
    Context,
    Fixtures,
    Merged,
    Value,
    alternatives,
    best,
    is_known,
    join,
)
from suitewise.syntax.nodes import (
    Call,
    Function,
)
from suitewise.syntax.scopes import REST, Binding, uses_of

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

_MAX_CALL_SITES = 8


def argument_value(resolver: "Resolver", binding: Binding, context: Context) -> Value:
    """The whole argument from which a parameter's name is taken."""
    function, index = binding.function, binding.index
    assert function is not None
    declared = declared_type(resolver, function, index, context.module, types_in(resolver, context))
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
            given = default if isinstance(default, OBJECTS) else UNKNOWN
        if isinstance(given, Fixtures) and is_known(declared):
            return Merged(given, declared)
        return declared if is_known(declared) else given
    return declared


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
        elif index < len(offered := offered_to(resolver, use, context.around(function.outer))):
            if is_known(offered[index]):
                return offered[index]
    value = join(given or [UNKNOWN])
    return value if all(is_one_of(part, OBJECTS) for part in alternatives(value)) else UNKNOWN

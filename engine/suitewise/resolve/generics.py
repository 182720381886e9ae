"""What the type parameters of a class or a function stand for in one use of it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from suitewise.resolve.annotated import annotated, bound, type_parameter
from suitewise.resolve.values import (
    UNBOUND,
    ClassValue,
    Closure,
    Context,
    Instance,
    TypeArguments,
    Value,
    awaited,
    is_known,
    present,
)
from suitewise.syntax.annotations import (
    Annotation,
    Compound,
    Indexed,
    Named,
    Structure,
    TypeParameter,
)
from suitewise.syntax.nodes import Call, Function

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver


def types_in(resolver: "Resolver", context: Context) -> TypeArguments:
    """Those of the class whose method is running."""
    running: Context | None = context
    while running is not None and running.function is not None:
        owner = running.function.owner
        if owner and owner.type_params and isinstance(running.this, Instance):
            return resolver.class_types(running.this, owner)
        running = running.parent
    return UNBOUND


def inherited(
    resolver: "Resolver", child: ClassValue, types: TypeArguments, base: ClassValue
) -> TypeArguments:
    """Those that a class gives to its base."""
    given = [annotated(resolver, arg, child.context.module, types) for arg in child.node.base_args]
    return bound(resolver, base.node.type_params, given, base.context.module)


def types_of_call(
    resolver: "Resolver",
    callee: Closure | ClassValue,
    function: Function | None,
    call: Call,
    context: Context,
) -> TypeArguments:
    """As the call writes them, or else as its arguments to `function` show them."""
    params, module = callee.node.type_params, callee.context.module
    if not params:
        return UNBOUND
    if call.type_args:
        around = types_in(resolver, context)
        given = [annotated(resolver, arg, context.module, around) for arg in call.type_args]
        return bound(resolver, params, given, module)
    written = [each[0].annotation if each else None for each in function.params] if function else []
    shown: dict[TypeParameter, Value] = {}
    for annotation, arg in zip(written, call.args, strict=False):
        if any(each in params for each in _mentioned(annotation)):
            shown |= _shown(resolver, annotation, present(resolver.value(arg, context)))
    # A default holds only where no argument could have said otherwise.
    inferable = {each for annotation in written for each in _mentioned(annotation)}
    types = UNBOUND
    for param in params:
        default = None if param in inferable else param.default
        value = shown.get(param) or annotated(resolver, default, module, types)
        if is_known(value):
            types = TypeArguments((*types.pairs, (param, value)))
    return types


def _shown(
    resolver: "Resolver", annotation: Annotation | None, given: Value
) -> Iterator[tuple[TypeParameter, Value]]:
    """From `T`, from `new () => T` or a `Constructor<T>`, and from `() => T`."""
    if param := type_parameter(annotation):
        if isinstance(given, (Instance, ClassValue)):
            yield param, given
    elif isinstance(annotation, Named) and len(annotation.args) == 1:
        if isinstance(given, ClassValue) and (param := type_parameter(annotation.args[0])):
            yield param, Instance(given)
    elif isinstance(annotation, Compound) and annotation.form == "function":
        made = Instance(given) if isinstance(given, ClassValue) else resolver.returned_by(given)
        result = annotation.parts[0]
        if isinstance(result, Named) and list(result.path) == ["Promise"] and result.args:
            result, made = result.args[0], awaited(made)
        yield from _shown(resolver, result, made)


def _mentioned(annotation: Annotation | None) -> Iterator[TypeParameter]:
    inner: Sequence[Annotation] = ()
    if param := type_parameter(annotation):
        yield param
    elif isinstance(annotation, Named):
        inner = annotation.args
    elif isinstance(annotation, Compound):
        inner = annotation.parts
    elif isinstance(annotation, Structure):
        inner = list(annotation.members.values())
    elif isinstance(annotation, Indexed):
        inner = (annotation.whole,)
    for each in inner:
        yield from _mentioned(each)

"""Fields, methods, inheritance and `this`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise.resolve.annotated import annotated
from suitewise.resolve.arguments import informative_arguments
from suitewise.resolve.exports import whole_module
from suitewise.resolve.generics import inherited
from suitewise.resolve.modules import Module
from suitewise.resolve.usage import from_usage
from suitewise.resolve.values import (
    MAX_WRITES,
    PLAIN,
    UNBOUND,
    UNKNOWN,
    Api,
    ClassValue,
    Closure,
    Context,
    External,
    Instance,
    Namespace,
    ObjectValue,
    TypeArguments,
    Value,
    World,
    best,
    is_known,
    join,
    maybe,
    present,
)
from suitewise.resolve.worlds import is_step
from suitewise.syntax import jsdoc
from suitewise.syntax.nodes import Class, Field, Node, ObjectLiteral, Property, This

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

_MAX_INHERITANCE = 32


class _Level(NamedTuple):
    """One class of an object's ancestry, with the context in which its constructor ran."""

    of: ClassValue
    built: Context


def this_value(resolver: "Resolver", node: This, context: Context) -> Value:
    holder = node.holder
    if holder is None:
        return UNKNOWN
    running: Context | None = context
    while running is not None:
        if running.function is holder and running.this is not None:
            return running.this
        running = running.parent
    if holder.owner is not None:
        own = ClassValue(holder.owner, context.around(holder.outer))
        return own if holder.is_static else Instance(own)
    entry = holder.parent
    if isinstance(entry, Property) and isinstance(entry.parent, ObjectLiteral):
        return ObjectValue(entry.parent, context.around(holder.outer))
    declared = annotated(resolver, holder.this_type, context.module)
    is_world = is_step(resolver, holder, context.module)
    return World(context.module, declared) if is_world else declared


def base_of(resolver: "Resolver", of: ClassValue) -> Value | None:
    if of.node.base is None:
        return None
    base = present(resolver.value(of.node.base, of.context))
    return whole_module(resolver, base.module) if isinstance(base, Namespace) else base


def ancestry(resolver: "Resolver", owner: Instance | ClassValue) -> Iterator[ClassValue]:
    current: Value | None = owner.of if isinstance(owner, Instance) else owner
    for _ in range(_MAX_INHERITANCE):
        if not isinstance(current, ClassValue):
            return
        yield current
        current = base_of(resolver, current)


def class_types(resolver: "Resolver", instance: Instance, owner: Class) -> TypeArguments:
    types, child = instance.types, None
    for each in ancestry(resolver, instance):
        types = inherited(resolver, child, types, each) if child else types
        if each.node is owner:
            return types
        child = each
    return UNBOUND


def constructor_of(resolver: "Resolver", of: ClassValue) -> Closure | None:
    for each in ancestry(resolver, of):
        if constructor := each.node.constructor:
            return Closure(constructor, each.context)
    return None


def field_site(resolver: "Resolver", owner: Value, name: str) -> tuple[Node, Module] | None:
    """Where an object's field gets its value, or its getter is written."""
    for each in ancestry(resolver, owner) if isinstance(owner, Instance) else ():
        field = each.node.fields.get(name)
        if field and (node := field.method or next((value for value, _ in field.assigned), None)):
            return node, each.context.module
    return None


def super_member(resolver: "Resolver", node: This, name: str, context: Context) -> Value:
    this = this_value(resolver, node, context)
    if not isinstance(this, (Instance, ClassValue)) or not (node.holder and node.holder.owner):
        return UNKNOWN
    owner = node.holder.owner
    return resolver.remember(resolver.answers, (this, name, owner), member, this, name, owner)


def member(
    resolver: "Resolver", owner: Instance | ClassValue, name: str, after: Class | None = None
) -> Value:
    is_static = isinstance(owner, ClassValue)
    is_own = False
    for level in _levels(resolver, owner):
        if after is not None:
            after = None if level.of.node is after else after
            continue
        field = (level.of.node.statics if is_static else level.of.node.fields).get(name)
        if field is None:
            continue
        if field.method is not None:
            method = Closure(field.method, level.of.context, _distinct(owner, level.of))
            return resolver.returned_by(method) if field.method.is_getter else method
        is_own = is_own or bool(field.assigned or field.parameter)
        value = _field_value(resolver, owner, level, field)
        if is_known(value):
            return value
    lineage = list(ancestry(resolver, owner))
    for each in lineage:
        each.context.module.script.bodies.lower_mentions(name)
    fields = [(each.node.statics if is_static else each.node.fields).get(name) for each in lineage]
    used = from_usage(name, [use for field in fields if field for use in field.uses])
    base = base_of(resolver, lineage[-1])
    if isinstance(base, External) and not is_own:
        return used if is_known(used) else resolver.member(base, name)
    return maybe(used)


def _distinct(owner: Instance | ClassValue, defining: ClassValue) -> Value | None:
    """`this`, unless it is just what the defining class would assume."""
    if isinstance(owner, Instance):
        return owner if owner.of != defining or owner.args or owner.types.pairs else None
    return None if owner == defining else owner


def _levels(resolver: "Resolver", owner: Instance | ClassValue) -> Iterator[_Level]:
    args = owner.args if isinstance(owner, Instance) else ()
    for each in ancestry(resolver, owner):
        constructor = each.node.constructor
        if constructor is None or isinstance(owner, ClassValue):
            yield _Level(each, each.context)
            continue
        built = resolver.context(constructor, each.context, args, _distinct(owner, each))
        yield _Level(each, built)
        args = ()
        base = base_of(resolver, each)
        above = constructor_of(resolver, base) if isinstance(base, ClassValue) else None
        for call in constructor.calls if above else ():
            if above and isinstance(call.callee, This):
                args = informative_arguments(resolver, above, call.args, built)


def _field_value(
    resolver: "Resolver", owner: Instance | ClassValue, level: _Level, field: Field
) -> Value:
    node, module = level.of.node, level.of.context.module
    if field.parameter is not None:
        return resolver.value(field.parameter.node, level.built)
    annotation = field.annotation
    if annotation is None and module.script.comments:
        places = [
            field.position,
            *(value.parent.start for value, _ in field.assigned if value.parent),
        ]
        scope = node.initialiser.scope
        found = (jsdoc.declared_type(module.script, at, scope) for at in places if at is not None)
        annotation = next(filter(None, found), None)
    types = UNBOUND
    if node.type_params and isinstance(owner, Instance):
        types = class_types(resolver, owner, node)
    value = declared = annotated(resolver, annotation, module, types)
    if field.assigned and declared is not PLAIN and type(present(declared)) is not Api:
        values = []
        for assigned, function in field.assigned[:MAX_WRITES]:
            context = level.built
            if function is not node.constructor:
                context = resolver.context(
                    function, level.of.context, (), _distinct(owner, level.of)
                )
            values.append(resolver.value(assigned, context))
        value = best(join(values), declared)
    is_always_set = any(f is node.constructor or f.body is None for _, f in field.assigned)
    return value if is_always_set else maybe(value)

"""The value of a declared name."""

from typing import TYPE_CHECKING

from suitewise.resolve.annotated import annotated
from suitewise.resolve.exports import imported_value
from suitewise.resolve.generics import types_in
from suitewise.resolve.parameters import argument_value
from suitewise.resolve.usage import from_usage
from suitewise.resolve.values import (
    MAX_WRITES,
    NOTHING,
    PLAIN,
    UNKNOWN,
    Api,
    Context,
    Value,
    best,
    is_known,
    join,
    maybe,
    present,
)
from suitewise.syntax import jsdoc
from suitewise.syntax.scopes import Binding

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver


def value_of(resolver: "Resolver", binding: Binding, context: Context) -> Value:
    if binding.imported:
        return imported_value(resolver, context.module, binding.imported)
    if binding.kind == "enum":
        return PLAIN
    if binding.kind == "param":
        declared = UNKNOWN
        first = resolver.follow(argument_value(resolver, binding, context), binding.path)
    else:
        declared = _declared(resolver, binding, context)
        if declared is PLAIN or type(present(declared)) is Api:
            return declared if binding.value else maybe(declared)
        first = NOTHING
        if binding.value is not None:
            first = resolver.follow(resolver.value(binding.value, context), binding.path)
    if binding.default is not None and is_known(first):
        first = join([present(first), resolver.value(binding.default, context)])
    value = first
    if binding.writes:
        later = [
            resolver.follow(resolver.value(assigned, context), path) if assigned else PLAIN
            for _, assigned, path in binding.writes[:MAX_WRITES]
        ]
        value = join([first, *later])
    value = best(value, declared if binding.value else maybe(declared))
    if value is UNKNOWN or value is NOTHING:
        if binding.function is None:
            context.module.script.bodies.lower_mentions(binding.name)
        return from_usage(binding.name, binding.reads)
    return value


def _declared(resolver: "Resolver", binding: Binding, context: Context) -> Value:
    module = context.module
    annotation = binding.annotation
    if annotation is None and module.script.comments and not binding.path:
        annotation = jsdoc.declared_type(module.script, binding.node.start, binding.scope)
    if annotation is None:
        return UNKNOWN
    declared = annotated(resolver, annotation, module, types_in(resolver, context))
    return resolver.follow(declared, binding.path)

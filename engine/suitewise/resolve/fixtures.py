"""The value that a fixture hands to a test."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from suitewise.resolve import api_table, playwright
from suitewise.resolve.additions import has_additions
from suitewise.resolve.annotated import annotated
from suitewise.resolve.callbacks import USE
from suitewise.resolve.values import (
    NOTHING,
    PLAIN,
    UNKNOWN,
    Additions,
    Api,
    ArrayValue,
    Closure,
    Context,
    Fixtures,
    Instance,
    Layer,
    Merged,
    Shape,
    Value,
    alternatives,
    awaited,
    best,
    is_known,
    join,
    maybe,
    merge,
    present,
)
from suitewise.syntax.nodes import Call, Function, Name, Node

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

# What may stand in for a page, and have more members than it.
_RICHER = (Merged, Shape, Instance)


def fixture(resolver: "Resolver", fixtures: Fixtures, name: str) -> Value:
    builtin = playwright.builtin_fixture(name)
    for layers, definition in _definitions(resolver, fixtures, name):
        declared = _declared(resolver, layers[-1], name)
        if layers[-1].definitions is NOTHING:
            earlier = resolver.member(Fixtures(layers[:-1]), name)
            return (
                earlier if type(declared) is Api and is_known(earlier) else best(earlier, declared)
            )
        if declared is PLAIN or type(present(declared)) is Api:
            return declared
        functions = [each for each in alternatives(definition) if isinstance(each, Closure)]
        provided = [_provided(resolver, each, Fixtures(layers, name)) for each in functions]
        # An option can be given another value in the config.
        given = join(provided) if provided else maybe(definition)
        if type(builtin) is Api and not is_known(declared):
            richer = [each for each in alternatives(given) if isinstance(each, _RICHER)]
            if richer and functions:
                return merge(*richer, builtin)
            continue
        if is_known(value := best(given, declared)):
            return value
    return builtin


def fixture_function(resolver: "Resolver", fixtures: Fixtures, name: str) -> Closure | None:
    for _, definition in _definitions(resolver, fixtures, name):
        if isinstance(definition, Closure):
            return definition
    return None


def use_calls(function: Function) -> list[Call]:
    """Where a fixture's function hands its value over."""
    use = function.params[1] if len(function.params) > 1 else []
    return [
        read.parent
        for binding in use
        for read in binding.reads
        if isinstance(read.parent, Call) and read.parent.callee is read
    ]


def _definitions(
    resolver: "Resolver", fixtures: Fixtures, name: str
) -> Iterator[tuple[tuple[Layer, ...], Value]]:
    """From the last `extend` to the first, with the layers up to each."""
    count = len(fixtures.layers) - (name == fixtures.overriding)
    for end in range(count, 0, -1):
        layers = fixtures.layers[:end]
        definition = resolver.member(layers[-1].definitions, name)
        if any(isinstance(each, ArrayValue) for each in alternatives(definition)):
            definition = join(
                [_without_options(resolver, each) for each in alternatives(definition)]
            )
        yield layers, definition


def _without_options(resolver: "Resolver", definition: Value) -> Value:
    return resolver.follow(definition, (0,)) if isinstance(definition, ArrayValue) else definition


def _declared(resolver: "Resolver", layer: Layer, name: str) -> Value:
    for annotation in layer.types:
        declared = resolver.member(annotated(resolver, annotation, layer.module), name)
        if is_known(declared):
            return declared
    return UNKNOWN


def _provided(resolver: "Resolver", definition: Closure, fixtures: Fixtures) -> Value:
    context = resolver.context(definition.node, definition.context, (fixtures, USE), None)
    given = [
        _handed(resolver, call.args[0], context) for call in use_calls(definition.node) if call.args
    ]
    return awaited(join(given or [UNKNOWN]))


def _handed(resolver: "Resolver", node: Node, context: Context) -> Value:
    """With what the fixture has put on one of Playwright's objects, as in `page.menu = …`."""
    value = resolver.value(node, context)
    binding = node.binding if isinstance(node, Name) else None
    if binding and playwright.is_api(value, *api_table.MEMBERS) and has_additions(binding):
        return merge(present(value), Additions(binding, context))
    return value

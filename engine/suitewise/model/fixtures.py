"""The suite's own fixtures: which ones a test gets, and what each does before and after it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise.model.call_graph import summary_of
from suitewise.model.operations import Operation, Site, Visit
from suitewise.resolve.fixtures import fixture_function, use_calls
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import Closure, Fixtures, Layer, ObjectValue
from suitewise.source import Span
from suitewise.syntax.flow import always_leaves
from suitewise.syntax.nodes import ArrayLiteral, Constant, Function, Node, ObjectLiteral, Property
from suitewise.syntax.scopes import REST, unaliased

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile


class Fixture(NamedTuple):
    """One of the suite's fixtures. `setup` is what it does before `use`, and `teardown` after."""

    name: str
    body: Visit
    setup: list[Operation]
    teardown: list[Operation]


def asked_for(function: Function) -> list[str]:
    """The fixtures that a test, a hook or another fixture names in its first parameter."""
    first = function.params[0] if function.params else []
    return [str(binding.path[0]) for binding in first if binding.path]


def automatic(layers: Iterable[Layer]) -> list[str]:
    """The fixtures that every test gets."""
    objects = [each.definitions for each in layers if isinstance(each.definitions, ObjectValue)]
    # Kept, since each test of the suite asks.
    kept = [each.context.fact((automatic, each.node), _automatic_in, each) for each in objects]
    return [name for names in kept for name in names]


def _automatic_in(definitions: ObjectValue) -> list[str]:
    entries = [each for each in definitions.node.items if isinstance(each, Property)]
    return [entry.name for entry in entries if _is_automatic(entry.value)]


def fixtures_for(
    resolver: Resolver, layers: tuple[Layer, ...], names: Iterable[str], started: set[str]
) -> Iterator[Fixture]:
    """In the order of their set-up, each after those that it needs. `started` grows with them."""
    for name in names:
        if name not in started:
            started.add(name)
            if fixture := fixture_named(resolver, layers, name):
                yield from fixtures_for(resolver, layers, asked_for(fixture.body.function), started)
                yield fixture


def fixture_named(resolver: Resolver, layers: tuple[Layer, ...], name: str) -> Fixture | None:
    definition = fixture_function(resolver, Fixtures(layers), name)
    if definition is None:
        return None
    body = Visit.of(definition)
    operations = summary_of(resolver, body).operations
    handovers = use_calls(definition.node)
    used_at = handovers[0].end if handovers else definition.node.end
    before = [each for each in operations if each.call.end < used_at]
    return Fixture(name, body, before, [each for each in operations if each.call.start >= used_at])


def defined_fixtures(file: "SuiteFile") -> Iterator[tuple[Property, Closure]]:
    """Each entry of an `extend` in this file that is a function, with that function."""
    for call, path in file.declarations.modifiers:
        definitions = unaliased(call.args[0]) if path == ("extend",) and call.args else None
        for entry in definitions.items if isinstance(definitions, ObjectLiteral) else ():
            if isinstance(entry, Property) and entry.name:
                if isinstance(definition := file.value(_split(entry.value)[0]), Closure):
                    yield entry, definition


def fixtures_without_use(file: "SuiteFile") -> Iterator[tuple[Span, Site]]:
    """The name of each that this file defines and that never hands over, with its function."""
    for entry, definition in defined_fixtures(file):
        if _never_hands_over(definition.node):
            name = Span(entry.start, entry.start + len(entry.name.encode()))
            yield name, Visit.of(definition).site


def runs_only_on_request(definition: Node) -> bool:
    """Whether it is surely neither automatic nor an option."""
    if not isinstance(unaliased(definition), ArrayLiteral):
        return True
    options = _split(definition)[1]
    return options is not None and all(
        isinstance(item, Property) and item.name not in ("auto", "option") for item in options.items
    )


def _split(definition: Node) -> tuple[Node, ObjectLiteral | None]:
    """A fixture's function and its options, which `[function, { auto: true }]` has."""
    match definition:
        case ArrayLiteral(items=[function, ObjectLiteral() as options]):
            return function, options
    return definition, None


def _never_hands_over(function: Function) -> bool:
    """Whether a fixture's function ends without calling `use`."""
    if function.throws and always_leaves(function.body):
        return False
    takes_rest = any(REST in each.path[:1] for bindings in function.params for each in bindings)
    return not takes_rest and not any(
        use.reads for bindings in function.params[1:2] for use in bindings
    )


def _is_automatic(definition: Node) -> bool:
    options = _split(definition)[1]
    auto = options.get("auto") if options else None
    return auto is not None and not (type(auto.value) is Constant and auto.value.word == "false")

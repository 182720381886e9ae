"""The value that a type annotation describes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from suitewise.resolve import playwright
from suitewise.resolve.exports import Packaged, imported_value, locate
from suitewise.resolve.modules import Module
from suitewise.resolve.values import (
    NOTHING,
    PLAIN,
    UNBOUND,
    UNKNOWN,
    ClassValue,
    Fixtures,
    Instance,
    Items,
    Layer,
    Row,
    Shape,
    Signature,
    TestApi,
    TypeArguments,
    Value,
    awaited,
    is_known,
    join,
    merge,
    present,
    promise_of,
    sides,
)
from suitewise.syntax import jsdoc
from suitewise.syntax.annotations import (
    ABSENT,
    PRIMITIVE,
    Annotation,
    Compound,
    Generic,
    Indexed,
    Named,
    Structure,
    TypeParameter,
    optional,
)
from suitewise.syntax.scopes import Binding, Import, Scope

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

_PLAIN_GLOBALS = ("Date", "RegExp", "URL", "URLSearchParams", "Buffer", "Error", "String", "Number")
_FIXTURE_TYPES = ("PlaywrightTestArgs", "PlaywrightWorkerArgs")
# A type may be written in terms of itself, with other arguments each time.
_MAX_LEVELS = 6


class _Given(NamedTuple):
    """The type arguments after a name."""

    values: tuple[Value, ...] = ()
    level: int = 0


def annotated(
    resolver: "Resolver",
    annotation: Annotation | None,
    module: Module,
    types: TypeArguments = UNBOUND,
) -> Value:
    if annotation is None or type(annotation) is Annotation:
        return PLAIN if annotation is PRIMITIVE else NOTHING if annotation is ABSENT else UNKNOWN
    if not types.pairs:
        answers = module.root.answers
        return resolver.remember(answers, annotation, _described, annotation, module, UNBOUND)
    key = annotation, types
    return resolver.remember(resolver.answers, key, _described, annotation, module, types)


def bound(
    resolver: "Resolver",
    params: Sequence[TypeParameter],
    values: Sequence[Value],
    module: Module,
    level: int = 0,
) -> TypeArguments:
    """Pairs type parameters with their arguments, and those left over with their defaults."""
    types = UNBOUND
    for index, param in enumerate(params if level <= _MAX_LEVELS else ()):
        is_given = index < len(values)
        value = values[index] if is_given else annotated(resolver, param.default, module, types)
        if is_known(value) and value.depth < _MAX_LEVELS:
            types = TypeArguments((*types.pairs, (param, value)), level)
    return types


def type_parameter(annotation: Annotation | None) -> TypeParameter | None:
    """The one that this is the name of."""
    if not isinstance(annotation, Named) or len(annotation.path) != 1 or annotation.of_value:
        return None
    found = annotation.scope.find_type(annotation.path[0])
    return found[0] if isinstance(found, list) and isinstance(found[0], TypeParameter) else None


def _described(
    resolver: "Resolver", annotation: Annotation, module: Module, types: TypeArguments
) -> Value:
    if isinstance(annotation, Named):
        return _named(resolver, annotation, module, types)
    if isinstance(annotation, Structure):
        return Shape(annotation, module, types)
    if isinstance(annotation, Indexed):
        return resolver.member(annotated(resolver, annotation.whole, module, types), annotation.key)
    assert isinstance(annotation, Compound)
    if annotation.form == "function":
        result, *params = annotation.parts
        return Signature(annotated(resolver, result, module, types), tuple(params), module, types)
    parts = [annotated(resolver, part, module, types) for part in annotation.parts]
    match annotation.form:
        case "union":
            return join(parts)
        case "array":
            return Items(parts[0])
        case "tuple":
            return Row(*parts)
    return _intersection(parts)


def _intersection(parts: list[Value]) -> Value:
    known = [part for part in parts if is_known(part)]
    return merge(*known) if known else UNKNOWN


def _named(resolver: "Resolver", named: Named, module: Module, types: TypeArguments) -> Value:
    if not named.path:
        return UNKNOWN
    if named.of_value:
        return _value_named(resolver, named, module)
    if param := type_parameter(named):
        # `<Pages = typeof pages>` only gives a name to the type of a local value.
        is_alias = isinstance(param.default, Named) and param.default.of_value
        fallback = param.constraint or (param.default if is_alias else None)
        return types.get(param) or annotated(resolver, fallback, module, types)
    head, *rest = named.path
    found = None if named.specifier else named.scope.find_type(head)
    if found is None and not (rest or named.specifier):
        generic = _global(resolver, named, module, types)
        if generic is not None:
            return generic
    args = tuple(annotated(resolver, arg, module, types) for arg in named.args)
    given = _Given(args, types.level + 1 if args else 0)
    if named.specifier:
        value = _imported(resolver, module, Import(named.specifier, head), given)
    elif isinstance(found, Binding) and found.imported and rest:
        value = _imported(resolver, module, Import(found.imported.specifier, rest[0]), given)
    else:
        value = UNKNOWN if rest else _declared(resolver, module, named.scope, head, given)
    if args and value == TestApi():
        return TestApi((Layer(NOTHING, tuple(named.args), module),))
    return value


def _value_named(resolver: "Resolver", named: Named, module: Module) -> Value:
    head, *rest = named.path
    if named.specifier:
        value = imported_value(resolver, module, Import(named.specifier, head))
    else:
        binding = named.scope.find(head)
        value = resolver.value(binding.node, module.root) if binding else UNKNOWN
    return resolver.follow(value, tuple(rest))


def _declared(
    resolver: "Resolver", module: Module, scope: Scope, name: str, given: _Given
) -> Value:
    found = scope.find_type(name) or scope.find(name)
    if isinstance(found, list):
        return _intersection([_applied(resolver, part, module, given) for part in found])
    if found is None:
        return annotated(resolver, jsdoc.defined_type(module.script, name), module)
    if found.imported:
        return _imported(resolver, module, found.imported, given)
    if found.kind == "enum":
        return PLAIN
    return _instance(resolver, resolver.value(found.node, module.root), given)


def _applied(resolver: "Resolver", declared: Annotation, module: Module, given: _Given) -> Value:
    if isinstance(declared, TypeParameter):
        return UNKNOWN
    if not isinstance(declared, Generic):
        return annotated(resolver, declared, module)
    types = bound(resolver, declared.params, given.values, module, given.level)
    return annotated(resolver, declared.body, module, types)


def _imported(resolver: "Resolver", importer: Module, imported: Import, given: _Given) -> Value:
    found = locate(resolver.modules, importer.path, imported)
    if isinstance(found, Packaged):
        if not playwright.is_playwright(found.package):
            return UNKNOWN
        return (
            Fixtures(()) if found.name in _FIXTURE_TYPES else playwright.exported_type(found.name)
        )
    if found is None:
        return UNKNOWN
    module, what, _ = found
    if isinstance(what, str):
        scope = module.outline.scope
        answers = resolver.answers if given.values else module.root.answers
        key = module, what, given
        return resolver.remember(answers, key, _declared, module, scope, what, given)
    return _instance(resolver, imported_value(resolver, importer, imported), given)


def _instance(resolver: "Resolver", of: Value, given: _Given) -> Value:
    if not isinstance(of, ClassValue):
        return UNKNOWN
    types = bound(resolver, of.node.type_params, given.values, of.context.module, given.level)
    return Instance(of, (), types)


def _partial(value: Value) -> Value:
    """Only of interfaces, whose members can be marked as optional."""
    parts: list[Value] = []
    for side in sides(value):
        if isinstance(side, Shape):
            members = {name: optional(each) for name, each in side.structure.members.items()}
            parts.append(Shape(Structure(members), side.module, side.types))
    return _intersection(parts)


def _global(
    resolver: "Resolver", named: Named, module: Module, types: TypeArguments
) -> Value | None:
    name = named.path[0]
    if name in _PLAIN_GLOBALS:
        return PLAIN
    if not named.args:
        return promise_of(UNKNOWN) if name == "Promise" else None
    if name == "Record":
        return Shape(Structure({"": optional(named.args[-1])}), module, types)
    if name in ("Map", "ReadonlyMap"):
        lookup = Compound("function", optional(named.args[-1]))
        return Shape(Structure({"get": lookup}), module, types)
    first = annotated(resolver, named.args[0], module, types)
    match name:
        case "Promise" | "PromiseLike":
            return promise_of(first)
        case "Array" | "ReadonlyArray":
            return Items(first)
        case "Readonly" | "Required" | "Pick" | "Omit":
            return first
        case "Partial":
            return _partial(first)
        case "NonNullable":
            return present(first)
        case "Awaited":
            return awaited(first)
        case "InstanceType":
            return _instance(resolver, first, _Given())
        case "ReturnType":
            return resolver.returned_by(first)
    return None

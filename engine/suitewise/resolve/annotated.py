"""The value that a type annotation describes."""

from typing import TYPE_CHECKING

from suitewise.resolve import playwright
from suitewise.resolve.exports import Packaged, imported_value, locate
from suitewise.resolve.modules import Module
from suitewise.resolve.values import (
    NOTHING,
    PLAIN,
    UNKNOWN,
    ClassValue,
    Fixtures,
    Instance,
    Items,
    Merged,
    Row,
    Shape,
    Signature,
    Value,
    awaited,
    is_known,
    join,
    present,
    promise_of,
)
from suitewise.syntax import jsdoc
from suitewise.syntax.annotations import (
    ABSENT,
    PRIMITIVE,
    Annotation,
    Compound,
    Indexed,
    Named,
    Structure,
    optional,
)
from suitewise.syntax.nodes import Node
from suitewise.syntax.scopes import Binding, Import, Scope

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

_PLAIN_GLOBALS = ("Date", "RegExp", "URL", "URLSearchParams", "Buffer", "Error", "String", "Number")
_FIXTURE_TYPES = ("PlaywrightTestArgs", "PlaywrightWorkerArgs")


def annotated(resolver: "Resolver", annotation: Annotation | None, module: Module) -> Value:
    if annotation is None or type(annotation) is Annotation:
        return PLAIN if annotation is PRIMITIVE else NOTHING if annotation is ABSENT else UNKNOWN
    return resolver.remember(module.root.answers, annotation, _described, annotation, module)


def _described(resolver: "Resolver", annotation: Annotation, module: Module) -> Value:
    if isinstance(annotation, Named):
        return _named(resolver, annotation, module)
    if isinstance(annotation, Structure):
        return Shape(annotation, module)
    if isinstance(annotation, Indexed):
        return resolver.member(annotated(resolver, annotation.whole, module), annotation.key)
    assert isinstance(annotation, Compound)
    parts = [annotated(resolver, part, module) for part in annotation.parts]
    match annotation.form:
        case "union":
            return join(parts)
        case "array":
            return Items(parts[0])
        case "tuple":
            return Row(*parts)
        case "function":
            return Signature(parts[0])
    return _intersection(parts)


def _intersection(parts: list[Value]) -> Value:
    known = [part for part in parts if is_known(part)]
    return Merged(*known) if len(known) > 1 else known[0] if known else UNKNOWN


def _named(resolver: "Resolver", named: Named, module: Module) -> Value:
    if not named.path:
        return UNKNOWN
    head, *rest = named.path
    if named.of_value:
        return _value_named(resolver, named, module)
    if named.specifier:
        return _imported(resolver, module, Import(named.specifier, head))
    found = named.scope.find_type(head)
    if isinstance(found, Binding) and found.imported and rest:
        return _imported(resolver, module, Import(found.imported.specifier, rest[0]))
    if found is None and not rest:
        generic = _global(resolver, named, module)
        if generic is not None:
            return generic
    return UNKNOWN if rest else _declared(resolver, module, named.scope, head)


def _value_named(resolver: "Resolver", named: Named, module: Module) -> Value:
    head, *rest = named.path
    if named.specifier:
        value = imported_value(resolver, module, Import(named.specifier, head))
    else:
        binding = named.scope.find(head)
        value = resolver.value(binding.node, module.root) if binding else UNKNOWN
    for name in rest:
        value = resolver.member(value, name)
    return value


def _declared(resolver: "Resolver", module: Module, scope: Scope, name: str) -> Value:
    found = scope.find_type(name) or scope.find(name)
    if isinstance(found, list):
        return _intersection([annotated(resolver, part, module) for part in found])
    if found is None:
        return annotated(resolver, jsdoc.defined_type(module.script, name), module)
    if found.imported:
        return _imported(resolver, module, found.imported)
    return PLAIN if found.kind == "enum" else _instance(resolver.value(found.node, module.root))


def _imported(resolver: "Resolver", importer: Module, imported: Import) -> Value:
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
        return resolver.remember(module.root.answers, what, _declared, module, scope, what)
    if isinstance(what, Node):
        return _instance(resolver.value(what, module.root))
    return _instance(imported_value(resolver, importer, imported))


def _instance(value: Value) -> Value:
    return Instance(value) if isinstance(value, ClassValue) else UNKNOWN


def _global(resolver: "Resolver", named: Named, module: Module) -> Value | None:
    name = named.path[0]
    if name in _PLAIN_GLOBALS:
        return PLAIN
    if not named.args:
        return promise_of(UNKNOWN) if name == "Promise" else None
    if name == "Record":
        return Shape(Structure({"": optional(named.args[-1])}), module)
    first = annotated(resolver, named.args[0], module)
    match name:
        case "Promise" | "PromiseLike":
            return promise_of(first)
        case "Array" | "ReadonlyArray":
            return Items(first)
        case "Readonly" | "Required" | "Pick" | "Omit":
            return first
        case "NonNullable":
            return present(first)
        case "Awaited":
            return awaited(first)
        case "InstanceType":
            return _instance(first)
        case "ReturnType":
            return resolver.returned_by(first)
    return None

"""The value of `a.b` and `a[b]`."""

from typing import TYPE_CHECKING

from suitewise.resolve import classes, fixtures, playwright
from suitewise.resolve.annotated import annotated
from suitewise.resolve.exports import imported_value, own_export
from suitewise.resolve.usage import from_usage
from suitewise.resolve.values import (
    CIRCULAR,
    PLAIN,
    UNKNOWN,
    Api,
    ArrayValue,
    BuiltinMethod,
    ClassValue,
    Closure,
    Context,
    Either,
    ExpectApi,
    Expectation,
    External,
    Fixtures,
    Instance,
    Items,
    Maybe,
    Merged,
    Namespace,
    ObjectValue,
    PlaywrightExport,
    Promise,
    Row,
    Shape,
    TestApi,
    Value,
    best,
    is_known,
    join,
    maybe,
    present,
)
from suitewise.syntax.nodes import Call, Function, Member, Node, Number, Property, Spread, This
from suitewise.syntax.scopes import EACH, REST, Step

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver

_MAX_EXTERNAL_PATH = 8


def accessed(resolver: "Resolver", node: Member, context: Context) -> Value:
    target = node.object
    if type(target) is This and target.is_super:
        return classes.super_member(resolver, target, node.name, context)
    owner = resolver.value(target, context)
    if type(owner) is Api:
        return playwright.api_member(owner, node.name)
    if not node.name:
        index = node.index
        is_position = isinstance(index, Number) and index.value.is_integer()
        position = int(index.value) if isinstance(index, Number) and is_position else None
        return maybe(part(resolver, owner, position))
    if owner is UNKNOWN and isinstance(node.parent, Call) and isinstance(target, (Member, Call)):
        owner = from_usage(target.name if isinstance(target, Member) else "", (target,))
    return member(resolver, owner, node.name)


def member(resolver: "Resolver", owner: Value, name: str) -> Value:
    match owner:
        case Api():
            return playwright.api_member(owner, name)
        case Expectation():
            return playwright.expectation_member(owner, name)
        case Instance() | ClassValue():
            return resolver.remember(resolver.answers, (owner, name), classes.member, owner, name)
        case TestApi():
            return playwright.test_member(owner, name)
        case Fixtures():
            return resolver.remember(resolver.answers, (owner, name), fixtures.fixture, owner, name)
        case External():
            return External(owner.package, (*owner.path, name)[-_MAX_EXTERNAL_PATH:])
        case Maybe():
            return member(resolver, owner.inner, name)
        case ObjectValue():
            key = owner.node, name
            return resolver.remember(owner.context.answers, key, _property, owner, name)
        case Namespace(module=module):
            own = own_export(module, name)
            return resolver.remember(module.root.answers, own, imported_value, module, own)
        case Shape(structure=structure):
            declared = structure.members.get(name) or structure.members.get("")
            return annotated(resolver, declared, owner.module)
        case ExpectApi():
            return playwright.expect_member(owner, name)
        case Either():
            return join([member(resolver, option, name) for option in owner.parts])
        case Merged():
            found = UNKNOWN
            for side in owner.parts:
                other = member(resolver, side, name)
                found = best(found, other) if is_known(found) else other
            return found
        case PlaywrightExport():
            return playwright.exported_value(name)
        case Items() | ArrayValue() | Row() | Promise() | Closure():
            return PLAIN if name == "length" else BuiltinMethod(owner, name)
    return owner if owner is PLAIN or owner is CIRCULAR else UNKNOWN


def part(resolver: "Resolver", whole: Value, step: Step) -> Value:
    """`step` is a name, a position, EACH, REST, or None for a key that is computed."""
    if isinstance(step, str):
        return member(resolver, whole, step)
    whole = present(whole)
    if step == REST or whole is PLAIN or whole is CIRCULAR:
        return whole if not isinstance(whole, (Row, ArrayValue)) else UNKNOWN
    if isinstance(whole, Items):
        return whole.inner
    if isinstance(whole, Row):
        chosen = whole.parts if step is None or step == EACH else whole.parts[step : step + 1]
        return join(chosen or [UNKNOWN])
    if isinstance(whole, (ArrayValue, ObjectValue)):
        return resolver.remember(whole.context.answers, (whole.node, step), _item, whole, step)
    if isinstance(whole, Shape):
        return annotated(resolver, whole.structure.members.get(""), whole.module)
    if isinstance(whole, Either):
        return join([part(resolver, option, step) for option in whole.parts])
    return UNKNOWN


def _item(resolver: "Resolver", whole: ArrayValue | ObjectValue, step: int | None) -> Value:
    items = whole.node.items
    is_positional = isinstance(whole, ArrayValue) and not any(type(i) is Spread for i in items)
    if step is not None and step != EACH and is_positional:
        items = items[step : step + 1]
    values = []
    for item in items:
        if isinstance(item, Spread):
            values.append(part(resolver, resolver.value(item.value, whole.context), None))
        else:
            inner = item.value if isinstance(item, Property) else item
            values.append(resolver.value(inner, whole.context))
    return join(values or [UNKNOWN])


def _property(resolver: "Resolver", owner: ObjectValue, name: str) -> Value:
    for item in reversed(owner.node.items):
        if isinstance(item, Spread):
            found = member(resolver, resolver.value(item.value, owner.context), name)
            if is_known(found) and not isinstance(found, External) and found is not PLAIN:
                return found
        elif isinstance(item, Property) and item.name == name:
            return _entry(resolver, item.value, owner.context)
    return UNKNOWN


def _entry(resolver: "Resolver", node: Node, context: Context) -> Value:
    value = resolver.value(node, context)
    if isinstance(node, Function) and node.is_getter:
        return resolver.returned_by(value)
    return value if is_known(value) else UNKNOWN

"""The value of `a.b` and `a[b]`."""

from typing import TYPE_CHECKING

from suitewise.resolve import classes, fixtures, playwright, worlds
from suitewise.resolve.additions import added_member, added_to
from suitewise.resolve.annotated import annotated
from suitewise.resolve.exports import imported_value, own_export
from suitewise.resolve.usage import from_usage
from suitewise.resolve.values import (
    CIRCULAR,
    NOTHING,
    PLAIN,
    UNKNOWN,
    Additions,
    Api,
    ApiMethod,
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
    Signature,
    TestApi,
    Value,
    World,
    best,
    is_known,
    join,
    maybe,
    present,
)
from suitewise.syntax.nodes import (
    Call,
    Function,
    Member,
    Node,
    Number,
    Property,
    Spread,
    This,
)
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
        if isinstance(index := node.index, Number) and index.value.is_integer():
            return maybe(part(resolver, owner, int(index.value)))
        return maybe(part(resolver, owner, None))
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
            return resolver.remember(
                owner.context.answers, (owner.node, name), _property, owner, name
            )
        case Namespace(module=module):
            own = own_export(module, name)
            return resolver.remember(module.root.answers, own, imported_value, module, own)
        case Shape(structure=structure):
            declared = structure.members.get(name) or structure.members.get("")
            return annotated(resolver, declared, owner.module, owner.types)
        case ExpectApi():
            return playwright.expect_member(owner, name)
        case Either():
            return _member_of_either(resolver, owner, name)
        case World():
            return resolver.remember(resolver.answers, (owner, name), worlds.member, owner, name)
        case Additions(binding=binding, context=context):
            key = binding, name
            return resolver.remember(context.answers, key, added_member, binding, name, context)
        case Closure() if is_known(added := added_to(resolver, owner.node, name, owner.context)):
            return added
        case Merged():
            found = UNKNOWN
            for side in owner.parts:
                other = member(resolver, side, name)
                found = _of_both(found, other) if is_known(found) else other
            return found
        case PlaywrightExport():
            return playwright.exported_value(name)
        case Items() | ArrayValue() | Row() | Promise() | Closure():
            return PLAIN if name == "length" else BuiltinMethod(owner, name)
    return owner if owner is PLAIN or owner is CIRCULAR else UNKNOWN


def _member_of_either(resolver: "Resolver", owner: Either, name: str) -> Value:
    """Code that uses a member expects one of the shapes that have it."""
    values = [member(resolver, option, name) for option in owner.parts]
    found = join(
        NOTHING if value is UNKNOWN and _lacks(resolver, option, name) else value
        for option, value in zip(owner.parts, values, strict=True)
    )
    return UNKNOWN if found is NOTHING else found


def _lacks(resolver: "Resolver", owner: Value, name: str) -> bool:
    """Whether it surely has no such member, as opposed to one that is not understood."""
    match owner:
        case Api():
            return True
        case Shape():
            return not owner.structure.members.keys() & {name, ""}
        case Merged():
            return all(_lacks(resolver, side, name) for side in owner.parts)
        case Instance():
            lineage = [each.node for each in classes.ancestry(resolver, owner)]
            return lineage[-1].base is None and not any(name in each.fields for each in lineage)
        case ObjectValue():
            return all(
                _leaves_out(resolver, item, name, owner.context) for item in owner.node.items
            )
    return False


def _leaves_out(resolver: "Resolver", item: Node, name: str, context: Context) -> bool:
    if isinstance(item, Spread):
        spread = resolver.value(item.value, context)
        # One level only, since an object may be spread into itself.
        return isinstance(spread, ObjectValue) and all(
            type(each) is Property and _leaves_out(resolver, each, name, spread.context)
            for each in spread.node.items
        )
    if not isinstance(item, Property) or item.key is not None:
        return False
    return item.name != name or resolver.value(item.value, context) is NOTHING


def _of_both(first: Value, second: Value) -> Value:
    """A type that redeclares a method of Playwright's may have taken its promise away."""
    if type(second) is BuiltinMethod:
        return first
    if type(first) is ApiMethod and type(present(second)) is Closure:
        # One that is patched in place nearly always goes on to the original.
        return first
    for own, method in ((first, second), (second, first)):
        if type(own) is Signature and type(method) is ApiMethod:
            agree = (type(own.inner) is Promise) == (type(method.result) is Promise)
            return method if agree else own
    return best(first, second)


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
        return annotated(resolver, whole.structure.members.get(""), whole.module, whole.types)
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
            found = resolver.value(item.value, owner.context)
            if found is NOTHING:
                break
            if isinstance(item.value, Function) and item.value.is_getter:
                return resolver.returned_by(found)
            return found if is_known(found) else UNKNOWN
    added = added_to(resolver, owner.node, name, owner.context)
    return added if is_known(added) else UNKNOWN

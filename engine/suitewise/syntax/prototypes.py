"""Reads a constructor function and its `prototype` as the class that they stand for."""

from collections.abc import Iterator

from suitewise.syntax.builder import Contents
from suitewise.syntax.nodes import (
    Assign,
    Class,
    Function,
    Member,
    ObjectLiteral,
    Property,
    This,
)
from suitewise.syntax.scopes import Binding


def link_prototypes(contents: Contents) -> None:
    """Names must be bound by now."""
    for binding in contents.scope.names.values():
        constructor = binding.sole_value
        if not isinstance(constructor, Function) or constructor.is_arrow:
            continue
        if methods := dict(_methods(binding)):
            initialiser = Function(constructor.start, constructor.end, None)
            initialiser.scope = contents.scope
            owner = Class(constructor.start, constructor.end, binding.name, initialiser)
            owner.binding, binding.value, binding.kind = binding, owner, "class"
            for name, method in {**methods, "constructor": constructor}.items():
                _adopt(owner, name, method)


def _methods(binding: Binding) -> Iterator[tuple[str, Function]]:
    for read in binding.reads:
        prototype = read.parent
        if not isinstance(prototype, Member) or prototype.name != "prototype":
            continue
        target = prototype.parent if isinstance(prototype.parent, Member) else prototype
        value = target.parent.value if isinstance(target.parent, Assign) else None
        if isinstance(value, Function) and target is not prototype:
            yield target.name, value
        for entry in value.items if isinstance(value, ObjectLiteral) else ():
            if isinstance(entry, Property) and isinstance(entry.value, Function):
                yield entry.name, entry.value


def _adopt(owner: Class, name: str, method: Function) -> None:
    method.owner, method.name = owner, name
    owner.field(name, False).method = method
    for node in method.walk():
        if isinstance(node, This) and node.holder is method and isinstance(node.parent, Member):
            member = node.parent
            field = owner.field(member.name, False)
            field.uses.append(member)
            write = member.parent
            if isinstance(write, Assign) and write.target is member and write.value:
                field.assigned.append((write.value, method))

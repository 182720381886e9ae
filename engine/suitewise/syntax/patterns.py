"""Lowers the left side of a declaration or assignment, destructuring included."""

from typing import NamedTuple

from tree_sitter import Node as Cst

from suitewise.errors import Unreadable
from suitewise.syntax.builder import MAX_NESTING, TOO_DEEP, Builder
from suitewise.syntax.literals import property_name
from suitewise.syntax.nodes import Group, Name, Node
from suitewise.syntax.scopes import REST, Binding, Path, Write

_NAMES = ("identifier", "shorthand_property_identifier_pattern")


class _Target(NamedTuple):
    name: Name
    path: Path
    default: Node | None


def declare_pattern(
    builder: Builder, cst: Cst, kind: str, value: Node | None = None, path: Path = ()
) -> tuple[Node, list[Binding]]:
    if cst.type == "identifier":
        binding = builder.declare(builder.name(cst), kind, value)
        binding.path = path
        return binding.node, [binding]
    node, targets = _read(builder, cst, path)
    bindings = []
    for target in targets:
        binding = builder.declare(target.name, kind, value)
        binding.path, binding.default = target.path, target.default
        bindings.append(binding)
    return node, bindings


def assign_pattern(builder: Builder, cst: Cst, value: Node | None, path: Path = ()) -> Node:
    node, targets = _read(builder, cst, path)
    builder.writes += [(Write(name, value, steps), builder.scope) for name, steps, _ in targets]
    return node


def _read(builder: Builder, cst: Cst, path: Path) -> tuple[Node, list[_Target]]:
    targets: list[_Target] = []
    parts: list[Node] = []
    _collect(builder, cst, path, None, targets, parts)
    if len(parts) == 1 and not cst.type.endswith("_pattern"):
        return parts[0], targets
    return Group(cst.start_byte, cst.end_byte, "pattern", parts), targets


def _collect(
    builder: Builder,
    cst: Cst | None,
    path: Path,
    default: Node | None,
    targets: list[_Target],
    parts: list[Node],
) -> None:
    if cst is None:
        return
    if len(path) > MAX_NESTING:
        raise Unreadable(TOO_DEEP)
    kind = cst.type
    if kind in _NAMES:
        name = builder.name(cst)
        targets.append(_Target(name, path if kind == "identifier" else (*path, name.name), default))
        parts.append(name)
    elif kind == "object_pattern":
        for child in cst.named_children:
            _collect(builder, child, path, None, targets, parts)
    elif kind == "array_pattern":
        index = 0
        for child in cst.children:
            if child.type == ",":
                index += 1
            elif child.is_named:
                steps = path if child.type == "rest_pattern" else (*path, index)
                _collect(builder, child, steps, None, targets, parts)
    elif kind == "pair_pattern":
        key, computed = property_name(builder, cst.child_by_field_name("key"))
        parts += [computed] if computed else []
        value = cst.child_by_field_name("value")
        _collect(builder, value, (*path, key or None), None, targets, parts)
    elif kind in ("assignment_pattern", "object_assignment_pattern"):
        fallback = builder.field(cst, "right")
        _collect(builder, cst.child_by_field_name("left"), path, fallback, targets, parts)
        parts.append(fallback)
    elif kind == "rest_pattern":
        for child in cst.named_children:
            _collect(builder, child, (*path, REST), None, targets, parts)
    elif kind != "comment":
        parts.append(builder.lower(cst))

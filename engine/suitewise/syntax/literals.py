"""Lowers strings, numbers, objects and arrays."""

import re

from tree_sitter import Node as Cst

from suitewise.patterns import pattern
from suitewise.syntax.builder import Builder, lowers
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Constant,
    Node,
    Number,
    ObjectLiteral,
    Property,
    Template,
    Text,
)

_ESCAPE = pattern(r"\\(u\{[0-9a-fA-F]{1,5}\}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|\r\n|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "0": "\0", "\n": "", "\r\n": ""}


def unescape(raw: str) -> str:
    if "\\" not in raw:
        return raw
    # Through UTF-16, so that an escaped surrogate pair becomes its one character.
    text = _ESCAPE.sub(_escaped, raw)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _escaped(found: re.Match[str]) -> str:
    body = found[1]
    return chr(int(body[1:].strip("{}"), 16)) if len(body) > 2 else _ESCAPED.get(body, body)


def property_name(builder: Builder, cst: Cst | None) -> tuple[str, Node | None]:
    """The name of a key, or the expression that computes it."""
    if cst is None:
        return "", None
    kind = cst.type
    if kind == "computed_property_name":
        key = builder.operand(cst)
        return (key.value, None) if isinstance(key, Text) else ("", key)
    text = builder.text(cst)
    return unescape(text[1:-1]) if kind == "string" else text, None


@lowers("string")
def _string(builder: Builder, cst: Cst) -> Node:
    start, end = cst.start_byte, cst.end_byte
    raw = builder.data[start + 1 : end - 1].decode(errors="replace")
    return Text(start, end, unescape(raw) if "\\" in raw else raw)


@lowers("template_string")
def _template(builder: Builder, cst: Cst) -> Node:
    start, end = cst.start_byte, cst.end_byte
    pieces: list[bytes] = []
    holes: list[Node] = []
    done = start + 1
    for child in cst.named_children:
        if child.type == "template_substitution":
            pieces.append(builder.data[done : child.start_byte])
            holes.append(builder.operand(child))
            done = child.end_byte
    pieces.append(builder.data[done : end - 1])
    parts = [unescape(piece.decode(errors="replace").replace("\r\n", "\n")) for piece in pieces]
    return Template(start, end, parts, holes) if holes else Text(start, end, parts[0])


@lowers("number")
def _number(builder: Builder, cst: Cst) -> Node:
    text = builder.text(cst).removesuffix("n")
    try:
        value = float(int(text, 0) if text[1:2].lower() in ("x", "o", "b") else text)
    except (ValueError, OverflowError):
        value = float("nan")
    return Number(cst.start_byte, cst.end_byte, value)


@lowers("true", "false", "null", "undefined", "regex")
def _constant(builder: Builder, cst: Cst) -> Node:
    return Constant(cst.start_byte, cst.end_byte, builder.text(cst))


@lowers("array")
def _array(builder: Builder, cst: Cst) -> Node:
    return ArrayLiteral(cst.start_byte, cst.end_byte, builder.lower_all(cst))


@lowers("object")
def _object(builder: Builder, cst: Cst) -> Node:
    return ObjectLiteral(cst.start_byte, cst.end_byte, builder.lower_all(cst))


@lowers("pair")
def _pair(builder: Builder, cst: Cst) -> Node:
    name, key = property_name(builder, cst.child(0))
    return Property(cst.start_byte, cst.end_byte, name, key, builder.field(cst, "value"))


@lowers("shorthand_property_identifier")
def _shorthand(builder: Builder, cst: Cst) -> Node:
    name = builder.name(cst)
    builder.reads.append((name, builder.scope))
    return Property(name.start, name.end, name.name, None, name)

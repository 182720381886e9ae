"""Works out expressions that are the same on every run."""

import operator
from collections.abc import Callable
from typing import Any

from suitewise.syntax.nodes import (
    ArrayLiteral,
    Binary,
    Constant,
    Name,
    Node,
    Number,
    ObjectLiteral,
    Property,
    Text,
    Unary,
)
from suitewise.syntax.scopes import unaliased

VARIES, UNDEFINED = object(), object()
_WORDS = {"true": True, "false": False, "null": None, "undefined": UNDEFINED}
_OPERATORS: dict[str, Callable[[Any, Any], object]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<": operator.lt,
    ">": operator.gt,
    "===": operator.eq,
    "!==": operator.ne,
}


def constant_value(node: Node) -> object:
    """The Python counterpart of a constant expression, or VARIES."""
    if isinstance(node, Name):
        # An array or object behind a name may have been changed since.
        node = unaliased(node)
        if not isinstance(node, (Text, Number, Constant)):
            return VARIES
    match node:
        case Text() | Number():
            return node.value
        case Constant():
            return _WORDS.get(node.word, VARIES)
        case Unary(operator="!" | "-"):
            inner = constant_value(node.value)
            if node.operator == "!" and inner is not VARIES:
                return not is_truthy(inner)
            return -inner if isinstance(inner, float) else VARIES
        case Binary() if node.operator in _OPERATORS:
            left, right = constant_value(node.left), constant_value(node.right)
            is_text = node.operator not in "-*" and isinstance(left, str) and isinstance(right, str)
            if is_text or (isinstance(left, float) and isinstance(right, float)):
                return _OPERATORS[node.operator](left, right)
        case ArrayLiteral():
            items = [constant_value(item) for item in node.items]
            return VARIES if VARIES in items else items
        case ObjectLiteral():
            named = [item for item in node.items if isinstance(item, Property) and item.name]
            entries = {item.name: constant_value(item.value) for item in named}
            return VARIES if len(named) < len(node.items) or VARIES in entries.values() else entries
    return VARIES


def is_truthy(value: object) -> bool:
    return isinstance(value, (list, dict)) or (value is not UNDEFINED and bool(value))

"""Reads the protocol's messages, with room for what a later version of it adds."""

from enum import Enum
from typing import Any

from lsprotocol import types
from pygls.protocol import default_converter


def lenient_converter() -> Any:
    """LSP 3.17 has a server ignore a value that it does not know; lsprotocol would refuse it."""
    converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in vars(types).values():
        if isinstance(kind, type) and issubclass(kind, Enum):
            converter.register_structure_hook(kind, _member_or_value)
    return converter


def _member_or_value(value: object, kind: type[Enum]) -> object:
    try:
        return kind(value)
    except ValueError:
        return value

"""The values that a suite hands to the application, each with the name that it goes by."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise.model.api_calls import POSITIONS, REQUESTS, TEXT_ENTRY
from suitewise.resolve.values import Closure, TestApi
from suitewise.syntax.nodes import Call, Member, Name, Node, ObjectLiteral, Property
from suitewise.syntax.scopes import unaliased

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_CONFIGURING = ("newContext", "setExtraHTTPHeaders", "setHTTPCredentials")
_MAX_DEPTH = 4


class Input(NamedTuple):
    """A value that goes to the application.

    `name` is a key or a parameter, or for a value that `is_typed`, the field's locator.
    """

    name: str
    value: Node
    call: Call
    is_typed: bool = False


def inputs_in(file: "SuiteFile") -> Iterator[Input]:
    for api in file.api_calls(*TEXT_ENTRY):
        call = api.call
        field, value = (api.selector, call.arg(1)) if api.selector else (call.receiver, call.arg(0))
        if field and value and not api.on("Keyboard"):
            yield Input(_field_name(file, field), value, call, is_typed=True)
    sending = [api.call for api in file.api_calls(*REQUESTS) if api.on("APIRequestContext")]
    sending += [api.call for api in file.api_calls(*_CONFIGURING)]
    sending += [call for call, api in file.calls_of(TestApi) if api.path == ("use",)]
    sending += file.script.calls_by_name.get("defineConfig", ())
    for call in sending:
        for arg in call.args:
            yield from _entries(arg, call, 0)
    for call, callee in file.calls_of(Closure):
        for arg, bindings in zip(call.args, callee.node.params, strict=False):
            if len(bindings) == 1 and not bindings[0].path:
                yield Input(bindings[0].name, arg, call)
            yield from _entries(arg, call, 0)


def _field_name(file: "SuiteFile", field: Node) -> str:
    """The last step to a field: a form or a page around it may be named after anything."""
    own_name = field.name if isinstance(field, (Name, Member)) else ""
    field = unaliased(field)
    while isinstance(field, Call) and field.name in POSITIONS and field.receiver:
        field = field.receiver
    if isinstance(field, (Name, Member)):
        return f"{own_name} {field.name}"
    parts = field.args if isinstance(field, Call) else [field]
    method = field.name if isinstance(field, Call) else ""
    return " ".join([own_name, method, *(file.source.slice(part)[:200] for part in parts)])


def _entries(node: Node, call: Call, depth: int) -> Iterator[Input]:
    node = unaliased(node)
    if not isinstance(node, ObjectLiteral) or depth > _MAX_DEPTH:
        return
    for entry in node.items:
        if isinstance(entry, Property):
            yield Input(entry.name, entry.value, call)
            yield from _entries(entry.value, call, depth + 1)

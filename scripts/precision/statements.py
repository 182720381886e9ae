"""Finds `await call();` statements by syntax alone. Nothing here may come from suitewise."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import tree_sitter_typescript as grammars
from tree_sitter import Language, Node, Parser

Shape = Literal["assertion", "other assertion", "action", "call"]

_RETRYING = frozenset(
    """toBeAttached toBeChecked toBeDisabled toBeEditable toBeEmpty toBeEnabled toBeFocused
    toBeHidden toBeInViewport toBeOK toBeVisible toContainClass toContainText
    toHaveAccessibleDescription toHaveAccessibleErrorMessage toHaveAccessibleName toHaveAttribute
    toHaveClass toHaveCount toHaveCSS toHaveId toHaveJSProperty toHaveRole toHaveScreenshot
    toHaveText toHaveTitle toHaveURL toHaveValue toHaveValues toMatchAriaSnapshot toPass""".split()
)
_ACTIONS = frozenset(
    """blur check clear click dblclick dispatchEvent dragAndDrop dragTo fill focus goBack goForward
    goto hover press pressSequentially reload scrollIntoViewIfNeeded selectOption selectText
    setChecked setInputFiles tap type uncheck""".split()
)
_EXPECT = re.compile(rb"expect\s*(?:\.\s*(soft|poll)\s*)?\(")


class Statement(NamedTuple):
    """Offsets are bytes. `end` is where the call ends, counted without a byte order mark."""

    path: str
    lines: range
    start: int
    end: int
    name: str
    shape: Shape
    callee: str
    needs_semicolon: bool


def awaited_statements(path: str, source: bytes) -> Iterator[Statement]:
    is_plain_typescript = path.endswith((".ts", ".mts", ".cts"))
    grammar = grammars.language_typescript() if is_plain_typescript else grammars.language_tsx()
    mark = len(codecs.BOM_UTF8) if source.startswith(codecs.BOM_UTF8) else 0
    pending = [Parser(Language(grammar)).parse(source).root_node]
    while pending:
        node = pending.pop()
        pending += reversed(node.named_children)
        if node.type != "expression_statement" or node.has_error:
            continue
        awaited = node.children[0]
        if awaited.type != "await_expression" or awaited.children[-1].type != "call_expression":
            continue
        call = awaited.children[-1]
        code = source[call.start_byte : call.end_byte]
        name, is_method = _callee(call)
        in_block = node.parent is not None and node.parent.type in ("statement_block", "program")
        yield Statement(
            path,
            range(node.start_point.row + 1, node.end_point.row + 2),
            node.start_byte,
            call.end_byte - mark,
            name,
            _shape(code, name, is_method),
            " ".join((call.children[0].text or b"").decode(errors="replace").split()),
            # Without its `await`, `(await a).b()` would continue a line that has no semicolon.
            needs_semicolon=in_block and code.startswith((b"(", b"[", b"`")),
        )


def without_await(source: bytes, statements: Iterable[Statement]) -> bytes:
    """Blanks the keyword, so that every line and column stays where it was."""
    edited = bytearray(source)
    for one in statements:
        edited[one.start : one.start + len("await")] = b";    " if one.needs_semicolon else b"     "
    return bytes(edited)


def _callee(call: Node) -> tuple[str, bool]:
    function = call.children[0]
    method = function.child_by_field_name("property")
    return ((method or function).text or b"").decode(errors="replace"), method is not None


def _shape(code: bytes, name: str, is_method: bool) -> Shape:
    if expect := _EXPECT.match(code):
        polls = expect[1] == b"poll" and name.startswith("to")
        return "assertion" if polls or name in _RETRYING else "other assertion"
    return "action" if is_method and name in _ACTIONS else "call"

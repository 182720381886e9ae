"""The commands that a plugin calls: to suppress with its user's reason, and to find the tests."""

from typing import Any, TypeVar

from lsprotocol import types

from suitewise.config.spelling import known_rule
from suitewise.errors import SuitewiseError
from suitewise.files.overlay import encodable
from suitewise.model.file import SuiteFile
from suitewise.reasons import reason_problem
from suitewise.suppressions.applying import can_be_suppressed
from suitewise.suppressions.insertion import suppression_edit
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.edits import workspace_edit
from suitewise_server.lsp.session import Session
from suitewise_server.lsp.uris import path_of

SUPPRESS = "suitewise.suppress"
CHECK_REASON = "suitewise.checkReason"
LIST_TESTS = "suitewise.listTests"

_Value = TypeVar("_Value", str, int)


def check_reason(arguments: tuple[Any, ...]) -> dict[str, str | None]:
    return {"problem": reason_problem(_reason(arguments))}


def suppression(session: Session, arguments: tuple[Any, ...]) -> types.ApplyWorkspaceEditParams:
    """Raises `SuitewiseError` with a sentence for the user."""
    uri, line = _field(arguments, "uri", str), _field(arguments, "line", int) + 1
    name, buffer = _field(arguments, "ruleId", str), _open_buffer(session, uri)
    rule_id = known_rule(name, session.rules(buffer))
    reason, whole_file = _reason(arguments), arguments[0].get("wholeFile") is True
    if not can_be_suppressed(rule_id):
        raise SuitewiseError(f"{rule_id} cannot be suppressed.")
    if problem := reason_problem(reason):
        raise SuitewiseError(problem)
    # The buffer can change while the prompt is up, and a stray directive would hide nothing.
    starts = [
        finding.range.line
        for finding in session.analysis(buffer).report.findings
        if finding.rule_id == rule_id
        and (whole_file or finding.range.line <= line <= finding.range.end_line)
    ]
    document = session.document(buffer)
    if not starts or document is None:
        where = "in this file" if whole_file else f"on line {line}"
        raise SuitewiseError(f"There is no {rule_id} finding {where} to suppress.")
    edit = suppression_edit(document, max(starts), rule_id, reason, whole_file)
    if edit is None:
        raise SuitewiseError(f"No comment can stand above line {line}.")
    return types.ApplyWorkspaceEditParams(
        label=f"Suppress {rule_id}",
        edit=workspace_edit(buffer, buffer.positions.text_edits([edit]), session.client),
    )


def list_tests(session: Session, arguments: tuple[Any, ...]) -> list[dict[str, int]]:
    """The lines of those that can run. The server itself never runs one."""
    buffer = _open_buffer(session, _field(arguments, "uri", str))
    document = None if buffer.untitled else session.document(buffer)
    if not isinstance(document, SuiteFile):
        return []
    return [
        {"line": test.line - 1, "endLine": document.source.line_of(test.call.end) - 1}
        for test in document.running_tests
    ]


def _open_buffer(session: Session, uri: str) -> Buffer:
    path = path_of(uri)
    buffer = session.buffers.get(uri) or (session.buffer_at(path) if path else None)
    if buffer is None:
        raise SuitewiseError("The file is no longer open.")
    return buffer


def _reason(arguments: tuple[Any, ...]) -> str:
    return encodable(_field(arguments, "reason", str))


def _field(arguments: tuple[Any, ...], name: str, kind: type[_Value]) -> _Value:
    value = arguments[0].get(name) if arguments and isinstance(arguments[0], dict) else None
    if not isinstance(value, kind) or isinstance(value, bool):
        expected = "a string" if kind is str else "an integer"
        raise SuitewiseError(f"The command takes one object whose `{name}` is {expected}.")
    return value

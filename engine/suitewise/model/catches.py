"""What becomes of an error that is caught."""

from enum import Enum, auto

from suitewise import wordlists
from suitewise.model.api_calls import ACTIONS
from suitewise.model.call_graph import Answer
from suitewise.model.file import SuiteFile
from suitewise.model.retry_loops import retry_loops
from suitewise.resolve.values import External, TestApi
from suitewise.syntax.flow import enclosing_loop, holder_of, statement_after
from suitewise.syntax.nodes import (
    Assign,
    Call,
    Constant,
    Function,
    Jump,
    Name,
    Node,
    Return,
    Statement,
    Throw,
    Try,
)
from suitewise.syntax.scopes import unaliased


class Outcome(Enum):
    """What a `catch` does with a failure."""

    PASSED_ON = auto()
    HANDLED = auto()
    HIDDEN = auto()


def outcome_of_catch(file: SuiteFile, attempt: Try) -> Outcome:
    assert attempt.handler is not None
    outcome = _outcome(file, attempt.handler)
    if outcome is not Outcome.HIDDEN:
        return outcome
    steps = list(attempt.body.walk(into_functions=False))
    loop = enclosing_loop(attempt)
    is_retried = loop is not None and any(isinstance(node, (Jump, Return)) for node in steps)
    is_retried = is_retried or (_goes_round(attempt.handler) and loop in file.shared(retry_loops))
    # Success leaves early, so what comes after the `try` deals with failure.
    falls_back = statement_after(attempt) is not None and any(
        isinstance(node, Return) for node in steps
    )
    tells = _gives_value(attempt.body) or _gives_value(attempt.handler) or _sets_flag(attempt)
    # The assertion only probes one way to do something, and the `catch` takes another.
    has_second_way = _acts(file, attempt.body) and _acts(file, attempt.handler)
    is_handled = is_retried or falls_back or tells or has_second_way
    return Outcome.HANDLED if is_handled else Outcome.HIDDEN


def _goes_round(handler: Node) -> bool:
    return any(isinstance(node, Jump) and not node.is_break for node in handler.children())


def _acts(file: SuiteFile, block: Node) -> bool:
    return any(call.name in ACTIONS and file.api(call) for call in file.calls_within(block))


def outcome_of_handler(file: SuiteFile, link: Call) -> Outcome:
    """`link` is the `.catch(…)` of a promise."""
    handler = unaliased(link.args[-1])
    if not isinstance(handler, Function):
        value = file.value(handler)
        is_logged = isinstance(value, External) and value.path[:1] == ("console",)
        return Outcome.HIDDEN if is_logged else Outcome.HANDLED
    outcome = _outcome(file, handler.body) if handler.body else Outcome.HIDDEN
    holder = holder_of(link)
    is_used = not isinstance(holder, Statement) and (
        bool(handler.results) or link.name == "then" or _has_then(link)
    )
    return Outcome.HANDLED if outcome is Outcome.HIDDEN and is_used else outcome


def _has_then(link: Call) -> bool:
    return isinstance(link.receiver, Call) and link.receiver.name == "then"


def _outcome(file: SuiteFile, handler: Node) -> Outcome:
    nodes = list(handler.walk())
    if any(isinstance(node, Throw) for node in nodes):
        return Outcome.PASSED_ON
    calls = [node for node in nodes if isinstance(node, Call)]
    records = any(isinstance(node, Assign) and node.operator != "declare" for node in nodes) or any(
        call.name in wordlists.RECORDING_A_FAILURE and not file.adds_annotation(call)
        for call in calls
    )
    if records:
        return Outcome.HANDLED
    others = [file.operation(call) for call in calls if not isinstance(file.callee(call), TestApi)]
    reach = file.graph.reach_of(others)
    return Outcome.HIDDEN if reach.asserts is Answer.NO and not reach.throws else Outcome.HANDLED


def _gives_value(block: Node) -> bool:
    return any(
        isinstance(node, Return)
        and not (isinstance(node.value, Constant) and node.value.word == "undefined")
        for node in block.walk(into_functions=False)
    )


def _sets_flag(attempt: Try) -> bool:
    """`succeeded = true` after the assertion, to be read outside."""
    return any(
        isinstance(node, Assign)
        and node.operator != "declare"
        and isinstance(node.target, Name)
        and node.target.binding is not None
        and any(not attempt.contains(read) for read in node.target.binding.reads)
        for node in attempt.body.walk(into_functions=False)
    )

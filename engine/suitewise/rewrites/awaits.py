"""Adds and removes `await`."""

from suitewise.model.api_calls import EVENT_WAITS, Kind, event_of
from suitewise.model.file import SuiteFile
from suitewise.model.overlap import Overlap, last_trigger, overlap_with
from suitewise.model.promises import Drop
from suitewise.patterns import pattern
from suitewise.rewrites.statements import continues_previous_line, insertion_after
from suitewise.rule import Change, Fix
from suitewise.syntax.flow import catching_try, path_outward, statement_of
from suitewise.syntax.nodes import Await, Block, Call, Class, Name, Node, Statement
from suitewise.syntax.scopes import declared_as

_AWAIT = pattern(rb"await\s*")
# At the start of a statement or of an arrow's body, these open a block or a declaration.
_OPENS_A_STATEMENT = pattern(rb"\{|(?:function|class|async)\b")


def can_await(node: Node) -> bool:
    function = node.enclosing_function()
    return (
        function is not None
        and function.is_async
        and function.body is not None
        and function.body.contains(node)
        and not any(isinstance(parent, Class) for _, parent in path_outward(node))
    )


def await_advice(node: Node) -> str:
    if not can_await(node):
        return "Await it, in an async function."
    match node:
        case Call(receiver=Name(name="Promise")):
            return f"Add `await` before `Promise.{node.name}`."
    return "Add `await`."


def awaiting(node: Node) -> tuple[Change, ...]:
    return () if isinstance(node.parent, Await) else (Change(node.start, node.start, "await "),)


def without_await(file: SuiteFile, node: Node) -> Change | None:
    """None where what is left would be read as something else, such as a block or a division."""
    data = file.source.data
    keyword = _AWAIT.match(data, node.start)
    if keyword is None or data.startswith(b"/", keyword.end()):
        return None
    if _OPENS_A_STATEMENT.match(data, keyword.end()) and _begins_a_statement(node):
        return None
    if statement_of(node).start == node.start and continues_previous_line(file, keyword.end()):
        return None
    return Change(node.start, keyword.end(), "")


def _begins_a_statement(node: Node) -> bool:
    statements = (parent for _, parent in path_outward(node) if isinstance(parent, Statement))
    return next(statements, statement_of(node)).start == node.start


def await_fix(file: SuiteFile, drop: Drop) -> Fix | None:
    """Waits for a dropped promise: safely only where no later step needs it left running."""
    if drop.how == "callback" or not can_await(drop.at):
        return None
    changes = awaiting(drop.at)
    if drop.how == "condition":
        return Fix("Add await, so that the condition can be false", changes)
    overlap, later = overlap_with(file, drop)
    is_stored_check = drop.how == "stored" and (drop.is_assertion or _kind(file, drop) is Kind.WAIT)
    if overlap is not Overlap.NONE and (is_stored_check or _only_listens(file, drop)):
        return _await_after_trigger(file, drop)
    if overlap is Overlap.EVENT:
        return None
    if overlap is not Overlap.NONE:
        what = f"`{later}`" if later else "the next step"
        return Fix(f"Add await, so that it must finish before {what} starts", changes)
    if catching_try(drop.at):
        return Fix("Add await, so that the `catch` gets its failure", changes)
    is_bare = drop.at is drop.call and isinstance(drop.call.parent, Statement)
    is_a_step = drop.is_assertion or _kind(file, drop) in (Kind.ACTION, Kind.NAVIGATION)
    if is_bare and is_a_step:
        return Fix("Add await", changes, safe=True)
    return Fix("Add await, so that the test waits for it to succeed", changes)


def _kind(file: SuiteFile, drop: Drop) -> Kind | None:
    api = file.api(drop.call)
    return api.kind if api else None


def _only_listens(file: SuiteFile, drop: Drop) -> bool:
    """Whether it waits for an event, itself or in a helper, and does nothing to cause it."""
    calls = [
        call for call in file.calls_within(drop.at) if call.function is drop.at.enclosing_function()
    ]
    steps = [step for call in calls or [drop.call] for step in file.steps_of(call)]
    acts = any(step.kind in (Kind.ACTION, Kind.NAVIGATION) for step in steps)
    return not acts and any(step.call.name in EVENT_WAITS for step in steps)


def _await_after_trigger(file: SuiteFile, drop: Drop) -> Fix | None:
    """A promise keeps its result, so an `await` can come too early but never too late."""
    statement = statement_of(drop.at)
    trigger = last_trigger(file, statement)
    if trigger is None or not isinstance(statement.parent, Block):
        return None
    changes: tuple[Change, ...] = ()
    if variable := declared_as(drop.at):
        name = variable.name
        if drop.at.parent is None or drop.at.parent.parent is not statement:
            return None
    elif drop.at.parent is statement and isinstance(statement, Statement):
        name = _free_name(file, drop)
        changes = (Change(statement.start, statement.start, f"const {name} = "),)
    else:
        return None
    waiting = insertion_after(file, trigger, f"await {name}")
    return Fix(
        "Await it after the action, so that the test needs it to succeed", (*changes, waiting)
    )


def promise_name(call: Call) -> str:
    """Such as `responsePromise`."""
    event = event_of(call) if call.name == "waitForEvent" else ""
    word = "event"
    if event.isalpha():
        word = event
    elif call.name in EVENT_WAITS:
        word = call.name.removeprefix("waitFor").lower()
    return f"{word}Promise"


def _free_name(file: SuiteFile, drop: Drop) -> str:
    """Where the file has that word, the line is added."""
    name = promise_name(drop.call)
    while file.source.data.find(name.encode()) >= 0:
        name += str(file.source.line_of(drop.call.start))
    return name

"""Finds the assertions on something that was read from the page only once."""

from collections.abc import Collection

from suitewise.model.api_calls import ACTIONS, NAVIGATIONS, READS, Kind
from suitewise.model.assertions import Assertion
from suitewise.model.file import SuiteFile
from suitewise.model.operations import Operation
from suitewise.model.reads import Read, reads_behind
from suitewise.model.setting import Setting
from suitewise.model.steps import Step
from suitewise.model.tautologies import why_it_always_holds
from suitewise.source import Span
from suitewise.syntax.flow import awaited_at, path_outward
from suitewise.syntax.nodes import Await, Branch, Call, Member, Node
from suitewise.syntax.scopes import uses_of

_MAX_CALLERS = 4
# Or a test that does nothing but read would take quadratic time.
_MOST_STEPS_BACK = 100
_MAY_REPEAT = Setting.RETRIED | Setting.HANDLER


def asserted_read(file: SuiteFile, assertion: Assertion, methods: Collection[str]) -> Read | None:
    """The read that an assertion checks once and never repeats."""
    subject = assertion.subject
    if subject is None or assertion.call is None or assertion.retries:
        return None
    check = file.operation(assertion.call)
    for read in _reads_checked(check, subject):
        if read.api.name not in methods:
            continue
        is_a_promise = file.is_promise(subject) or (read.api.is_async and not awaited_at(read.call))
        # What a handle holds is no better for being read again.
        if (is_a_promise and "resolves" not in assertion.modifiers) or read.api.on("ElementHandle"):
            continue
        if read.is_a_difference or _is_retried(assertion.expect) or why_it_always_holds(check):
            return None
        is_kept = _is_kept(file, read, assertion)
        if not (read.is_roundabout or read.api.name in ("all", "url")):
            return read._replace(is_kept_from_earlier=is_kept)
        if not is_kept and _races_the_page(file, read):
            return read
    return None


def _reads_checked(check: Operation, subject: Node) -> list[Read]:
    """Kept, since each rule that asks is about other methods."""
    return check.context.fact((Read, subject), lambda: list(reads_behind(check, subject, READS)))


def _races_the_page(file: SuiteFile, read: Read) -> bool:
    """Whether nothing has let the page settle since it was last acted on."""
    routine = file.routine_around(read.call)
    index = routine.position_of(read.api.call, through=read.call) if routine else None
    if routine is None or index is None or routine.steps[index].setting & _MAY_REPEAT:
        return False
    is_address = read.api.name == "url"
    for count, step in enumerate(routine.before(index)):
        if count > _MOST_STEPS_BACK or step.may_let_the_page_settle:
            return False
        # Another arm of its branch may do the same with a wait.
        is_one_way = Setting.CONDITION in step.setting and not _shares_its_branch(step, read)
        if step.kind in (Kind.ACTION, Kind.NAVIGATION) and not is_one_way:
            # A navigation has waited for its own address, and typing leads nowhere.
            return not is_address or step.call.name in ("click", "dblclick", "tap", "press")
    # A helper's callers may have waited.
    return routine.test is not None and not is_address


def _shares_its_branch(step: Step, read: Read) -> bool:
    """Whether each condition on a step is one that the read is under as well."""
    return all(
        child.contains(read.call) and each.call.function is read.call.function
        for each in step.stack
        for child, parent in path_outward(each.call)
        if isinstance(parent, Branch)
    )


def _is_kept(file: SuiteFile, read: Read, assertion: Assertion) -> bool:
    """Whether the test did something between the read and its check, and so meant to keep it."""
    return any(
        isinstance(call.parent, Await)
        and (call.name in ACTIONS or call.name in NAVIGATIONS or file.helper(call))
        for call in file.calls_within(Span(read.call.end, assertion.expect.start))
    )


def _is_retried(node: Node, depth: int = 0) -> bool:
    """Whether it runs inside `expect.poll` or `toPass`, directly or through this file's helpers."""
    inner = node.enclosing_function()
    for function in inner.outward() if inner else ():
        for use in uses_of(function):
            call = use.parent
            if not isinstance(call, Call):
                continue
            if call.callee is use:
                if depth < _MAX_CALLERS and _is_retried(call, depth + 1):
                    return True
            elif call.name == "poll" or (
                isinstance(call.parent, Member) and call.parent.name == "toPass"
            ):
                return True
    return False

"""What goes wrong on either side of a page load: a request cut off, or a check made too soon."""

from collections.abc import Iterator
from typing import NamedTuple

from suitewise import wordlists
from suitewise.model.api_calls import Kind
from suitewise.model.file import SuiteFile
from suitewise.model.routines import Routine
from suitewise.model.setting import Setting
from suitewise.model.steps import Step, goes_on_from
from suitewise.model.targets import target_of
from suitewise.resolve.playwright import PAGE
from suitewise.resolve.values import present
from suitewise.syntax.nodes import Call, Member, Name, Node, Text
from suitewise.syntax.scopes import Binding, unaliased

_UNSURE = Setting.UNAWAITED | Setting.HANDLER | Setting.CAUGHT


class EarlyAbsence(NamedTuple):
    """A check straight after a `load`. A precondition's element is later asserted to be there."""

    load: Step
    check: Step
    is_precondition: bool


def cut_off_submissions(file: SuiteFile) -> Iterator[tuple[Step, Step]]:
    """Each click that submits something, with the load or `close` that follows it at once."""
    for routine in file.running_routines:
        for index in sorted(routine.positions(Kind.NAVIGATION) + routine.positions(Kind.OTHER)):
            step = routine.steps[index]
            if _leaves_the_page(step) and not step.setting & _UNSURE:
                # What was submitted before a `close` is cut off there, and not here.
                earlier = routine.before(index)
                last = next((s for s in earlier if takes_time(s) or s.call.name == "close"), None)
                if last and _submits(last) and _follows(last, step):
                    yield last, step


def early_absence_checks(file: SuiteFile) -> Iterator[EarlyAbsence]:
    """The first check after each page load from which on only absence is checked."""
    for routine in file.running_routines:
        hollow = list(_hollow_checks(routine)) if routine.test else []
        last_seen = _last_presence_checks(routine) if hollow else {}
        for load, index, check in hollow:
            yield EarlyAbsence(load, check, last_seen.get(target_of(check), 0) > index)


def _hollow_checks(routine: Routine) -> Iterator[tuple[Step, int, Step]]:
    """Each with its page load, and the position of the first check after that."""
    for index in routine.positions(Kind.ASSERTION):
        if routine.steps[index].checks_absence and (load := _load_just_before(routine, index)):
            stretch = _stretch_from(routine, index)
            judged = [each for each in stretch if not _is_only_a_wait(each)]
            is_hollow = judged and all(each.checks_absence for each in stretch)
            if is_hollow and not _on_other_pages(load, judged[0]):
                yield load, index, judged[0]


def _last_presence_checks(routine: Routine) -> dict[str, int]:
    """The position of the last one for each element."""
    checks = ((index, routine.steps[index]) for index in routine.positions(Kind.ASSERTION))
    return {target_of(step): index for index, step in checks if not step.checks_absence}


def _follows(click: Step, leaving: Step) -> bool:
    """On every way to the second step, on the same page, and by this routine's own choice."""
    may_not_run = Setting.CONDITION in click.setting and Setting.CONDITION not in leaving.setting
    return goes_on_from(click, leaving) and not (may_not_run or _on_other_pages(click, leaving))


def takes_time(step: Step) -> bool:
    """Whether it acts on the page or may let time pass."""
    if step.kind is Kind.ASSERTION:
        return step.retries
    return step.kind not in (Kind.LISTENER, Kind.OTHER) and not _returns_at_once(step)


def _returns_at_once(step: Step) -> bool:
    """`waitForLoadState` does on a page that has loaded, unless it waits for a quiet network."""
    state = step.call.arg(0)
    is_loaded = state is None or (isinstance(state, Text) and state.value != "networkidle")
    return step.call.name == "waitForLoadState" and is_loaded


def _leaves_the_page(step: Step) -> bool:
    api = step.operation.api
    return step.is_page_load or bool(api and api.name == "close" and api.on("Page"))


def _submits(step: Step) -> bool:
    if step.kind is not Kind.ACTION or step.call.name != "click" or step.setting & _UNSURE:
        return False
    target = target_of(step)
    return bool(wordlists.SUBMITTING.among(target)) and not wordlists.NOT_SUBMITTING.among(target)


def _load_just_before(routine: Routine, index: int) -> Step | None:
    last = next(filter(takes_time, routine.before(index)), None)
    return last if last and last.is_page_load and not last.setting else None


def _stretch_from(routine: Routine, index: int) -> list[Step]:
    """Up to the next action. A one-shot check is in it, since it may look at what is there."""
    stretch = []
    for step in map(routine.steps.__getitem__, range(index, len(routine.steps))):
        if step.kind in (Kind.ACTION, Kind.NAVIGATION):
            break
        if step.kind is Kind.ASSERTION or takes_time(step) or step.call.name == "screenshot":
            stretch.append(step)
    return stretch


def _is_only_a_wait(step: Step) -> bool:
    """That a spinner is gone is no claim about the page."""
    return bool(step.setting & _UNSURE or wordlists.LOADING.among(target_of(step)))


def _on_other_pages(first: Step, second: Step) -> bool:
    one, other = _page_of(first), _page_of(second)
    return bool(one and other and one is not other and one.function is other.function)


def _page_of(step: Step) -> Binding | None:
    """The variable that holds the step's page, where the routine itself names one."""
    operation = step.own_calls[-1]
    assertion = operation.assertion
    start = assertion.subject if assertion else operation.call.receiver
    for node in filter(None, map(_root, (start, *operation.call.args))):
        if present(operation.resolver.value(node, operation.context)) is PAGE:
            return node.binding
    return None


def _root(node: Node | None) -> Name | None:
    """The name that a chain of calls starts from, through the variables that hold its links."""
    while isinstance(node, (Name, Member, Call)):
        if isinstance(node, Name):
            value = unaliased(node)
            if not isinstance(value, (Call, Member)) or value.end > node.start:
                return node
            node = value
        elif isinstance(node, Call):
            node = node.arg(0) if node.is_new else node.callee
        else:
            node = node.object
    return None

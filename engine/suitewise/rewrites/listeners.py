"""Starts a wait or a listener before the action that sets off its event."""

import re
from collections.abc import Iterator
from itertools import count

from suitewise.model.api_calls import EVENT_WAITS, Kind
from suitewise.model.file import SuiteFile
from suitewise.model.setting import Setting
from suitewise.model.steps import Step
from suitewise.rewrites.awaits import promise_name
from suitewise.rewrites.statements import (
    continues_previous_line,
    insertion_before,
    is_below_a_directive,
    own_lines,
    whole_statement,
)
from suitewise.rewrites.text import has_await
from suitewise.rule import Change, Fix
from suitewise.syntax.flow import awaited_call, statement_after, statement_of, statements_before
from suitewise.syntax.nodes import Block, Call, Name, Node


def waiting_first(file: SuiteFile, action: Step, wait: Step) -> Fix | None:
    """Starts the wait above the action, and awaits it where it stood."""
    call, statement = wait.origin, statement_of(wait.origin)
    trigger = next(statements_before(call), None)
    if trigger is None or not _can_move_above(call, trigger):
        return None
    if is_below_a_directive(file, statement) or not all(
        map(_uses_the_event, file.steps_of(call)[1:])
    ):
        return None
    name = file.shared(_Names).of(call)
    if name is None:
        return None
    start = insertion_before(file, trigger, f"const {name} = {file.source.slice(call)}")
    title = f"Start it before `{action.origin.name}`, so that it takes the first match from then on"
    return Fix(title, (start, Change(call.start, call.end, name)))


def listening_first(file: SuiteFile, action: Step, listener: Step) -> Fix | None:
    """Moves the statement above the action, with its comments."""
    call = listener.origin
    statement, trigger = whole_statement(call), statement_of(action.origin)
    if statement is None or not isinstance(statement.parent, Block):
        return None
    if trigger.parent is not statement.parent or not _can_move_above(call, trigger):
        return None
    steps = file.steps_of(call)
    if sum(Setting.HANDLER not in step.setting for step in steps) > 1:
        return None
    lines, place = own_lines(file, statement), own_lines(file, trigger)
    seams = filter(None, (statement, trigger, statement_after(statement)))
    if not lines or not place or any(continues_previous_line(file, each.start) for each in seams):
        return None
    changes = (Change(place.start, place.start, file.source.slice(lines)), Change(*lines, ""))
    return Fix(f"Move it above `{action.origin.name}`, so that it answers the dialog", changes)


def _can_move_above(call: Call, trigger: Node) -> bool:
    """Whether it needs no variable that gets its value on the way."""
    names = (each.binding for each in call.walk() if isinstance(each, Name) and each.binding)
    places = (
        place for each in names for place in (each.node, *(write.target for write in each.writes))
    )
    return not has_await(call) and not any(trigger.start <= p.start < call.start for p in places)


def _uses_the_event(step: Step) -> bool:
    """What else a helper does would otherwise run while the action does."""
    api = step.operation.api
    if api is not None:
        return api.on("Response", "Request", "Download")
    return step.kind is Kind.ASSERTION and not step.retries


class _Names:
    """A name for each wait of a block, so that their fixes can be applied together."""

    def __init__(self, file: SuiteFile) -> None:
        self._file = file
        self._by_statement: dict[Node, str] = {}

    def of(self, call: Call) -> str | None:
        statement = statement_of(call)
        if statement not in self._by_statement and isinstance(statement.parent, Block):
            self._name_waits(statement.parent, call.function or self._file.script.root)
        return self._by_statement.get(statement)

    def _name_waits(self, block: Block, scope: Node) -> None:
        taken = set(re.findall(r"\w+", self._file.source.slice(scope)))
        free: dict[str, Iterator[str]] = {}
        for statement in block.items:
            call = awaited_call(statement)
            for first in self._file.steps_of(call)[:1] if call else ():
                if first.call.name in EVENT_WAITS:
                    stem = promise_name(first.call)
                    names = free.setdefault(stem, _numbered(stem))
                    self._by_statement[statement] = next(n for n in names if n not in taken)


def _numbered(stem: str) -> Iterator[str]:
    return (stem if number == 1 else f"{stem}{number}" for number in count(1))

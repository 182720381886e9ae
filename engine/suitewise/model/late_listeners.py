"""Finds the waits and listeners that start only after the action that sets off their event."""

from collections.abc import Iterator

from suitewise.model.api_calls import Kind, event_of
from suitewise.model.file import SuiteFile
from suitewise.model.setting import Setting
from suitewise.model.steps import Step, steps_before
from suitewise.syntax.flow import awaited_just_before

_EVENTS = "download popup page filechooser dialog request response requestfinished".split()
_MAY_OPEN_A_DIALOG = (Kind.ACTION, Kind.NAVIGATION, Kind.UNKNOWN, Kind.OTHER, Kind.REQUEST)


def late_waits(file: SuiteFile) -> Iterator[tuple[Step, Step]]:
    """Each action, with the wait for an event that the next statement begins with."""
    for routine in file.routines.values():
        steps = routine.steps
        for index in routine.positions(Kind.WAIT):
            wait = steps[index]
            if index == 0 or not _waits_for_an_event(wait) or _is_optional(wait):
                continue
            origin = wait.origin
            if not steps[index - 1].goes_through(origin):
                trigger = awaited_just_before(origin)
                if trigger and (action := file.last_action(trigger)):
                    yield action, wait


def late_dialog_listeners(file: SuiteFile) -> Iterator[tuple[Step, Step]]:
    """Each action, with a listener for a dialog after which the test does nothing to open one."""
    for routine in file.running_routines:
        steps = routine.steps
        for index in routine.positions(Kind.LISTENER) if routine.test else ():
            listener = steps[index]
            if listener.call.name in ("on", "once") and event_of(listener.call) == "dialog":
                action = next(steps_before(steps, index), None)
                is_late = not any(map(_may_open_a_dialog, steps[index:]))
                if is_late and action and action.kind is Kind.ACTION and not action.setting:
                    yield action, listener


def _waits_for_an_event(step: Step) -> bool:
    api = step.operation.api
    if api is None or Setting.UNAWAITED in step.setting:
        return False
    is_traffic = api.name in ("waitForResponse", "waitForRequest")
    return is_traffic or (api.name == "waitForEvent" and event_of(step.call) in _EVENTS)


def _is_optional(wait: Step) -> bool:
    """A helper that shrugs off a missed event, or that asks first whether one is due."""
    is_in_a_helper = wait.origin is not wait.call
    return is_in_a_helper and bool(wait.setting & (Setting.CAUGHT | Setting.CONDITION))


def _may_open_a_dialog(step: Step) -> bool:
    if Setting.HANDLER in step.setting:
        return False
    is_script = step.kind is Kind.READ and "val" in step.call.name
    return is_script or step.kind in _MAY_OPEN_A_DIALOG

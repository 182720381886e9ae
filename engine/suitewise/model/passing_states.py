"""Finds waits for a loading indicator to show, which a quick page never lets them see."""

from collections.abc import Iterator

from suitewise import wordlists
from suitewise.model.api_calls import ROUTING, Kind
from suitewise.model.assertions import Claim
from suitewise.model.file import SuiteFile
from suitewise.model.routines import Routine
from suitewise.model.steps import Step, goes_on_from
from suitewise.model.targets import target_of
from suitewise.model.tolerance import is_tolerated
from suitewise.syntax.nodes import ObjectLiteral, Property, Text

_STATES = {
    "visible": Claim.PRESENCE,
    "attached": Claim.PRESENCE,
    "hidden": Claim.ABSENCE,
    "detached": Claim.ABSENCE,
}


def waits_for_a_spinner(file: SuiteFile) -> Iterator[tuple[Step, Step]]:
    """Each wait for an indicator to show, with the one after it for the same to go by itself."""
    for routine in file.running_routines:
        for index in sorted(routine.positions(Kind.ASSERTION) + routine.positions(Kind.WAIT)):
            gone = routine.steps[index]
            if awaited_state(gone) is Claim.ABSENCE:
                shown = next(routine.before(index), None)
                if shown and _is_the_same_indicator(shown, gone) and not _is_tested(routine, shown):
                    if not (_may_hold_requests(routine, index) or is_tolerated(routine, shown)):
                        yield shown, gone


def _is_the_same_indicator(shown: Step, gone: Step) -> bool:
    if awaited_state(shown) is not Claim.PRESENCE:
        return False
    target = target_of(shown)
    is_indicator = wordlists.LOADING.among(target) is not None
    return is_indicator and target == target_of(gone) and goes_on_from(shown, gone)


def _is_tested(routine: Routine, shown: Step) -> bool:
    """A test that itself asserts the indicator is about it, and tends to have a slowed server."""
    is_its_own = routine.test is not None and shown.origin is shown.call
    return is_its_own and shown.kind is Kind.ASSERTION


def awaited_state(step: Step) -> Claim | None:
    """What a retrying assertion, or a wait for an element, waits for."""
    if step.kind is Kind.ASSERTION:
        assertion = step.operation.assertion
        return assertion.claim if assertion and assertion.retries else None
    if step.kind is not Kind.WAIT or step.call.name not in ("waitFor", "waitForSelector"):
        return None
    options = step.call.arg(0 if step.call.name == "waitFor" else 1)
    state = options.get("state") if isinstance(options, ObjectLiteral) else options
    if state is None:
        return Claim.PRESENCE
    word = state.value if isinstance(state, Property) else None
    return _STATES.get(word.value) if isinstance(word, Text) else None


def _may_hold_requests(routine: Routine, index: int) -> bool:
    if routine.call_names.isdisjoint(ROUTING):
        return False
    return any(step.call.name in ROUTING for step in routine.before(index))

"""Finds the steps that get so little time to see an outcome that a busy machine fails them."""

from collections.abc import Iterator

from suitewise import wordlists
from suitewise.model.api_calls import Kind
from suitewise.model.assertions import Claim
from suitewise.model.file import SuiteFile
from suitewise.model.page_loads import takes_time
from suitewise.model.passing_states import awaited_state
from suitewise.model.setting import Setting
from suitewise.model.steps import Step, goes_on_from
from suitewise.model.targets import literals_at
from suitewise.model.tolerance import is_tolerated
from suitewise.syntax.nodes import ObjectLiteral

# A limit below the first says "now, without waiting", and is meant so.
_SHORTEST_MS, _LONGEST_MS = 100, 1000


def hurried_steps(file: SuiteFile) -> Iterator[tuple[Step, Step, float]]:
    """Each action, the step that must see its outcome, and that one's limit in ms."""
    for routine in file.running_routines:
        for index, step in enumerate(routine.steps):
            args = step.stack[-1].call.args
            limit = (
                _time_limit(step, args[-1]) if args and type(args[-1]) is ObjectLiteral else None
            )
            if limit is None or not _SHORTEST_MS <= limit <= _LONGEST_MS or not _must_see(step):
                continue
            cause = next(filter(takes_time, routine.before(index)), None)
            if cause is None or cause.kind is not Kind.ACTION:
                continue
            is_about_speed = routine.test and wordlists.SPEED.among(routine.test.title)
            if goes_on_from(cause, step) and not (is_about_speed or is_tolerated(routine, step)):
                yield cause, step, limit


def _must_see(step: Step) -> bool:
    """A short check that something is not so costs little, and is usually meant."""
    if Setting.PAGE_CONDITION in step.setting or awaited_state(step) is Claim.ABSENCE:
        return False
    if step.kind is Kind.ASSERTION:
        assertion = step.operation.assertion
        return bool(assertion and assertion.retries and not assertion.is_negated)
    return step.operation.api is not None and step.kind in (Kind.ACTION, Kind.WAIT)


def _time_limit(step: Step, options: ObjectLiteral) -> float | None:
    entry = options.get("timeout")
    sole = literals_at(entry.value, step.stack).sole if entry else None
    limit = sole.constant if sole else None
    return limit if isinstance(limit, (int, float)) else None

"""Removes a sleep whose next step waits by itself."""

from collections.abc import Sequence
from itertools import takewhile

from suitewise.model.api_calls import Kind
from suitewise.model.assertions import Assertion, Claim
from suitewise.model.file import SuiteFile
from suitewise.model.fixed_sleeps import FixedSleep
from suitewise.model.setting import Setting, setting_of
from suitewise.model.steps import Step
from suitewise.model.targets import is_picked_by_position, target_of
from suitewise.rewrites.statements import removal, whole_statement
from suitewise.rule import Fix
from suitewise.syntax.flow import awaited_call, statement_after
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Assign,
    Group,
    Node,
    Number,
    ObjectLiteral,
    Property,
    Return,
    Text,
)
from suitewise.syntax.scopes import unaliased

# A sleep as long as `expect`'s own limit is for a server's job, or for something to expire.
_TOO_LONG_MS = 5000
# Before an action, a longer one is for what the page does not show, such as an autosave.
_LONGEST_REACTION_MS = 1000
# These wait until their element can be used. `press` and its kin only need it to exist.
_PATIENT_ACTIONS = frozenset(
    "click dblclick tap hover check uncheck setChecked fill clear selectOption dragTo".split()
)
_PATIENT_WAITS = ("waitFor", "waitForSelector", "waitForURL")
# These can hold before anything has happened, or keep what they see first.
_IMPATIENT_MATCHERS = ("toBeEmpty", "toBeOK", "toPass", "toHaveScreenshot", "toMatchAriaSnapshot")
_HARMLESS_OPTIONS = ("timeout", "ignoreCase", "useInnerText", "waitUntil", "button", "position")
_ACTING = (Kind.ACTION, Kind.NAVIGATION)


def without_sleep(file: SuiteFile, sleep: FixedSleep) -> Fix | None:
    """For a sleep that gives the page time to react, and that no later check leans on."""
    call, length = sleep.call, sleep.milliseconds
    statement, routine = whole_statement(call), file.routine_around(call)
    if sleep.polls or sleep.is_timed or length is None or length >= _TOO_LONG_MS:
        return None
    if statement is None or routine is None or not (change := removal(file, statement)):
        return None
    index = routine.position_of(call, through=call)
    if index is None or routine.steps[index].kind is not Kind.SLEEP:
        return None
    previous, later = next(routine.before(index), None), routine.steps[index + 1 :]
    # After a wait or a check, a sleep is for something other than the page's reaction.
    if previous is None or previous.kind not in _ACTING:
        return None
    if not later or not _comes_next(file, statement, later[0]):
        return None
    following, name = later[0], later[0].call.name
    if length <= _LONGEST_REACTION_MS and _action_can_wait(previous, following):
        return Fix(f"Remove it, so that `{name}` runs as soon as its element is ready", (change,))
    if _is_a_repeat(file, following, routine.steps[:index]):
        return None
    if _waits_for_something(following) and _all_wait(later):
        title = f"Remove it, so that `{name}` passes as soon as it can, within its own timeout"
        return Fix(title, (change,))
    return None


def _comes_next(file: SuiteFile, sleep: Node, step: Step) -> bool:
    """Whether the next statement, past those that only name locators, surely begins with it."""
    after = statement_after(sleep)
    while isinstance(after, Group) and _names_locators(file, after):
        after = statement_after(after)
    outer = awaited_call(after) or (after.value if isinstance(after, Return) else None)
    function = sleep.enclosing_function()
    own = [at for at, each in enumerate(step.stack) if each.call.function is function]
    if not own or outer is None or step.stack[own[-1]].call is not outer:
        return False
    if step.setting & (Setting.UNAWAITED | Setting.CAUGHT | Setting.HANDLER | Setting.RETRIED):
        return False
    return not any(map(setting_of, step.stack[own[-1] + 1 :]))


def _names_locators(file: SuiteFile, group: Group) -> bool:
    return group.kind == "declaration" and all(
        isinstance(each, Assign) and each.value and file.is_a(each.value, "Locator", "FrameLocator")
        for each in group.items
    )


def _action_can_wait(previous: Step, action: Step) -> bool:
    """The first of a list that is being filtered is there at once, as is what was just used."""
    api = action.operation.api
    if api is None or api.name not in _PATIENT_ACTIONS or not api.on("Page", "Frame", "Locator"):
        return False
    if not _has_plain_options(action) or is_picked_by_position(action):
        return False
    return previous.kind is Kind.NAVIGATION or target_of(previous) != target_of(action)


def _waits_for_something(step: Step) -> bool:
    """For something to come, and not for it to be absent, empty or different."""
    if not _has_plain_options(step):
        return False
    if step.kind is Kind.WAIT:
        return step.operation.api is not None and step.call.name in _PATIENT_WAITS
    assertion = step.operation.assertion if step.kind is Kind.ASSERTION else None
    return assertion is not None and _asks_for_something(assertion)


def _asks_for_something(assertion: Assertion) -> bool:
    if not assertion.retries or assertion.is_poll or assertion.matcher in _IMPATIENT_MATCHERS:
        return False
    expected = assertion.expected
    is_empty = (isinstance(expected, Text) and not expected.value.strip()) or (
        isinstance(expected, ArrayLiteral) and not expected.items
    )
    may_be_none = assertion.matcher == "toHaveCount" and not isinstance(expected, Number)
    is_against = assertion.is_negated or assertion.claim is Claim.ABSENCE
    return not (is_empty or may_be_none or is_against)


def _has_plain_options(step: Step) -> bool:
    """Others, such as `force`, `visible: false` and `state: 'hidden'`, change what it waits for."""
    given = [unaliased(arg) for arg in step.call.args]
    if step.kind is Kind.WAIT or step.call.name.startswith("toBe"):
        options = given[step.call.name in ("waitForSelector", "waitForURL") :]
        if not all(isinstance(each, ObjectLiteral) for each in options):
            return False
    entries = (entry for each in given if isinstance(each, ObjectLiteral) for entry in each.items)
    return all(
        isinstance(entry, Property)
        and (
            entry.name in _HARMLESS_OPTIONS
            or (isinstance(entry.value, Text) and entry.value.value in ("visible", "attached"))
        )
        for entry in entries
    )


def _is_a_repeat(file: SuiteFile, check: Step, earlier: Sequence[Step]) -> bool:
    """The same check again may ask that nothing has changed, which holds at once."""
    code = file.source.slice(check.origin)
    return any(file.source.slice(step.origin) == code for step in earlier)


def _all_wait(later: Sequence[Step]) -> bool:
    """Whether no step up to the next action looks once, passes by coming early, or leaves the page.

    A check that held all along would let a navigation cut off what the sleep was for.
    """
    stretch = takewhile(lambda step: step.kind is not Kind.ACTION, later)
    return all(map(_waits_for_something, stretch))

"""Fixed sleeps where WAIT-001 does not look: in Gherkin steps and in WebdriverIO's code."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.model.file import SuiteFile
from suitewise.resolve.values import Closure, External
from suitewise.syntax.nodes import Call, Function, Member, Name, Node, Number
from suitewise_reports.audit.evidence.effects import Effect, Kind, effect_at
from suitewise_reports.audit.evidence.location import Place, place_of

WEBDRIVER_PACKAGES = ("", "@wdio/globals", "webdriverio")
_DURATION = r'(?: for)? "?\d[\d.]*"? ?(?:m?s|(?:milli)?sec(?:ond)?s?|min\w*)\b(?! (?:for|until)\b)'


def is_a_sleep(step: str) -> bool:
    return bool(re.search(rf"(?i)\b{wordlists.WAITING_A_WHILE.regex}{_DURATION}", step))


def sleeps_in_script(file: SuiteFile) -> Iterator[Place]:
    """As with WAIT-001, a sleep for as long as a parameter says is counted at each call."""
    return (place_of(file, call) for call, is_given in _sleeps(file) if not is_given)


def given_sleeps(file: SuiteFile) -> Iterator[Effect]:
    """Those that last as long as a parameter says. In a step's definition, the step gives it."""
    return (effect_at(Kind.GIVEN_SLEEP, file, call) for call, given in _sleeps(file) if given)


def is_on_browser(file: SuiteFile, call: Call) -> bool:
    callee = file.callee(call)
    return (
        isinstance(callee, External)
        and callee.package in WEBDRIVER_PACKAGES
        and callee.path[-2:-1] in (("browser",), ("driver",))
    )


def _sleeps(file: SuiteFile) -> Iterator[tuple[Call, bool]]:
    """The model's fixed sleeps, those that it leaves to their callers, and WebdriverIO's."""
    fixed = {sleep.call for sleep in file.fixed_sleeps}
    durations = {sleep.call: sleep.duration for sleep in file.sleeps}
    for call in file.calls:
        pauses = call.name == "pause" and is_on_browser(file, call)
        if call.args and call not in durations and (pauses or _calls_a_wrapper(file, call)):
            durations[call] = call.args[0]
            fixed.add(call)
    for call, duration in durations.items():
        is_given = bool(duration and _is_parameter(duration))
        if is_given or call in fixed:
            yield call, is_given


def _calls_a_wrapper(file: SuiteFile, call: Call) -> bool:
    callee = file.callee(call)
    if isinstance(callee, Closure):
        return _only_pauses(callee.node)
    duration = call.args[0]
    is_constant = isinstance(duration, Number) or (
        isinstance(duration, Member) and duration.name.isupper()
    )
    return call.name in wordlists.PAUSING and len(call.args) == 1 and is_constant


def _only_pauses(function: Function) -> bool:
    calls = function.calls
    return len(calls) == 1 and calls[0].name == "pause" and any(map(_is_parameter, calls[0].args))


def _is_parameter(duration: Node) -> bool:
    names = (node for node in duration.walk() if isinstance(node, Name))
    return any(name.binding and name.binding.kind == "param" for name in names)

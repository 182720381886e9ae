"""Fixed sleeps where WAIT-001 does not look: in Gherkin steps and in WebdriverIO's code."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.model.file import SuiteFile
from suitewise.resolve.values import Closure
from suitewise.syntax.flow import enclosing_loop
from suitewise.syntax.nodes import Call, Function, Member, Name, Node, Number
from suitewise_reports.audit.evidence.calls import is_on_browser
from suitewise_reports.audit.evidence.location import Place, place_of

_DURATION = r'(?: for)? "?\d[\d.]*"? ?(?:m?s|(?:milli)?sec(?:ond)?s?|min\w*)\b(?! (?:for|until)\b)'


def is_a_sleep(step: str) -> bool:
    return bool(re.search(rf"(?i)\b{wordlists.WAITING_A_WHILE.regex}{_DURATION}", step))


def sleeps_in_script(file: SuiteFile) -> Iterator[Place]:
    """As with WAIT-001, a sleep for as long as a parameter says is counted at each call."""
    found = {sleep.call: sleep.duration for sleep in file.sleeps}
    for call in file.calls:
        if call.args and (_pauses(file, call) or _calls_a_wrapper(file, call)):
            found[call] = call.args[0]
    for call, duration in found.items():
        if not (duration and _is_parameter(duration)) and not _polls(call):
            yield place_of(file, call)


def _pauses(file: SuiteFile, call: Call) -> bool:
    return call.name == "pause" and is_on_browser(file, call)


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


def _polls(call: Call) -> bool:
    loop = enclosing_loop(call)
    return loop is not None and loop.subject is None and loop.update is None

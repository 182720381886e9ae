"""The time limits that a file gives to Playwright."""

from typing import NamedTuple

from suitewise.model.durations import longest
from suitewise.model.file import SuiteFile
from suitewise.resolve.api_table import PLAIN_MATCHERS, RUNS_IN_BROWSER
from suitewise.resolve.constants import Expression
from suitewise.resolve.values import ApiMethod, Closure, ExpectApi, Expectation, TestApi
from suitewise.syntax.nodes import Call, Node, ObjectLiteral

_SETTERS = ("setTimeout", "setDefaultTimeout", "setDefaultNavigationTimeout")


class TimeLimit(NamedTuple):
    """A time limit that a call gives to Playwright.

    `given` is what stands for it in the call: the number, or a name for it or for the options. With
    `of_test` it bounds a whole test, hook or step, rather than one wait.
    """

    call: Call
    given: Node
    milliseconds: float | None
    of_test: bool


def time_limits(file: SuiteFile) -> list[TimeLimit]:
    """Also those that a helper is handed as `{ timeout }`."""
    found = []
    for call in file.calls:
        callee = file.callee(call)
        is_playwright = isinstance(callee, (ApiMethod, ExpectApi, Expectation, TestApi))
        if not (is_playwright or file.api(call) or isinstance(callee, Closure)):
            continue
        of_test = isinstance(callee, TestApi) or call.name == "setTimeout"
        if is_playwright and call.name in _SETTERS and call.args:
            length = longest(file.resolver, Expression(call.args[0], file.module))
            found.append(TimeLimit(call, call.args[0], length, of_test))
        elif not (isinstance(callee, Expectation) and call.name in PLAIN_MATCHERS):
            # A function for the browser is followed by its argument, and only then by options.
            is_sent = is_playwright and call.name in RUNS_IN_BROWSER
            for options in call.args[2 if is_sent else 0 :]:
                entry = options.get("timeout") if isinstance(options, ObjectLiteral) else None
                values = file.literals(options, "timeout").found
                if entry or values:
                    lengths = (longest(file.resolver, each) for each in values)
                    length = max((each for each in lengths if each is not None), default=None)
                    given = entry.value if entry else options
                    found.append(TimeLimit(call, given, length, of_test))
    return found

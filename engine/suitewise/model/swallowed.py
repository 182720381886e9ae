"""Finds the assertions whose failure a `catch` hides."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from suitewise import wordlists
from suitewise.model.api_calls import Kind
from suitewise.model.catches import Outcome, outcome_of_catch, outcome_of_handler
from suitewise.model.declarations import Hook
from suitewise.model.file import SuiteFile
from suitewise.model.operations import Site
from suitewise.model.sleeps import races
from suitewise.model.tests import Test
from suitewise.resolve.values import Expectation, TestApi
from suitewise.source import Span
from suitewise.syntax.flow import catching_try, is_guarded, path_outward, rejection_handler
from suitewise.syntax.nodes import Await, Call, Node, ObjectLiteral, Try
from suitewise.syntax.tokens import normalised


class Swallowed(NamedTuple):
    """A call under a `catch`. It is the assertion at `site`, or a helper that leads there."""

    call: Call
    site: Site
    is_optional_wait: bool


def is_global_set_up(file: SuiteFile) -> bool:
    """Whether a file with no tests is named for set-up or teardown, or a config says that it is."""
    if file.tests:
        return False
    name = os.path.basename(file.path)
    if wordlists.SETUP.search(name):
        return True
    mention = rf"\b{re.escape(name.partition('.')[0])}(\.\w+)?['\"`]"
    given = (
        each.module.script.source.slice(each.node)
        for config in file.configs
        for key in ("globalSetup", "globalTeardown")
        for each in config.options.given(key).found
    )
    return any(re.search(mention, text) for text in given)


def swallowed_assertions(file: SuiteFile) -> Iterator[Swallowed]:
    outcomes: dict[Try, Outcome] = {}
    for call in _calls_under_a_catch(file):
        site = _throwing_assertion(file, call)
        if site is None or not _is_hidden(file, call, outcomes) or _is_repeated_later(file, call):
            continue
        if site.node is call or not _is_clean_up(file, call):
            yield Swallowed(call, site, site.node is call and _is_optional_wait(file, call))


def _calls_under_a_catch(file: SuiteFile) -> list[Call]:
    guarded: list[Node] = [each.body for each in file.module.contents.tries if each.handler]
    for name in ("catch", "then"):
        guarded += [call.callee for call in file.script.calls_by_name.get(name, ())]
    return list(dict.fromkeys(call for node in guarded for call in file.calls_within(node)))


def _throwing_assertion(file: SuiteFile, call: Call) -> Site | None:
    if isinstance(file.callee(call), TestApi) or call.name in ("then", "catch", "finally"):
        return None
    return file.graph.throwing_assertion(file.operation(call))


def _is_hidden(file: SuiteFile, call: Call, outcomes: dict[Try, Outcome]) -> bool:
    """Follows the error outward, through catches that rethrow and out of steps."""
    node: Node = call
    is_promise = file.is_promise(call)
    while True:
        is_thrown = not is_promise or any(isinstance(up, Await) for _, up in path_outward(node))
        if handler := rejection_handler(node):
            outcome, node = outcome_of_handler(file, handler), handler
        elif is_thrown and (caught := catching_try(node)):
            if caught not in outcomes:
                outcomes[caught] = outcome_of_catch(file, caught)
            outcome, node, is_promise = outcomes[caught], caught, False
        else:
            function = node.enclosing_function()
            step = function.parent if function and (is_thrown or node in function.results) else None
            if not isinstance(step, Call) or step.name != "step":
                return False
            outcome, node, is_promise = Outcome.PASSED_ON, step, True
        if outcome is not Outcome.PASSED_ON:
            return outcome is Outcome.HIDDEN


def _is_repeated_later(file: SuiteFile, call: Call) -> bool:
    """A first try with a short timeout, say, and the real check after it."""

    def gist(each: Call) -> list[str]:
        parts = [each.callee, *(arg for arg in each.args if not isinstance(arg, ObjectLiteral))]
        return [normalised(file.source.slice(part)) for part in parts]

    attempt = catching_try(call)
    calls = call.function.calls if call.function else ()
    alike = (
        each for each in calls if each.start >= (attempt or call).end and each.name == call.name
    )
    later = next(alike, None)
    if later is None or is_guarded(later) or gist(later) != gist(call):
        return False
    between = file.calls_within(Span((attempt or call).end, later.start))
    return not any(isinstance(file.callee(each), Expectation) for each in between)


def _is_optional_wait(file: SuiteFile, call: Call) -> bool:
    """In a race, or in a helper that says it only waits, or that waits as it acts or reads."""
    if races(call):
        return True
    function = call.function
    names = [each.name for each in function.outward()] if function else []
    if any(map(wordlists.WAITING.among, names)):
        return True
    if function is None or any(map(wordlists.CHECKING.among, names)):
        return False
    in_a_test = any(isinstance(each, Test) for each in file.declarations.around(call))
    assertion = file.operation(call).assertion
    acts = any(file.operation(each).kind is Kind.ACTION for each in function.calls)
    reads = any(result.start > call.end for result in function.results)
    return bool(assertion and assertion.retries) and (acts or reads) and not in_a_test


def _is_clean_up(file: SuiteFile, call: Call) -> bool:
    in_finally = any(
        isinstance(up, Try) and up.finalizer is node for node, up in path_outward(call)
    )
    attempt = catching_try(call)
    said = file.source.slice(Span(attempt.body.end, attempt.end)) if attempt else ""
    if in_finally or any(map(wordlists.CHORES.among, (said, call.name))):
        return True
    around = file.declarations.around(call)
    return any(isinstance(each, Hook) and each.kind.startswith("after") for each in around)

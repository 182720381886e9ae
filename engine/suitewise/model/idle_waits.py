"""Finds the calls that are written to wait, and that Playwright does not let wait as written."""

from collections.abc import Iterator

from suitewise.model.api_calls import STATE_READS, ApiCall
from suitewise.model.asserted_reads import asserted_read
from suitewise.model.file import SuiteFile
from suitewise.model.operations import Site
from suitewise.model.promises import is_result_unused
from suitewise.model.steps import Step
from suitewise.model.targets import argument_for
from suitewise.resolve.values import Closure, Value
from suitewise.syntax.nodes import (
    Await,
    Call,
    Constant,
    Function,
    Loop,
    Member,
    Name,
    Node,
    ObjectLiteral,
    Property,
    Template,
    Text,
)
from suitewise.syntax.scopes import unaliased

_OPTIONS = ("timeout", "polling", "signal")
_MAY_BE_IDLE = frozenset(("isVisible", "isHidden", "waitForFunction"))


def ignored_timeouts(file: SuiteFile) -> Iterator[ApiCall]:
    """The `isVisible` and `isHidden` that get a `timeout`, but for those that stand for a check."""
    for api in file.api_calls("isVisible", "isHidden"):
        options = api.call.arg(1 if api.selector else 0)
        if options and _has_a_timeout(file, options) and not is_result_unused(file, api.call):
            if api.call not in file.shared(_asserted_states):
                yield api


def _has_a_timeout(file: SuiteFile, options: Node) -> bool:
    """Whoever writes 0 there means no wait, and gets none."""
    if file.constant(options, "timeout") == 0:
        return False
    return any(
        isinstance(each.node, ObjectLiteral) and each.node.get("timeout")
        for each in file.literals(options).found
    )


def _asserted_states(file: SuiteFile) -> set[Call]:
    reads = (asserted_read(file, assertion, STATE_READS) for assertion in file.assertions)
    return {read.api.call for read in reads if read}


def has_misplaced_options(file: SuiteFile, wait: ApiCall) -> bool:
    """Whether a `waitForFunction` hands its options to a predicate that takes no argument."""
    if len(wait.call.args) != 2:
        return False
    predicate = file.value(wait.call.args[0])
    return _are_options(file, wait.call.args[1]) and _takes_no_argument(wait, predicate)


def _are_options(file: SuiteFile, argument: Node) -> bool:
    written = file.literals(argument).sole
    entries = written.node.items if written and isinstance(written.node, ObjectLiteral) else []
    return bool(entries) and all(type(e) is Property and e.name in _OPTIONS for e in entries)


def _takes_no_argument(wait: ApiCall, predicate: Value) -> bool:
    if isinstance(unaliased(wait.call.args[0]), (Text, Template)):
        return True
    if not isinstance(predicate, Closure):
        return False
    # A locator's predicate gets the element first.
    takes_one = len(predicate.node.params) > wait.on("Locator")
    return not takes_one and not any(
        isinstance(each, Name) and each.name == "arguments" for each in predicate.node.walk()
    )


def promising_predicate(file: SuiteFile, wait: ApiCall, given: Node | None) -> Site | None:
    """The predicate given to a `waitForFunction`, if it answers yes or no through a promise.

    A locator's `waitForFunction` awaits that answer. A page's and a frame's do not.
    """
    predicate = file.value(given) if given and wait.on("Page", "Frame") else None
    if not isinstance(predicate, Closure):
        return None
    function = predicate.node
    if any(isinstance(each, Loop) and _awaits(each) for each in function.walk()):
        return None
    promises = any(_may_promise_no(function, each) for each in function.results)
    return Site(function, predicate.context.module) if promises else None


def timeouts_for_helpers(file: SuiteFile) -> Iterator[Step]:
    """The `isVisible` and `isHidden` in helpers to which this file hands a `timeout`."""
    for step, api in _in_helpers(file, "isVisible", "isHidden"):
        options = _handed_down(step, 1 if api.selector else 0)
        if options and _has_a_timeout(file, options) and not is_result_unused(file, step.origin):
            if api.call not in file.shared(_asserted_states):
                yield step


def misplaced_by_helpers(file: SuiteFile) -> Iterator[Step]:
    """The `waitForFunction` in helpers that take this file's options for the argument."""
    for step, api in _in_helpers(file, "waitForFunction"):
        options = _handed_down(step, 1) if len(api.call.args) == 2 else None
        if options and _are_options(file, options):
            value = step.operation.resolver.value(api.call.args[0], step.operation.context)
            if _takes_no_argument(api, value):
                yield step


def promises_for_helpers(file: SuiteFile) -> Iterator[Step]:
    """The `waitForFunction` in helpers to which this file hands a predicate that promises."""
    for step, api in _in_helpers(file, "waitForFunction"):
        if promising_predicate(file, api, _handed_down(step, 0)):
            yield step


def _in_helpers(file: SuiteFile, *names: str) -> Iterator[tuple[Step, ApiCall]]:
    for step in file.shared(_waits_in_helpers):
        if step.call.name in names and (api := step.operation.api):
            yield step, api


def _waits_in_helpers(file: SuiteFile) -> list[Step]:
    return [
        step
        for routine in file.routines.values()
        for step in routine.steps
        if step.stack[-1].call.name in _MAY_BE_IDLE and len(step.stack) > 1
    ]


def _handed_down(step: Step, position: int) -> Node | None:
    """The argument of the step's origin that helpers pass on, untouched, as this one."""
    node, stack = step.call.arg(position), step.stack
    while stack[-1].call is not step.origin:
        binding = node.binding if isinstance(node, Name) else None
        if binding is None or binding.writes:
            return None
        node, stack = argument_for(binding, stack), stack[:-1]
    return node if stack is not step.stack else None


def _awaits(node: Node) -> bool:
    return any(isinstance(each, Await) for each in node.walk())


def _may_promise_no(function: Function, result: Node) -> bool:
    bare = result.value if isinstance(result, Await) else result
    if isinstance(bare, Call) and bare.name == "catch" and bare.receiver:
        bare = bare.receiver
    if isinstance(bare, Call) and bare.name == "then" and type(then := bare.arg(0)) is Function:
        return not all(map(_is_no_answer, then.results))
    # These are promises that settle when the time has come, as `document.fonts.ready` does.
    is_held = isinstance(bare, Member) and bare is not result
    is_made = isinstance(bare, Call) and bare.is_new
    return function.is_async and not (is_held or is_made or _is_no_answer(bare))


def _is_no_answer(result: Node) -> bool:
    return isinstance(result, Constant) and result.word in ("true", "undefined")

"""Finds the calls that are written to wait, and that Playwright does not let wait as written."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from suitewise.model.api_calls import STATE_READS, ApiCall
from suitewise.model.operations import Site
from suitewise.model.promises import is_result_unused
from suitewise.resolve.values import Closure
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

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_OPTIONS = ("timeout", "polling", "signal")


def ignored_timeouts(file: "SuiteFile") -> Iterator[ApiCall]:
    """The `isVisible` and `isHidden` that get a `timeout`, but for those that stand for a check."""
    for api in file.api_calls("isVisible", "isHidden"):
        options = api.call.arg(1 if api.selector else 0)
        if options and _has_a_timeout(file, options) and not is_result_unused(file, api.call):
            if api.call not in file.shared(_asserted_states):
                yield api


def _has_a_timeout(file: "SuiteFile", options: Node) -> bool:
    """Whoever writes 0 there means no wait, and gets none."""
    if file.constant(options, "timeout") == 0:
        return False
    return any(
        isinstance(each.node, ObjectLiteral) and each.node.get("timeout")
        for each in file.literals(options).found
    )


def _asserted_states(file: "SuiteFile") -> set[Call]:
    reads = (file.asserted_read(assertion, STATE_READS) for assertion in file.assertions)
    return {read.api.call for read in reads if read}


def has_misplaced_options(file: "SuiteFile", wait: ApiCall) -> bool:
    """Whether a `waitForFunction` hands its options to a predicate that takes no argument."""
    if len(wait.call.args) != 2:
        return False
    written = file.literals(wait.call.args[1]).sole
    entries = written.node.items if written and isinstance(written.node, ObjectLiteral) else []
    if not entries or not all(type(each) is Property and each.name in _OPTIONS for each in entries):
        return False
    if isinstance(unaliased(wait.call.args[0]), (Text, Template)):
        return True
    function = _predicate(file, wait)
    if function is None or not isinstance(function.node, Function):
        return False
    # A locator's predicate gets the element first.
    takes_one = len(function.node.params) > wait.on("Locator")
    return not takes_one and not any(
        isinstance(each, Name) and each.name == "arguments" for each in function.node.walk()
    )


def promising_predicate(file: "SuiteFile", wait: ApiCall) -> Site | None:
    """The predicate of a `waitForFunction`, if it answers yes or no through a promise.

    A locator's `waitForFunction` awaits that answer. A page's and a frame's do not.
    """
    site = _predicate(file, wait) if wait.on("Page", "Frame") else None
    if site is None or not isinstance(function := site.node, Function):
        return None
    if any(isinstance(each, Loop) and _awaits(each) for each in function.walk()):
        return None
    return site if any(_may_promise_no(function, each) for each in function.results) else None


def _predicate(file: "SuiteFile", wait: ApiCall) -> Site | None:
    value = file.value(wait.call.args[0]) if wait.call.args else None
    if not isinstance(value, Closure):
        return None
    if value.node.lower_body:
        value.node.lower_body()
    return Site(value.node, value.context.module)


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

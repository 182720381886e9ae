"""Things read from the page once, and the blocks that read them again."""

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from suitewise import wordlists
from suitewise.model.api_calls import ACTIONS, ELEMENT_OWNERS, NAVIGATIONS, ApiCall
from suitewise.model.assertions import Assertion
from suitewise.model.operations import Operation, Site, operation
from suitewise.resolve.values import Closure
from suitewise.source import Span
from suitewise.syntax.nodes import Await, Call, Function, Member, Node, Unary
from suitewise.syntax.scopes import unaliased, uses_of

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_MAX_CALLERS = 4
_MAX_CONVERSIONS = 3


class Read(NamedTuple):
    """One look at the page. `call` is `api` itself, or a helper that only returns it at `site`."""

    call: Call
    api: ApiCall
    site: Site
    is_inverted: bool = False
    is_kept_from_earlier: bool = False

    @property
    def is_direct(self) -> bool:
        return self.api.call is self.call


def read_by(outer: Operation, methods: Collection[str]) -> Read | None:
    inner = outer
    if isinstance(outer.callee, Closure) and outer.callee.node.only_returns:
        result = outer.callee.node.results[0]
        result = result.value if isinstance(result, Await) else result
        if isinstance(result, Call) and result.name in methods:
            inner = operation(outer.resolver, result, outer.called[0].context)
    api = inner.api
    if api is None or api.name not in methods or not api.on(*ELEMENT_OWNERS):
        return None
    return Read(outer.call, api, inner.site)


def asserted_read(file: "SuiteFile", assertion: Assertion, methods: Collection[str]) -> Read | None:
    """The read that an assertion checks once and never repeats."""
    subject = assertion.subject
    if subject is None or assertion.call is None or assertion.retries:
        return None
    subject, is_inverted = unaliased(subject), False
    for _ in range(_MAX_CONVERSIONS):
        if isinstance(subject, Unary) and subject.operator == "!":
            subject, is_inverted = unaliased(subject.value), not is_inverted
        elif isinstance(subject, Call) and subject.name in wordlists.CONVERSIONS:
            subject = unaliased(subject.receiver or subject.arg(0) or subject)
    if isinstance(subject, Await):
        subject = subject.value
    elif "resolves" not in assertion.modifiers:
        return None
    read = file.read_at(subject, methods)
    # What a handle holds is no better for being read again.
    if read is None or read.api.on("ElementHandle") or _is_retried(assertion.expect):
        return None
    return read._replace(
        is_inverted=is_inverted, is_kept_from_earlier=_is_kept(file, read, assertion)
    )


def _is_kept(file: "SuiteFile", read: Read, assertion: Assertion) -> bool:
    """Whether the test did something between the read and its check, and so meant to keep it."""
    return any(
        isinstance(call.parent, Await)
        and (call.name in ACTIONS or call.name in NAVIGATIONS or file.helper(call))
        for call in file.calls_within(Span(read.call.end, assertion.expect.start))
    )


def _is_retried(node: Node, depth: int = 0) -> bool:
    """Whether it runs inside `expect.poll` or `toPass`, directly or through this file's helpers."""
    inner = node if isinstance(node, Function) else node.enclosing_function()
    for function in inner.outward() if inner else ():
        for use in uses_of(function):
            call = use.parent
            if not isinstance(call, Call):
                continue
            if call.callee is use:
                if depth < _MAX_CALLERS and _is_retried(call, depth + 1):
                    return True
            elif call.name == "poll" or (
                isinstance(call.parent, Member) and call.parent.name == "toPass"
            ):
                return True
    return False

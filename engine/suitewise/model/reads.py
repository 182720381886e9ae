"""Things read from the page once, and the blocks that read them again."""

from collections.abc import Collection
from typing import NamedTuple

from suitewise.model.api_calls import ApiCall, as_api_call
from suitewise.model.assertions import Assertion
from suitewise.model.file import SuiteFile
from suitewise.model.summary import Site
from suitewise.resolve.calls import enter
from suitewise.resolve.values import Closure
from suitewise.syntax.nodes import Await, Call, Function, Member, Node, Unary
from suitewise.syntax.scopes import unaliased, uses_of

_MAX_CALLERS = 4
_MAX_CONVERSIONS = 3
_CONVERSIONS = ("trim", "toLowerCase", "toUpperCase", "Number", "parseInt", "parseFloat")


class Read(NamedTuple):
    """`call` is in this file. It is `api` itself, or a helper that only returns it, at `site`."""

    call: Call
    api: ApiCall
    site: Site
    is_inverted: bool = False

    @property
    def is_direct(self) -> bool:
        return self.api.call is self.call


def read_by(file: SuiteFile, call: Node, methods: Collection[str]) -> Read | None:
    if not isinstance(call, Call):
        return None
    helper = file.callee(call)
    if type(helper) is not Closure and call.name not in methods:
        return None
    api, module = file.api(call), file.module
    if isinstance(helper, Closure) and helper.node.only_returns:
        inner = helper.node.results[0]
        inner = inner.value if isinstance(inner, Await) else inner
        if isinstance(inner, Call) and inner.name in methods:
            context = enter(file.resolver, helper, call.args, module.root)
            api, module = (
                as_api_call(inner, file.resolver.value(inner.callee, context)),
                context.module,
            )
    if api is None or api.name not in methods or not api.on("Locator", "Page", "Frame"):
        return None
    return Read(call, api, Site(api.call, module))


def asserted_read(file: SuiteFile, assertion: Assertion, methods: Collection[str]) -> Read | None:
    """The read that an assertion checks once and never repeats."""
    subject = assertion.subject
    if subject is None or assertion.call is None or assertion.retries:
        return None
    subject, is_inverted = unaliased(subject), False
    for _ in range(_MAX_CONVERSIONS):
        if isinstance(subject, Unary) and subject.operator == "!":
            subject, is_inverted = unaliased(subject.value), not is_inverted
        elif isinstance(subject, Call) and subject.name in _CONVERSIONS:
            subject = unaliased(subject.receiver or subject.arg(0) or subject)
    if isinstance(subject, Await):
        subject = subject.value
    elif "resolves" not in assertion.modifiers:
        return None
    read = read_by(file, subject, methods)
    if read is None or is_retried(file, assertion.expect):
        return None
    return read._replace(is_inverted=is_inverted)


def is_retried(file: SuiteFile, node: Node, depth: int = 0) -> bool:
    """Whether it runs inside `expect.poll` or `toPass`, directly or through this file's helpers."""
    inner = node if isinstance(node, Function) else node.enclosing_function()
    for function in inner.outward() if inner else ():
        for use in uses_of(function):
            call = use.parent
            if not isinstance(call, Call):
                continue
            if call.callee is use:
                if depth < _MAX_CALLERS and is_retried(file, call, depth + 1):
                    return True
            elif call.name == "poll" or (
                isinstance(call.parent, Member) and call.parent.name == "toPass"
            ):
                return True
    return False

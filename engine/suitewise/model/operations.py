"""One call as the model understands it: what kind of step it is, and which functions it runs.

This is the only place that leads from a call into a helper.
"""

from typing import TYPE_CHECKING, NamedTuple

from suitewise import wordlists
from suitewise.model.api_calls import ACTIONS, FINDERS, NAVIGATIONS, READS, Kind, as_api_call
from suitewise.model.assertions import Assertion, as_assertion
from suitewise.resolve.api_table import RETRYING_MATCHERS, RUNS_IN_BROWSER
from suitewise.resolve.callbacks import USE
from suitewise.resolve.calls import enter
from suitewise.resolve.classes import constructor_of
from suitewise.resolve.exports import whole_module
from suitewise.resolve.modules import Module
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import (
    PLAIN,
    ApiMethod,
    BuiltinMethod,
    ClassValue,
    Closure,
    Context,
    ExpectApi,
    Expectation,
    External,
    Merged,
    Namespace,
    PlaywrightExport,
    Signature,
    TestApi,
    Value,
    alternatives,
    callable_side,
    is_known,
    present,
)
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Await,
    Branch,
    Call,
    Function,
    Member,
    Name,
    Node,
    ObjectLiteral,
    Property,
    Statement,
)

if TYPE_CHECKING:
    from suitewise.model.setting import Setting

# These run their callback before their own promise settles.
CALLS_BACK = ("step", "forEach", "map", "then", "catch", "finally")
_FOLLOWED = (ApiMethod, BuiltinMethod, ClassValue, Closure, Namespace, PlaywrightExport, TestApi)
_MAY_BE_FUNCTIONS = frozenset((Function, Name, Member, Branch, Call))
# To ask what their arguments are would read files of test data for nothing.
_TAKE_ONLY_DATA = ACTIONS.union(FINDERS, NAVIGATIONS, READS)
_FETCH = External("", ("fetch",))
PROMISE_CLASS = External("", ("Promise",))


class Visit(NamedTuple):
    """A function, with what is known of its arguments and its `this` in one way of running it."""

    function: Function
    context: Context

    @classmethod
    def of(cls, closure: Closure) -> "Visit":
        return cls(closure.node, closure.context)

    @property
    def site(self) -> "Site":
        return Site(self.function, self.context.module)


class Site(NamedTuple):
    """A place in the code, in any file."""

    node: Node
    module: Module


class Operation:
    """A call in one context. It is worked out once, and shared by every test that gets there.

    `called` is the suite's function that it goes to, and `handed` are those that it is given.
    With `hides_code`, it may run code of the suite's that is out of sight. `throws` is set for an
    assertion that fails by throwing.
    """

    __slots__ = (
        *("resolver", "call", "context", "callee", "api", "kind"),
        *("asserts", "throws", "hides_code", "called", "handed", "_assertion", "setting"),
    )

    def __init__(self, resolver: Resolver, call: Call, context: Context) -> None:
        self.resolver, self.call, self.context = resolver, call, context
        self.callee = callee = present(resolver.value(call.callee, context))
        self.api = api = as_api_call(call, callee)
        self.kind = api.kind if api else None
        self.asserts = self.throws = False
        self._assertion: Assertion | None = None
        # Kept by `setting_of`.
        self.setting: Setting | None = None
        self.hides_code = call.name in CALLS_BACK and self._hands_over_unknown_code()
        self.called: list[Visit] = []
        self.handed: list[Visit] = []
        if type(callee) is ApiMethod:
            if callee.name in RUNS_IN_BROWSER:
                self.handed = [Visit(fn, context) for fn in call.args[:1] if type(fn) is Function]
                return
            if callee.name in _TAKE_ONLY_DATA:
                return
        elif type(callee) is Expectation:
            self.asserts, self.throws, self.kind = True, not callee.expect.soft, Kind.ASSERTION
            if callee.matcher in RETRYING_MATCHERS:
                return
        elif type(callee) is ExpectApi:
            self._classify(callee)
        elif type(callee) is TestApi and callee.path != ("step",):
            # To declare a test, a hook or a fixture, or to skip a step, is not to run it.
            return
        else:
            for option in alternatives(callee):
                self._classify(option)
                self._follow(option)
        for arg in call.args:
            self._hand_over(arg)
        if self.hides_code and not self.kind:
            self.kind = Kind.UNKNOWN

    @property
    def site(self) -> Site:
        return Site(self.call, self.context.module)

    @property
    def callees(self) -> list[Visit]:
        return self.called + self.handed

    @property
    def assertion(self) -> Assertion | None:
        """The assertion that this call begins, or that it ends as the matcher."""
        if self._assertion or self.api:
            return self._assertion
        node: Node = self.call
        if isinstance(self.callee, Expectation):
            node = self.call.callee
            while isinstance(node, Member):
                node = node.object
        if node is self.call:
            self._assertion = as_assertion(self.call, self.callee)
        elif isinstance(node, Call):
            start = self.at(node)
            self._assertion = None if type(start.callee) is Expectation else start.assertion
        return self._assertion

    def at(self, call: Call) -> "Operation":
        """Another call of the same function."""
        return operation(self.resolver, call, self.context)

    def _classify(self, callee: Value) -> None:
        call = self.call
        if isinstance(callee, ExpectApi):
            self.asserts |= callee.member in ("", "poll")
        elif isinstance(callee, Expectation):
            self.asserts, self.throws, self.kind = True, not callee.expect.soft, Kind.ASSERTION
        elif isinstance(callee, External):
            self.throws = callee.package in wordlists.ASSERTION_PACKAGES
            self.hides_code |= not (callee.package or callee.path[0] in wordlists.STANDARD_GLOBALS)
            if self.throws or _is_named_like_a_check(callee, call):
                self.asserts, self.kind = True, Kind.ASSERTION
            elif callee == _FETCH:
                self.kind = Kind.REQUEST
            elif callee == PROMISE_CLASS:
                self.kind = Kind.WAIT if _listens(call.arg(0)) else Kind.UNKNOWN
            elif callee.package and isinstance(call.parent, Await):
                self.kind = Kind.UNKNOWN
        elif _leads_out_of_sight(callee, call):
            self.hides_code = True

    def _follow(self, callee: Value) -> None:
        resolver, args = self.resolver, self.call.args
        if isinstance(callee, Namespace):
            callee = whole_module(resolver, callee.module)
        if isinstance(callee, BuiltinMethod) and callee.name in ("call", "apply", "bind"):
            callee, args = callee.receiver, []
        if isinstance(callee, ClassValue):
            callee = constructor_of(resolver, callee) or callee
        if isinstance(callee, Merged):
            callee = callable_side(callee)
        if isinstance(callee, Closure):
            self.called.append(Visit(callee.node, enter(resolver, callee, args, self.context)))

    def _hand_over(self, arg: Node) -> None:
        """Notes the functions that an argument may be, or that it holds."""
        if type(arg) in _MAY_BE_FUNCTIONS:
            resolver, context = self.resolver, self.context
            for value in alternatives(resolver.value(arg, context)):
                if type(value) is Closure:
                    self.handed.append(Visit(value.node, enter(resolver, value, (), context)))
        elif type(arg) is ObjectLiteral or type(arg) is ArrayLiteral:
            for item in arg.items:
                self._hand_over(item.value if type(item) is Property else item)

    def _hands_over_unknown_code(self) -> bool:
        """`test.step('…', somethingUnresolved)` and its like."""
        call = self.call
        callback = call.arg(1 if call.name == "step" else 0)
        if callback is None or isinstance(callback, Function):
            return False
        value = present(self.resolver.value(callback, self.context))
        return not is_known(value) or isinstance(value, Signature)


def operation(resolver: Resolver, call: Call, context: Context) -> Operation:
    found: Operation | None = context.facts.get(call)
    if found is None:
        found = context.facts[call] = Operation(resolver, call, context)
    return found


def only_finds(resolver: Resolver, call: Call, context: Context) -> bool:
    """Whether it builds a locator, as a third of all calls do. Those need no `Operation`."""
    return call.name in FINDERS and type(resolver.value(call.callee, context)) is ApiMethod


def _listens(executor: Node | None) -> bool:
    return isinstance(executor, Function) and any(
        call.name in ("on", "once") for call in executor.calls
    )


def _is_named_like_a_check(callee: External, call: Call) -> bool:
    return callee.package in wordlists.JUDGING_PACKAGES or any(
        map(wordlists.CHECKING.begins, (call.name, *callee.path))
    )


def _leads_out_of_sight(callee: Value, call: Call) -> bool:
    if isinstance(callee, Signature):
        return callee is not USE
    if callee is PLAIN:
        # Data has no methods of the suite's, unless its type was all that was known of it.
        return call.receiver is None
    if is_known(callee):
        return not isinstance(callee, _FOLLOWED)
    is_effect = isinstance(call.parent, Await) or (
        isinstance(call.parent, Statement) and call.name not in ("push", "forEach", "set")
    )
    is_standard = call.receiver is not None and call.name in wordlists.STANDARD_METHODS
    return not is_standard or (is_effect and call.name not in ("then", "catch", "finally", "json"))

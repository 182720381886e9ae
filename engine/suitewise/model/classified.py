"""A script in which every value can be asked about, and every call is classified."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

from suitewise.document import Comment, Document
from suitewise.model.api_calls import ApiCall, as_api_call
from suitewise.model.operations import Operation, Site, operation
from suitewise.resolve.api_table import PLAIN_MATCHERS, RUNS_IN_BROWSER
from suitewise.resolve.classes import field_site
from suitewise.resolve.constants import Expansion, Expression, PossibleLiterals
from suitewise.resolve.modules import Module
from suitewise.resolve.playwright import is_api
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import (
    CIRCULAR,
    UNKNOWN,
    ApiMethod,
    Closure,
    Either,
    ExpectApi,
    Expectation,
    Maybe,
    Promise,
    TestApi,
    Value,
    alternatives,
    present,
)
from suitewise.source import Spanned
from suitewise.syntax.nodes import Call, Function, Member, Node
from suitewise.syntax.scopes import unaliased

_Callee = TypeVar("_Callee", bound=Value)
_END = attrgetter("end")


class ClassifiedScript(Document):
    """A script whose expressions and calls can be asked what they are, by where they came from."""

    def __init__(self, resolver: Resolver, module: Module) -> None:
        super().__init__(module.path, module.script.source)
        self.resolver = resolver
        self.module = module
        self.script = module.script
        self.calls = module.contents.calls

    def value(self, node: Node) -> Value:
        """What an expression is when it is there at all."""
        found = present(self.resolver.value(node, self.module.root))
        return UNKNOWN if found is CIRCULAR else found

    def is_a(self, node: Node, *interfaces: str) -> bool:
        """Whether it is an object of one of Playwright's interfaces, such as "Locator"."""
        return is_api(self.value(node), *interfaces)

    def is_promise(self, node: Node) -> bool:
        return type(self.value(node)) is Promise

    def is_synchronous(self, call: Call) -> bool:
        """Whether it is one of Playwright's own that surely returns no promise."""
        if api := self.api(call):
            # With its `behavior` option, `removeAllListeners` returns one.
            methods = alternatives(self.callee(call))
            return api.name != "removeAllListeners" and not any(
                isinstance(each, ApiMethod) and type(each.result) is Promise for each in methods
            )
        callee = self.callee(call)
        if isinstance(callee, Expectation):
            return not callee.deferred and callee.matcher in PLAIN_MATCHERS
        return isinstance(callee, TestApi) and callee.path in (
            ("info",),
            ("setTimeout",),
            ("slow",),
        )

    def is_test_object(self, name: str) -> bool:
        """Whether this is what the file calls Playwright's `test`."""
        binding = self.module.contents.scope.names.get(name)
        return binding is not None and isinstance(self.value(binding.node), TestApi)

    def has_expect(self, call: Call) -> bool:
        """Whether `expect` would mean Playwright's beside this call."""
        scope = call.function.scope if call.function else self.module.contents.scope
        binding = scope.find("expect")
        return binding is not None and isinstance(self.value(binding.node), ExpectApi)

    def definition(self, node: Node) -> Site | None:
        """The suite's function that a call goes to, or the place where a field gets its value."""
        if isinstance(node, Call):
            callee = self.callee(node)
            return Site(callee.node, callee.context.module) if type(callee) is Closure else None
        if not isinstance(node, Member):
            return None
        found = field_site(self.resolver, self.value(node.object), node.name)
        return Site(*found) if found else None

    def helper(self, call: Call) -> Function | None:
        """The suite's function that a call goes to."""
        callee = self.callee(call)
        return callee.node if isinstance(callee, Closure) else None

    def operation(self, call: Call) -> Operation:
        return operation(self.resolver, call, self.module.root)

    def is_surely_there(self, node: Node) -> bool:
        """Whether it can be neither null nor undefined."""
        found = self.resolver.value(node, self.module.root)
        return found is present(found) and "?." not in self.source.slice(unaliased(node))

    def literals(self, node: Node, *keys: str) -> PossibleLiterals:
        """The literals that an expression, or the entry `keys` of it, may come to."""
        expansion = Expansion(self.resolver)
        forms = expansion.forms(Expression(node, self.module))
        for key in keys:
            forms = expansion.entry(forms, key)
        return forms

    def constant(self, node: Node, *keys: str) -> str | float | bool | None:
        sole = self.literals(node, *keys).sole
        return sole.constant if sole else None

    def callee(self, call: Call) -> Value:
        return self._callees[call]

    def calls_of(self, kind: type[_Callee]) -> list[tuple[Call, _Callee]]:
        return self._calls_by_kind.get(kind, [])

    def api(self, node: Node | None) -> ApiCall | None:
        return self._api_calls.get(node) if isinstance(node, Call) else None

    def api_calls(self, *names: str) -> list[ApiCall]:
        """The calls of Playwright's methods of these names; with none, of all."""
        known = self._api_calls
        if not names:
            return list(known.values())
        by_name = self.script.calls_by_name
        return [known[call] for name in names for call in by_name.get(name, ()) if call in known]

    def adds_annotation(self, call: Call) -> bool:
        return call.name == "push" and self.source.slice(call.callee).endswith("annotations.push")

    def calls_within(self, span: Spanned) -> Sequence[Call]:
        """Those in nested functions too."""
        # The calls are in the order of their ends.
        first = bisect_left(self.calls, span.start + 1, key=_END)
        last = bisect_left(self.calls, span.end + 1, key=_END)
        return [call for call in self.calls[first:last] if call.start >= span.start]

    @cached_property
    def _callees(self) -> dict[Call, Value]:
        value, root = self.resolver.value, self.module.root
        found = {call: value(call.callee, root) for call in self.calls}
        found.update({call: each.inner for call, each in found.items() if type(each) is Maybe})
        return found

    @cached_property
    def _calls_by_kind(self) -> dict[type, list[tuple[Call, Any]]]:
        index: dict[type, list[tuple[Call, Any]]] = {}
        for entry in self._callees.items():
            index.setdefault(type(entry[1]), []).append(entry)
        return index

    @cached_property
    def _api_calls(self) -> dict[Call, ApiCall]:
        candidates = (*self.calls_of(ApiMethod), *self.calls_of(Either))
        return {call: api for call, callee in candidates if (api := as_api_call(call, callee))}

    @cached_property
    def browser_functions(self) -> dict[Function, ApiCall]:
        """The functions that are sent to the browser, each with the call that sends it."""
        found = {}
        for api in self.api_calls(*sorted(RUNS_IN_BROWSER)):
            given = api.call.arg(1 if api.selector else 0)
            if given and isinstance(function := unaliased(given), Function):
                found[function] = api
        return found

    def in_browser(self, call: Call) -> bool:
        sent = self.browser_functions
        return bool(sent and call.function and not sent.keys().isdisjoint(call.function.outward()))

    @property
    def comments(self) -> Sequence[Comment]:
        return self.script.comments

    @property
    def partial_reason(self) -> str | None:
        errors = self.script.errors
        return (
            f"syntax not understood on line {self.source.line_of(errors[0].start)}"
            if errors
            else None
        )

    def is_understood(self, span: Spanned) -> bool:
        return not self.script.has_error_in(span)

"""A file of suite code, as rules read it."""

import os
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from suitewise.document import Comment, Document
from suitewise.findings import Identity
from suitewise.model.api_calls import ApiCall, as_api_call
from suitewise.model.assertions import Assertion
from suitewise.model.declarations import Declarations, Describe, Hook, Test
from suitewise.model.inputs import Input, named_inputs
from suitewise.model.promises import Drop, dropped_promises
from suitewise.model.reach import Answer, Reach, reach
from suitewise.model.secrets import Secret, secret_spans, secrets_used
from suitewise.model.sleeps import Sleep, sleeps_in
from suitewise.model.summary import Site, Summary, Visit, add_call
from suitewise.resolve.api_table import RUNS_IN_BROWSER
from suitewise.resolve.modules import Module
from suitewise.resolve.playwright import LOCATOR
from suitewise.resolve.values import (
    CIRCULAR,
    UNKNOWN,
    ApiMethod,
    Either,
    ExpectApi,
    Maybe,
    Value,
    present,
)
from suitewise.resolve.written import Expansion, Forms, Written
from suitewise.rule import Cause
from suitewise.source import Span, Spanned
from suitewise.syntax.nodes import Call, Function, Member, Node
from suitewise.syntax.scopes import written_as
from suitewise.syntax.tokens import normalised

if TYPE_CHECKING:
    from suitewise.project import Project

_Callee = TypeVar("_Callee", bound=Value)
_Result = TypeVar("_Result")
# `seed.spec.ts` is where Playwright's own test generator starts from.
_SETUP_FILE = re.compile(r"(?:^|[._-])(?:setup|teardown)\.\w+$|^seed\.spec\.", re.IGNORECASE)


class SuiteFile(Document):
    def __init__(self, project: "Project", module: Module) -> None:
        super().__init__(module.path, module.script.source)
        self.project = project
        self.resolver = project.resolver
        self.module = module
        self.script = module.script
        self.calls = module.contents.calls
        self._shared: dict[object, Any] = {}

    # Values

    def value(self, node: Node) -> Value:
        """What an expression is when it is there at all."""
        found = present(self.resolver.value(node, self.module.root))
        return UNKNOWN if found is CIRCULAR else found

    def is_surely_there(self, node: Node) -> bool:
        """Whether it can be neither null nor undefined."""
        found = self.resolver.value(node, self.module.root)
        return found is present(found) and "?." not in self.source.slice(written_as(node))

    def written(self, node: Node, *keys: str) -> Forms:
        """The literals that an expression, or the entry `keys` of it, may come to."""
        expansion = Expansion(self.resolver)
        forms = expansion.forms(Written(node, self.module))
        for key in keys:
            forms = expansion.entry(forms, key)
        return forms

    def constant(self, node: Node, *keys: str) -> str | float | bool | None:
        sole = self.written(node, *keys).sole
        return sole.constant if sole else None

    # Calls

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

    def calls_within(self, span: Spanned) -> Sequence[Call]:
        """Those in nested functions too."""
        calls = self._calls_by_end
        first = bisect_left(calls, span.start + 1, key=lambda call: call.end)
        last = bisect_left(calls, span.end + 1, key=lambda call: call.end)
        return [call for call in calls[first:last] if call.start >= span.start]

    @cached_property
    def _calls_by_end(self) -> list[Call]:
        return sorted(self.calls, key=lambda call: call.end)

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
            if given and isinstance(function := written_as(given), Function):
                found[function] = api
        return found

    def in_browser(self, call: Call) -> bool:
        sent = self.browser_functions
        return bool(sent and call.function and any(f in sent for f in call.function.outward()))

    # Tests and assertions

    @cached_property
    def declarations(self) -> Declarations:
        return Declarations(self)

    @property
    def tests(self) -> list[Test]:
        return self.declarations.tests

    @property
    def describes(self) -> list[Describe]:
        return self.declarations.describes

    @property
    def hooks(self) -> list[Hook]:
        return self.declarations.hooks

    @cached_property
    def assertions(self) -> list[Assertion]:
        found = self.calls_of(ExpectApi)
        return [Assertion(call, api) for call, api in found if api.member in ("", "poll")]

    def reach(self, *start: Visit) -> Reach:
        return reach(self.resolver, start, self.project.settings(self.path).assertion_helpers)

    def reach_of_calls(self, calls: Iterable[Call]) -> Reach:
        """The same for some calls of this file, with the functions that they run."""
        summary = Summary()
        for call in calls:
            add_call(self.resolver, summary, call, self.module.root)
        helpers = self.project.settings(self.path).assertion_helpers
        if summary.asserts or not summary.names.isdisjoint(helpers):
            return Reach(Answer.YES)
        found = self.reach(*summary.onward)
        is_unsure = summary.unknown and found.asserts is Answer.NO
        return found._replace(asserts=Answer.UNKNOWN) if is_unsure else found

    @cached_property
    def is_setup(self) -> bool:
        """Whether its tests prepare for others, or clear up after them."""
        configs = self.project.configs
        return bool(_SETUP_FILE.search(os.path.basename(self.path))) or any(
            options.is_setup_file(self.path)
            for config in configs.governing(self.path)
            if (options := configs.options(config))
        )

    @cached_property
    def lacks_config(self) -> bool:
        """True for the first spec of each package that no Playwright config would run."""
        if not self.tests or self.project.configs.governing(self.path):
            return False
        return self.project.first_spec_without_config(self.path) in (self.path, None)

    # What several rules share

    @cached_property
    def dropped_promises(self) -> list[Drop]:
        return list(dropped_promises(self))

    @cached_property
    def sleeps(self) -> list[Sleep]:
        return list(sleeps_in(self))

    @cached_property
    def inputs(self) -> list[Input]:
        return list(named_inputs(self))

    @cached_property
    def secrets_used(self) -> list[Secret]:
        return list(secrets_used(self))

    def shared(self, work: "Callable[[SuiteFile], _Result]") -> _Result:
        """Does a piece of work once, however many rules ask for it."""
        if work not in self._shared:
            self._shared[work] = work(self)
        result: _Result = self._shared[work]
        return result

    def cause(self, site: Site | Written, message: str) -> tuple[Cause, ...]:
        """Points at the first line of something in another file; at nothing in this one."""
        if site.module is self.module:
            return ()
        source, node = site.module.script.source, site.node
        end = min(node.end, source.line_span(source.line_of(node.start)).end)
        return (Cause(site.module.path, source, Span(node.start, end), message),)

    def quote(self, span: Spanned, limit: int = 60) -> str:
        """Code for a message: on one line, short, and with secrets masked."""
        text = " ".join(
            self._shown_text(Span(span.start, min(span.end, span.start + 8 * limit))).split()
        )
        return text if len(text) <= limit else f"{text[: limit - 1]}…"

    def _shown_text(self, span: Spanned) -> str:
        shown = self.shown
        if len(shown.data) != len(self.source.data):
            where = self.source.range(span)
            span = Span(shown.offset(*where[:2]), shown.offset(*where[2:]))
        return shown.slice(span)

    # As a document

    @property
    def comments(self) -> Sequence[Comment]:
        return self.script.comments

    @property
    def unread(self) -> str | None:
        errors = self.script.errors
        return (
            f"syntax not understood on line {self.source.line_of(errors[0].start)}"
            if errors
            else None
        )

    @cached_property
    def secrets(self) -> Sequence[Spanned]:
        return secret_spans(self)

    @property
    def test_count(self) -> int:
        return len(self.tests)

    def opportunities(self) -> Mapping[str, int]:
        built = sum(
            api.selector is not None or api.result is LOCATOR for api in self._api_calls.values()
        )
        return {
            "wait-discipline": len(self.module.contents.awaits) + len(self.dropped_promises),
            "locator-quality": built,
            "test-isolation": len(self.tests),
            "assertion-strength": len(self.tests) + len(self.assertions),
            "ci-hygiene": int(self.lacks_config),
        }

    def is_understood(self, span: Spanned) -> bool:
        return not self.script.has_error_in(span)

    def identity(self, span: Spanned) -> Identity:
        """A method goes with its receiver; `this.` does not, so code may move into a class."""
        whole = Span(self._receiver_start(span), span.end)
        code = f" {normalised(self._shown_text(whole))}".replace(" this . ", " ")
        return Identity(self._scope_at(span), code.lstrip())

    def _receiver_start(self, span: Spanned) -> int:
        is_method = not isinstance(span, Node) and self.source.data[span.start - 1] == ord(".")
        return self._call_starts.get(span.start, span.start) if is_method else span.start

    @cached_property
    def _call_starts(self) -> dict[int, int]:
        callees = ((call, call.callee) for call in self.calls)
        return {callee.name_start: call.start for call, callee in callees if type(callee) is Member}

    def _scope_at(self, span: Spanned) -> str:
        names = []
        for function in self._functions_around(span):
            declaration = self.declarations.of_function(function)
            if declaration is not None:
                names.append(declaration.title or ".".join(declaration.path))
            elif function.name:
                names.append(
                    f"{function.owner.name}.{function.name}" if function.owner else function.name
                )
        return " > ".join(reversed(names))

    def _functions_around(self, span: Spanned) -> Iterator[Function]:
        functions = self.module.contents.functions
        index = bisect_left(functions, span.start + 1, key=lambda function: function.start)
        for function in functions[index - 1].outward() if index else ():
            if function.start <= span.start and span.end <= function.end:
                yield function

"""A file of suite code, as rules read it."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from suitewise.findings import Identity
from suitewise.model.assertions import Assertion
from suitewise.model.classified import ClassifiedScript
from suitewise.model.declarations import Declarations, Describe, Hook, Test
from suitewise.model.identity import Identities
from suitewise.model.inputs import Input, named_inputs
from suitewise.model.promises import Drop, dropped_promises
from suitewise.model.reach import Answer, Reach, reach
from suitewise.model.secrets import Secret, secret_spans, secrets_used
from suitewise.model.sleeps import Sleep, sleeps_in
from suitewise.model.summary import Site, Summary, Visit, add_call
from suitewise.patterns import pattern
from suitewise.resolve.constants import Expression
from suitewise.resolve.modules import Module
from suitewise.resolve.playwright import LOCATOR
from suitewise.resolve.values import (
    UNKNOWN,
    ExpectApi,
    External,
)
from suitewise.rule import Cause
from suitewise.source import Span, Spanned
from suitewise.syntax.nodes import Call

if TYPE_CHECKING:
    from suitewise.project import Project

_Result = TypeVar("_Result")
# `seed.spec.ts` is where Playwright's own test generator starts from.
_SETUP_FILE = pattern(r"(?:^|[._-])(?:setup|teardown)\.\w+$|^seed\.spec\.", re.IGNORECASE)


class SuiteFile(ClassifiedScript):
    def __init__(self, project: "Project", module: Module) -> None:
        super().__init__(project.resolver, module)
        self.project = project
        # Asked for every helper of every test, and it may search the helper's whole file.
        self._is_application = cache(project.is_application)
        self._shared: dict[object, Any] = {}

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
        helpers = self.project.settings(self.path).assertion_helpers
        return reach(self.resolver, start, helpers, self._is_application)

    def reach_of_calls(self, calls: Iterable[Call]) -> Reach:
        """The same for some calls of this file, with the functions that they run."""
        summary = Summary()
        for call in calls:
            add_call(self.resolver, summary, call, self.module.root)
        helpers = self.project.settings(self.path).assertion_helpers
        if summary.asserts or not summary.names.isdisjoint(helpers):
            return Reach(Answer.YES)
        found = self.reach(*summary.callees)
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

    def cause(self, site: Site | Expression, message: str) -> tuple[Cause, ...]:
        """Points at the first line of something in another file; at nothing in this one."""
        if site.module is self.module:
            return ()
        source, node = site.module.script.source, site.node
        end = min(node.end, source.line_span(source.line_of(node.start)).end)
        return (Cause(site.module.path, source, Span(node.start, end), message),)

    # As a document

    @property
    def partial_reason(self) -> str | None:
        """Tests that are not recognised would otherwise pass for a file with nothing wrong."""
        if self.tests or self.script.errors:
            return super().partial_reason
        binding = self.module.contents.scope.names.get("test")
        origin = self.value(binding.node) if binding else None
        if origin is not UNKNOWN and not isinstance(origin, External):
            return None
        calls = self.script.calls_by_name.get("test", ())
        if any(call.receiver is None and len(call.args) > 1 for call in calls):
            return "its `test` cannot be followed to Playwright's, so its tests are not known"
        return None

    @cached_property
    def secrets(self) -> Sequence[Spanned]:
        return secret_spans(self)

    @property
    def test_count(self) -> int:
        return len(self.tests)

    def opportunities(self) -> Mapping[str, int]:
        built = sum(api.selector is not None or api.result is LOCATOR for api in self.api_calls())
        return {
            "wait-discipline": len(self.module.contents.awaits) + len(self.dropped_promises),
            "locator-quality": built,
            "test-isolation": len(self.tests),
            "assertion-strength": len(self.tests) + len(self.assertions),
            "ci-hygiene": int(self.lacks_config),
        }

    def identity(self, span: Spanned) -> Identity:
        return self.shared(Identities).of(span)

"""A file of suite code, as rules read it."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from suitewise.document import Clue
from suitewise.findings import Identity, Understood
from suitewise.model.api_calls import Kind
from suitewise.model.assertions import Assertion
from suitewise.model.call_graph import CallGraph
from suitewise.model.classified import ClassifiedScript
from suitewise.model.collection import Declarations
from suitewise.model.declarations import Describe, Hook
from suitewise.model.fixed_sleeps import FixedSleep, fixed_sleeps
from suitewise.model.identity import Identities
from suitewise.model.inputs import Input, inputs_in
from suitewise.model.masked_values import clues_to_users, masked_values
from suitewise.model.operations import Site
from suitewise.model.overlap import Overlap, overlap_with
from suitewise.model.promises import Drop, dropped_promises, is_combinator
from suitewise.model.reads import Read, reads_behind
from suitewise.model.routines import Routine, routines_in
from suitewise.model.secrets import Secret, secrets_used
from suitewise.model.selectors import Selector, selectors_in
from suitewise.model.sleeps import Sleep, sleeps_in
from suitewise.model.steps import Step, last_steps
from suitewise.model.tests import Test
from suitewise.model.understood import gaps, understood, unknown_tests
from suitewise.model.walk import steps_of
from suitewise.resolve.constants import Expression
from suitewise.resolve.modules import Module
from suitewise.resolve.playwright import LOCATOR
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import UNKNOWN, ExpectApi, External
from suitewise.rule import Cause
from suitewise.source import Spanned
from suitewise.syntax.nodes import ArrayLiteral, Await, Call, Function, Member, Name, Node, Text

if TYPE_CHECKING:
    from suitewise.model.config import ConfigFile

_Result = TypeVar("_Result")


class Surroundings(Protocol):
    """All that the model needs to know of the project around a file."""

    resolver: Resolver

    def assertion_helpers(self, path: str) -> Collection[str]: ...
    def is_application(self, path: str) -> bool: ...
    def is_setup(self, path: str) -> bool: ...
    def is_config(self, path: str) -> bool: ...
    def is_flag_given(self, config: str, flag: str) -> bool: ...
    def subcommands_given(self, config: str) -> Collection[str]: ...
    def configs_of(self, spec: str) -> "list[ConfigFile]": ...
    def lacks_config(self, spec: str) -> bool: ...
    def is_left_out(self, spec: str) -> bool: ...


class SuiteFile(ClassifiedScript):
    """A spec, a page object, a fixture file or a helper: what most rules are given."""

    def __init__(self, surroundings: Surroundings, module: Module) -> None:
        super().__init__(surroundings.resolver, module)
        self.surroundings = surroundings
        self._shared: dict[object, Any] = {}

    # Tests, and what they do

    @cached_property
    def declarations(self) -> Declarations:
        return Declarations(self)

    @property
    def tests(self) -> list[Test]:
        return self.declarations.tests

    @cached_property
    def running_tests(self) -> list[Test]:
        return [test for test in self.tests if test.runs]

    @property
    def describes(self) -> list[Describe]:
        return self.declarations.describes

    @property
    def hooks(self) -> list[Hook]:
        return self.declarations.hooks

    def test_around(self, node: Node) -> Test | None:
        around = self.declarations.around(node)
        return next((each for each in around if isinstance(each, Test)), None)

    @cached_property
    def graph(self) -> CallGraph:
        helpers = self.surroundings.assertion_helpers(self.path)
        return CallGraph(self.resolver, helpers, self.surroundings.is_application)

    @cached_property
    def routines(self) -> dict[Function, Routine]:
        return routines_in(self)

    @cached_property
    def running_routines(self) -> list[Routine]:
        return [each for each in self.routines.values() if each.test is None or each.test.runs]

    def routine_around(self, node: Node) -> Routine | None:
        inner = node.enclosing_function()
        around = (self.routines.get(each) for each in inner.outward()) if inner else ()
        return next(filter(None, around), None)

    def steps_of(self, call: Call) -> list[Step]:
        """What one call of this file does, through all that it runs."""
        return steps_of(self.graph, [self.operation(call)])

    def last_action(self, call: Call) -> Step | None:
        """The action or navigation that a call is, or that it may end with."""
        last = last_steps(self.steps_of(call))
        return next((step for step in last if step.kind in (Kind.ACTION, Kind.NAVIGATION)), None)

    @cached_property
    def is_setup(self) -> bool:
        """Whether its tests prepare for others, or clear up after them."""
        return self.surroundings.is_setup(self.path)

    @cached_property
    def lacks_config(self) -> bool:
        """True for the first spec of each package that no Playwright config would run."""
        return bool(self.tests) and self.surroundings.lacks_config(self.path)

    @cached_property
    def configs(self) -> "list[ConfigFile]":
        """The Playwright configs that stand over it."""
        return self.surroundings.configs_of(self.path)

    @property
    def running_configs(self) -> "list[ConfigFile]":
        return [each for each in self.configs if each.would_run(self.path) is not False]

    @cached_property
    def is_left_out(self) -> bool:
        """Whether configs stand over it, and surely none of them runs it."""
        return self.surroundings.is_left_out(self.path)

    @property
    def is_collected(self) -> bool:
        """One that is left out may still declare its tests for the specs that import it."""
        return not self.is_left_out or bool(self.module.contents.exports)

    # What several rules share

    @cached_property
    def assertions(self) -> list[Assertion]:
        """Those of Playwright's `expect`."""
        found = (self.operation(call).assertion for call, _ in self.calls_of(ExpectApi))
        return list(filter(None, found))

    @cached_property
    def dropped_promises(self) -> list[Drop]:
        return list(dropped_promises(self))

    @cached_property
    def sleeps(self) -> list[Sleep]:
        return list(sleeps_in(self))

    @cached_property
    def selectors(self) -> list[Selector]:
        return selectors_in(self)

    @cached_property
    def all_inputs(self) -> list[Input]:
        return list(inputs_in(self))

    @cached_property
    def inputs(self) -> list[Input]:
        """Those whose value is a literal, or a name for one."""
        return [given for given in self.all_inputs if isinstance(given.value, (Text, Name, Member))]

    @cached_property
    def secrets_used(self) -> list[Secret]:
        return list(secrets_used(self))

    # What single rules ask

    @property
    def fixed_sleeps(self) -> list[FixedSleep]:
        return fixed_sleeps(self)

    @property
    def discarded(self) -> Iterator[Node]:
        """The expressions whose value nothing takes, awaited or not."""
        for statement in self.module.contents.statements:
            node = statement.value if isinstance(statement, Await) else statement
            yield node
            if isinstance(node, Call) and is_combinator(self, node):
                yield from listed.items if isinstance(listed := node.arg(0), ArrayLiteral) else ()

    def event_wait_after(self, drop: Drop) -> str:
        """The name of a later wait that catches its event only because this is not awaited."""
        overlap, name = overlap_with(self, drop)
        return name if overlap is Overlap.EVENT else ""

    def read_at(self, node: Node, methods: Collection[str]) -> Read | None:
        """The read by one of these methods that a call is, or that its helper only returns."""
        if not isinstance(node, Call):
            return None
        helper = self.helper(node)
        is_likely = helper.only_returns if helper else node.name in methods
        read = next(reads_behind(self.operation(node), node, methods), None) if is_likely else None
        is_plain = read and read.call is node and not (read.is_roundabout or read.is_inverted)
        return read if is_plain else None

    def rests_on(self, check: Call) -> bool:
        """Whether the test or helper around a check runs, and has no other that can fail."""
        routine = self.routine_around(check)
        is_off = routine and routine.test and not routine.test.runs
        return not (is_off or (routine and routine.can_fail_beside(check)))

    def shared(self, work: "Callable[[SuiteFile], _Result]") -> _Result:
        """Does a piece of work once, however many rules ask for it."""
        if work not in self._shared:
            self._shared[work] = work(self)
        result: _Result = self._shared[work]
        return result

    def cause(self, site: Site | Expression | None, message: str) -> tuple[Cause, ...]:
        """Points at something in another file; at nothing in this one."""
        return () if site is None or site.module is self.module else self.pointer(site, message)

    def pointer(self, site: Site | Expression, message: str) -> tuple[Cause, ...]:
        """Points at the first line of something, wherever it is."""
        source = site.module.script.source
        return (Cause(site.module.path, source, source.first_line(site.node), message),)

    # As a document

    @property
    def partial_reason(self) -> str | None:
        """Tests that are not recognised would otherwise pass for a file with nothing wrong."""
        if self.has_unknown_test and not self.script.errors:
            return "its `test` cannot be followed to Playwright's, so its tests are not known"
        return super().partial_reason

    @property
    def has_unknown_test(self) -> bool:
        """Whether all its tests are declared with a `test` of unknown origin."""
        binding = None if self.tests else self.module.contents.scope.names.get("test")
        origin = self.value(binding.node) if binding else None
        calls = self.script.calls_by_name.get("test", ())
        return (origin is UNKNOWN or isinstance(origin, External)) and any(
            call.receiver is None and len(call.args) > 1 for call in calls
        )

    @cached_property
    def unknown_tests(self) -> list[Call]:
        return unknown_tests(self)

    def gaps(self) -> Iterable[str]:
        return gaps(self)

    def understood(self) -> Understood:
        return understood(self)

    @property
    def secret_values(self) -> Iterable[str]:
        return masked_values(self)

    @property
    def secret_clues(self) -> Iterable[Clue]:
        return (*super().secret_clues, *clues_to_users(self))

    @property
    def test_count(self) -> int:
        return len(self.tests)

    def opportunities(self) -> Mapping[str, Sequence[Spanned]]:
        apis, tests = self.api_calls(), [test.call for test in self.tests]
        dropped = (drop.call for drop in self.dropped_promises)
        return {
            "wait-discipline": [*self.module.contents.awaits, *dropped],
            "locator-quality": [a.call for a in apis if a.selector or a.result is LOCATOR],
            "test-isolation": tests,
            "assertion-strength": [*tests, *(each.whole for each in self.assertions)],
            "ci-hygiene": tests[: self.lacks_config],
        }

    def test_title_at(self, span: Spanned) -> str | None:
        index = bisect_right(self.tests, span.start, key=lambda test: test.call.start)
        is_inside = index and span.start < self.tests[index - 1].call.end
        return self.tests[index - 1].full_title if is_inside else None

    def identity(self, span: Spanned) -> Identity:
        return self.shared(Identities).of(span)

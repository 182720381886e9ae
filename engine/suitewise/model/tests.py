"""The one model of a test, which rules and reports all read."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from suitewise import wordlists
from suitewise.findings import Identity
from suitewise.model.api_calls import as_api_call
from suitewise.model.call_graph import Answer, Reach
from suitewise.model.declarations import Declaration, Hook, Modifier
from suitewise.model.fixtures import Fixture, automatic, fixture_named, fixtures_for
from suitewise.model.operations import Operation
from suitewise.model.setting import Setting
from suitewise.model.skips import Skip, skip_of
from suitewise.model.steps import Phase, Step, last_steps
from suitewise.model.walk import steps_in, steps_of
from suitewise.reasons import ticket_in
from suitewise.resolve.api_table import FIXTURES
from suitewise.resolve.values import Expectation, TestApi
from suitewise.syntax.nodes import Constant, ObjectLiteral

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

# These end with their test.
_OWN_PAGE = frozenset(("page", "context"))


class Test(Declaration):
    """A Playwright test: what it is called, whether it runs, and what it does in order."""

    __test__ = False

    @property
    def full_title(self) -> str:
        return " > ".join(each.title for each in (*self.describes, self))

    @property
    def identity(self) -> Identity:
        """For a finding about the test as a whole, which outlives a new title or a new body."""
        code = self.file.identity(self.function or self.call).code
        return Identity(self.full_title, code, whole_scope=True)

    @cached_property
    def hooks(self) -> list[Hook]:
        """Those of the file and of its describes, in the order in which they are written."""
        return self.file.declarations.hooks_over(self)

    # Whether it runs, and what for

    @property
    def runs(self) -> bool:
        off = self.file.declarations.switched_off
        return not off or off.keys().isdisjoint((self, *self.describes, None))

    @property
    def is_run_by_a_project(self) -> bool:
        """Unlike `runs`, this reads the configs."""
        return self.runs and self.file.is_collected

    @property
    def skip(self) -> Skip | None:
        """Why it never runs. A skip under a condition is none."""
        off = self.file.declarations.switched_off
        for scope in (self, *reversed(self.describes), None):
            if scope in off:
                skip = skip_of(self.file, off[scope])
                return skip._replace(ticket=skip.ticket or ticket_in(self.title))
        return None

    @property
    def is_expected_to_fail(self) -> bool:
        return "fail" in self.path or any(
            Modifier(call, callee.path).is_unconditional
            for call, callee in self.written_calls(nested=False)
            if type(callee) is TestApi and callee.path == ("fail",)
        )

    @property
    def is_setup(self) -> bool:
        """Whether it prepares for other tests, or clears up after them."""
        saves_state = any(
            call.name == "storageState" and call.args and as_api_call(call, callee)
            for call, callee in self.written_calls(nested=False)
        )
        is_named_so = self.call.name in wordlists.SETUP or self.file.is_setup
        return is_named_so or saves_state or any(map(_records_traffic, self.own_steps))

    @property
    def is_negative(self) -> bool:
        """Whether its title says that the application should refuse something."""
        return wordlists.REFUSALS.search(self.title) is not None

    # What it does

    @cached_property
    def steps(self) -> list[Step]:
        """All that runs for it, hooks and fixtures included."""
        setup = (Step(*step[:3], Phase.SETUP) for part in self.setup for step in part)
        teardown = (Step(*step[:3], Phase.TEARDOWN) for part in self._around[1] for step in part)
        return [*setup, *self.own_steps, *teardown]

    @property
    def parts(self) -> list[list[Step]]:
        """The same, without their phases and so without a copy, hook by hook."""
        return [*self.setup, self.own_steps, *self._around[1]]

    @property
    def setup(self) -> list[list[Step]]:
        """The steps of each hook and fixture that runs before it, as that one sees them."""
        return self._around[0]

    @cached_property
    def own_steps(self) -> list[Step]:
        """Those of its body alone, which costs no look at its hooks and fixtures."""
        return _steps(self)

    @cached_property
    def reach(self) -> Reach:
        return self.file.graph.reach(self.body) if self.body else Reach(Answer.UNKNOWN)

    @property
    def asserts(self) -> Answer:
        """Whether its body can reach an assertion."""
        return self.reach.asserts

    @property
    def ends_in_a_wait(self) -> bool:
        """Or in a helper that is named as a check or a wait, and that waits."""
        steps = self.own_steps
        last_calls = (each.call for each in steps[-1].own_calls) if steps else ()
        for call in last_calls:
            is_named_so = wordlists.CHECKING.begins(call.name) or wordlists.WAITING.begins(
                call.name
            )
            if is_named_so and self.file.helper(call):
                # A wait counts also where it is started before an action, and awaited after it.
                if any(step.begins_a_wait and step.goes_through(call) for step in steps):
                    return True
        return any(step.waits_for_a_condition for step in last_steps(steps))

    @property
    def is_a_serial_step(self) -> bool:
        """Whether a later test of its serial group goes on with the same page, and may assert."""
        scopes = self.file.declarations.serial_scopes(self)
        if not scopes or not _OWN_PAGE.isdisjoint(self.fixtures):
            return False
        return self.file.shared(_last_serial_checks).get(scopes[0], 0) > self.call.start

    @property
    def is_checked_afterwards(self) -> bool:
        """Whether an `afterEach` hook, or a fixture that it names, asserts when it is over.

        A helper of theirs does not count: one that cleans up often asserts that it worked.
        """
        if not self.file.shared(_checking_after_each).isdisjoint(self.hooks):
            return True
        return any(each.asserts for name in self.fixtures for each in teardown_of(self, name))

    @cached_property
    def _around(self) -> tuple[list[list[Step]], list[list[Step]]]:
        """Tests that have the same hooks and fixtures share these."""
        key = Test, self.layers, self.parent, tuple(self.fixtures), self.file.graph.helpers
        return self.file.module.root.fact(key, self._setup_and_teardown)

    def _setup_and_teardown(self) -> tuple[list[list[Step]], list[list[Step]]]:
        """In Playwright's order: a fixture starts before the first hook or test that needs it."""
        graph = self.file.graph
        started: list[Fixture] = []
        names: set[str] = set()

        def start(wanted: list[str]) -> Iterator[list[Step]]:
            for fixture in fixtures_for(graph.resolver, self.layers, wanted, names):
                started.append(fixture)
                yield steps_of(graph, fixture.setup)

        def run(kind: str) -> Iterator[list[Step]]:
            inward = 1 if kind.startswith("before") else -1
            for hook in sorted(self.hooks, key=lambda hook: inward * len(hook.describes)):
                if hook.kind == kind:
                    yield from start(hook.fixtures)
                    yield _steps(hook)

        setup = [*run("beforeAll"), *start(automatic(self.layers))]
        setup += (*run("beforeEach"), *start(self.fixtures))
        teardown = list(run("afterEach"))
        teardown += (steps_of(graph, fixture.teardown) for fixture in started[::-1])
        return setup, [*teardown, *run("afterAll")]


def teardown_of(user: Declaration, name: str) -> list[Operation]:
    """What one of the suite's fixtures does after `use`. One that replaces Playwright's is left."""
    fixture = None if name in FIXTURES else fixture_named(user.file.resolver, user.layers, name)
    return fixture.teardown if fixture else []


def _last_serial_checks(file: "SuiteFile") -> dict[Declaration | None, int]:
    """Where the last test begins that may assert on a shared page, in each serial group."""
    sharing = (test for test in file.running_tests if _OWN_PAGE.isdisjoint(test.fixtures))
    return {
        scope: test.call.start
        for test in sharing
        for scope in file.declarations.serial_scopes(test)[:1]
        if test.asserts is not Answer.NO
    }


def _checking_after_each(file: "SuiteFile") -> set[Hook]:
    return {
        hook
        for hook in file.hooks
        if hook.kind == "afterEach"
        if any(type(callee) is Expectation for _, callee in hook.written_calls())
    }


def _records_traffic(step: Step) -> bool:
    """As `routeFromHAR` does with `update: true`, for other tests to replay."""
    options = step.call.arg(1) if step.call.name == "routeFromHAR" else None
    update = options.get("update") if isinstance(options, ObjectLiteral) else None
    is_on = update is not None and type(update.value) is Constant and update.value.word == "true"
    return is_on and not step.setting & Setting.CONDITION


def _steps(declaration: Declaration) -> list[Step]:
    return steps_in(declaration.file.graph, declaration.body) if declaration.body else []

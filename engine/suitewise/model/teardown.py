"""What runs after a test: `afterEach` hooks, and fixtures once they have been used."""

from suitewise.model.declarations import Declaration
from suitewise.model.file import SuiteFile
from suitewise.model.summary import Summary, add_call
from suitewise.resolve.api_table import FIXTURES
from suitewise.resolve.fixtures import fixture_function, use_calls
from suitewise.resolve.values import Expectation, Fixtures


def fixture_teardown(file: SuiteFile, user: Declaration, name: str) -> Summary | None:
    """What one of the suite's own fixtures does after `use`, if anything."""
    fixtures = Fixtures(user.api.layers)
    definition = None if name in FIXTURES else fixture_function(file.resolver, fixtures, name)
    handovers = use_calls(definition.node) if definition else []
    if definition is None or not handovers:
        return None
    summary = Summary()
    for call in definition.node.calls:
        if call.start >= handovers[0].end:
            add_call(file.resolver, summary, call, definition.context)
    return summary if summary.names else None


def is_checked_afterwards(file: SuiteFile, test: Declaration) -> bool:
    """Whether an `afterEach` hook, or a fixture that the test asks for, asserts when it is over."""
    hooks = file.declarations.hooks_over(test)
    if any(hook.kind == "afterEach" and _asserts_itself(file, hook) for hook in hooks):
        return True
    asked_for = test.function.params[0] if test.function and test.function.params else []
    for binding in asked_for:
        if binding.path and (teardown := fixture_teardown(file, test, str(binding.path[0]))):
            if teardown.asserts:
                return True
    return False


def _asserts_itself(file: SuiteFile, hook: Declaration) -> bool:
    """A clean-up helper often asserts that it worked, which says nothing about the test."""
    calls = file.calls_within(hook.function) if hook.function else ()
    return any(isinstance(file.callee(call), Expectation) for call in calls)

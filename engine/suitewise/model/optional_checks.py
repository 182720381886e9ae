"""Finds the tests whose every assertion sits behind a condition that is read from the page."""

from typing import TYPE_CHECKING

from suitewise.model.api_calls import READS, Kind
from suitewise.model.call_graph import Answer, CallGraph
from suitewise.model.operations import Operation
from suitewise.model.setting import depends_on_page, guards_of
from suitewise.model.steps import Step
from suitewise.resolve.values import Expectation, TestApi
from suitewise.syntax.nodes import Call, Node, Throw

if TYPE_CHECKING:
    from suitewise.model.tests import Test


def optional_checks(test: "Test") -> list[Step]:
    file, function = test.file, test.function
    if function is None:
        return []
    graph = file.graph
    # Most tests are settled by their own lines, without a look at their helpers.
    direct = (call for call in function.calls if isinstance(file.callee(call), Expectation))
    if not all(_may_be_passed_over(graph, file.operation(call)) for call in direct):
        return []
    if not any(file.read_at(call, READS) for call in file.calls_within(function)):
        return []
    checks = [step for step in test.own_steps if _may_assert(step)]
    if all(any(_may_be_passed_over(graph, each) for each in step.own_calls) for step in checks):
        return [step for step in checks if step.kind is Kind.ASSERTION]
    return []


def _may_assert(step: Step) -> bool:
    is_unfollowed = step.kind is Kind.UNKNOWN and bool(step.operation.called)
    return step.kind is Kind.ASSERTION or step.operation.hides_code or is_unfollowed


def _may_be_passed_over(graph: CallGraph, operation: Operation) -> bool:
    """Whether the page can send the test another way, on which nothing can fail."""
    return any(
        depends_on_page(operation, test) and not (other and _can_fail(graph, operation, other))
        for test, other in guards_of(operation)
    )


def _can_fail(graph: CallGraph, near: Operation, branch: Node) -> bool:
    nodes = list(branch.walk())
    operations = [near.at(node) for node in nodes if isinstance(node, Call)]
    if any(isinstance(node, Throw) for node in nodes) or any(
        isinstance(each.callee, TestApi) and each.call.name in ("skip", "fail", "fixme")
        for each in operations
    ):
        return True
    reach = graph.reach_of(operations)
    return reach.asserts is not Answer.NO or reach.throws

"""Code in which a rule's silence proves nothing, as it could not see what the code is."""

from collections.abc import Iterable

from suitewise.model.api_calls import method_span
from suitewise.model.call_graph import reachable
from suitewise.model.file import SuiteFile
from suitewise.model.operations import Operation
from suitewise.resolve.values import UNKNOWN, External
from suitewise.suppressions.directives import Directive
from suitewise.syntax.flow import holder_of
from suitewise.syntax.nodes import Call, Name, Statement


def covers_unresolved_code(file: SuiteFile, directive: Directive) -> bool:
    """As it does while an import leads nowhere, or a page object is half typed."""
    line_of, lines = file.source.line_of, directive.lines
    calls = [
        call
        for call in file.calls
        if line_of(call.start) in lines or line_of(method_span(call).start) in lines
    ]
    if not directive.whole_file and any(_uses_unknown_name(file, call) for call in calls):
        return True
    operations = [file.operation(call) for call in calls]
    callees = (visit for each in operations for visit in each.callees)
    return _any_unresolved(operations) or any(
        summary.is_partial or _any_unresolved(summary.operations)
        for _, summary in reachable(file.resolver, callees, lambda summary: summary.callees)
    )


def _is_from_a_package(value: object) -> bool:
    """An import by an alias that no tsconfig explains looks like one."""
    return isinstance(value, External) and bool(value.package)


def _any_unresolved(operations: Iterable[Operation]) -> bool:
    return any(
        each.hides_code
        or (_is_from_a_package(each.callee) and isinstance(holder_of(each.call), Statement))
        for each in operations
    )


def _uses_unknown_name(file: SuiteFile, call: Call) -> bool:
    names = (node for node in call.walk(into_functions=False) if isinstance(node, Name))
    values = (file.value(name) for name in names if name.binding)
    return any(value is UNKNOWN or _is_from_a_package(value) for value in values)

"""What a name stands for in one way of running a helper: the code that could take its place."""

from collections.abc import Mapping
from typing import NamedTuple

from suitewise.model.call_graph import CallGraph
from suitewise.model.operations import Operation, Visit, operation
from suitewise.resolve.classes import ancestry
from suitewise.resolve.values import Context, Instance
from suitewise.syntax.nodes import Await, Call, Function, Member, Name, Node, ObjectLiteral


class Frame(NamedTuple):
    """Where code is read: its context, and the call that each function around it was given."""

    context: Context
    calls: Mapping[Function | None, tuple[Call, "Frame"]] = {}

    def entering(self, visit: Visit, call: Call) -> "Frame":
        return Frame(visit.context, {**self.calls, visit.function: (call, self)})


def sole_helper(graph: CallGraph, each: Operation) -> Visit | None:
    """The suite's one function that a call goes to, unless the call is handed code to run."""
    is_plain = len(each.called) == 1 and not each.handed and not each.call.is_new
    is_followed = is_plain and graph.is_followed(each.called[0])
    return each.called[0] if is_followed and not graph.is_assertion_helper(each) else None


def meaning(graph: CallGraph, node: Node, at: Frame) -> tuple[Node, Frame] | None:
    """Of a parameter, a constant, a page object's field, or a call that only builds a value."""
    if isinstance(node, Name):
        return _of_name(node, at)
    if isinstance(node, Member):
        return _of_field(graph, node, at)
    if isinstance(node, Call):
        helper = sole_helper(graph, operation(graph.resolver, node, at.context))
        if helper and helper.function.only_returns and helper.function.results:
            return helper.function.results[0], at.entering(helper, node)
    return None


def _of_name(name: Name, at: Frame) -> tuple[Node, Frame] | None:
    binding = name.binding
    if binding is None or name is binding.node or binding.writes:
        return None
    if binding.kind == "param" and binding.function in at.calls:
        call, caller = at.calls[binding.function]
        given = call.arg(binding.index)
        for key in binding.path:
            entry = given.get(str(key)) if isinstance(given, ObjectLiteral) else None
            given = entry.value if entry else given
        if given:
            return given, caller
        return (binding.default, at) if binding.default else None
    value = binding.sole_value
    return (value, at) if value and not isinstance(value, Await | Function) else None


def _of_field(graph: CallGraph, member: Member, at: Frame) -> tuple[Node, Frame] | None:
    owner = graph.resolver.value(member.object, at.context)
    is_called = isinstance(member.parent, Call) and member.parent.callee is member
    if is_called or not isinstance(owner, Instance):
        return None
    for each in ancestry(graph.resolver, owner.of):
        if field := each.node.fields.get(member.name):
            found = field.method.results if field.method else [v for v, _ in field.assigned]
            if len(found) == 1 and not isinstance(found[0], Name):
                return found[0], Frame(each.context)
            if member.name == "page":
                return Name(member.start, member.end, "page"), at
    return None

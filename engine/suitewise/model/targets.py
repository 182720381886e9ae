"""The words by which a step's element goes: in its locator, its variable and its arguments."""

from collections.abc import Iterator, Sequence

from suitewise.model.api_calls import POSITIONS
from suitewise.model.operations import Operation, Site
from suitewise.model.selectors import picks_by_position
from suitewise.model.steps import Step
from suitewise.resolve.classes import field_site
from suitewise.resolve.constants import Expansion, Expression, PossibleLiterals
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import present
from suitewise.syntax.nodes import Call, Constant, Function, Member, Name, Node, Template, Text
from suitewise.syntax.scopes import Binding, last_value, unaliased

_NARROWING = (*POSITIONS, "filter")
_MOST_LINKS = 16


def target_of(step: Step) -> str:
    """Only the locator's last link counts: a dialog around it may be named after anything."""
    operation = step.operation
    assertion, api = operation.assertion, operation.api
    node = assertion.subject if assertion else (api and api.selector) or operation.call.receiver
    return " ".join(_words(node, step.stack)) if node else ""


def is_picked_by_position(step: Step) -> bool:
    """Whether an action's element is the first, the last or the nth of several."""
    node, stack, api = step.call.receiver, step.stack, step.operation.api
    if api and api.selector and _is_positional(literals_at(api.selector, stack)):
        return True
    for _ in range(_MOST_LINKS):
        if isinstance(node, Call):
            selectors = (literals_at(each, stack) for each in _selectors(node))
            if node.name in POSITIONS or any(map(_is_positional, selectors)):
                return True
            helpers = stack[-1].at(node).called if node.function is stack[-1].call.function else []
            results = (Site(one, at.module) for each, at in helpers for one in each.results)
            if any(_picks(stack[-1].resolver, each) for each in results):
                return True
            node = node.receiver
        elif isinstance(node, Name) and node.binding:
            given = argument_for(node.binding, stack)
            node, stack = (given, stack[:-1]) if given else (last_value(node), stack)
        elif isinstance(node, Member):
            resolver, context = stack[-1].resolver, stack[-1].context
            site = field_site(resolver, present(resolver.value(node.object, context)), node.name)
            return site is not None and _picks(resolver, Site(*site))
    return False


def _picks(resolver: Resolver, code: Site) -> bool:
    calls = [each for each in code.node.walk() if isinstance(each, Call)]
    selectors = (Expression(each, code.module) for call in calls for each in _selectors(call))
    literals = map(Expansion(resolver).forms, selectors)
    return any(call.name in POSITIONS for call in calls) or any(map(_is_positional, literals))


def _selectors(call: Call) -> list[Node]:
    return call.args[:1] if call.name in ("locator", "frameLocator") else []


def _is_positional(selector: PossibleLiterals) -> bool:
    return any(picks_by_position(each.node) for each in selector.found)


def _words(node: Node, stack: Sequence[Operation]) -> Iterator[str]:
    while isinstance(node, Call) and node.name in _NARROWING and node.receiver:
        yield from (word for arg in node.args for word in _written(arg, stack))
        node = node.receiver
    if isinstance(node, Call):
        yield node.name
        yield from (word for arg in node.args for word in _written(arg, stack))
    elif isinstance(node, Name):
        yield node.name
        if (value := unaliased(node)) is not node and value.end <= node.start:
            yield from _words(value, stack)
        elif stack and node.binding and (given := argument_for(node.binding, stack)):
            yield from _words(given, stack[:-1])
    elif isinstance(node, Member):
        yield node.name
        if stack:
            resolver, context = stack[-1].resolver, stack[-1].context
            site = field_site(resolver, present(resolver.value(node.object, context)), node.name)
            if site:
                for each in site[0].results[:1] if isinstance(site[0], Function) else site[:1]:
                    yield from _words(each, ())
    else:
        yield from _written(node, stack)


def _written(argument: Node, stack: Sequence[Operation]) -> Iterator[str]:
    for node in argument.walk(into_functions=False):
        if isinstance(node, Text):
            yield node.value
        elif isinstance(node, Template):
            yield from node.parts
        elif isinstance(node, Constant):
            yield node.word
        elif isinstance(node, (Name, Member)):
            yield from _words(node, stack)


def literals_at(node: Node, stack: Sequence[Operation]) -> PossibleLiterals:
    """What an expression beside a stack's last call may come to, with what the callers gave."""
    while isinstance(node, Name) and node.binding and (given := argument_for(node.binding, stack)):
        node, stack = given, stack[:-1]
    return Expansion(stack[-1].resolver).forms(Expression(node, stack[-1].context.module))


def argument_for(binding: Binding, stack: Sequence[Operation]) -> Node | None:
    """What the caller above gave for a parameter."""
    caller = stack[-2] if len(stack) > 1 and binding.kind == "param" and not binding.path else None
    is_called = caller and any(each.function is binding.function for each in caller.called)
    return caller.call.arg(binding.index) if caller and is_called else None

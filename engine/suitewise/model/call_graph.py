"""Which functions some code leads to, and whether it can reach an assertion there."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from suitewise.model.operations import CALLS_BACK, Operation, Site, Visit, only_finds, operation
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import Context, ExpectApi
from suitewise.syntax import nodes
from suitewise.syntax.flow import is_guarded
from suitewise.syntax.nodes import Block, Branch, Call, Constant, Function, Name, Node

MOST_FUNCTIONS = 3000
_NESTING = frozenset((Block, Branch, nodes.Group, nodes.Loop, nodes.Try))


class Answer(Enum):
    """What the code shows, which may be too little to say."""

    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


class Reach(NamedTuple):
    """Whether some code asserts. `helpers` are the functions that were followed, nearest first."""

    asserts: Answer
    throws: bool = False
    helpers: tuple[Visit, ...] = ()


class Summary:
    """What one function does by itself, with its `operations` in the order in which they run."""

    __slots__ = ("operations", "is_partial", "callees")

    def __init__(self, resolver: Resolver, visit: Visit) -> None:
        function, context = visit
        found = [
            operation(resolver, call, context)
            for call in sorted(_live_calls(function), key=attrgetter("end"))
            if not only_finds(resolver, call, context)
        ]
        self.operations = [each for each in found if each.kind or each.handed or not each.api]
        self.is_partial = function.body is None or context.module.script.has_error_in(function)
        self.callees = [visit for each in self.operations for visit in each.called + each.handed]


def never_run(node: Node) -> Sequence[Node]:
    """What follows a `return` or a `throw` in a block, and what stands under `if (false)`."""
    if type(node) is Block:
        for at, item in enumerate(node.items, 1):
            if type(item) is nodes.Return or type(item) is nodes.Throw:
                return node.items[at:]
    elif type(node) is Branch and type(node.test) is Constant and node.test.word == "false":
        return [node.then]
    return ()


def _live_calls(function: Function) -> list[Call]:
    calls, statements = function.calls, [function.body]
    for node in statements:
        if node and type(node) in _NESTING:
            if dead := never_run(node):
                calls = [call for call in calls if not dead[0].start <= call.start < dead[-1].end]
            statements += node.children()
    return calls


def summary_of(resolver: Resolver, visit: Visit) -> Summary:
    found: Summary | None = visit.context.facts.get(visit.function)
    if found is None:
        found = visit.context.facts[visit.function] = Summary(resolver, visit)
    return found


def reachable(
    resolver: Resolver, start: Iterable[Visit], follow: Callable[[Summary], Iterable[Visit]]
) -> Iterator[tuple[Visit, Summary]]:
    """Each function once, nearest first, so that recursion ends the search and hides nothing."""
    queue = list(dict.fromkeys(start))
    seen = set(queue)
    for count, visit in enumerate(queue):
        if count >= MOST_FUNCTIONS:
            return
        summary = summary_of(resolver, visit)
        yield visit, summary
        for each in follow(summary):
            if each not in seen:
                seen.add(each)
                queue.append(each)


class CallGraph:
    """The suite's functions as one file sees them, under its config's `assertionHelpers`."""

    def __init__(
        self, resolver: Resolver, helpers: Collection[str], is_application: Callable[[str], bool]
    ) -> None:
        self.resolver = resolver
        self.helpers = frozenset(helpers)
        # Asked for every helper of every test, and it may search the helper's whole file.
        self._is_application = cache(is_application)

    def is_followed(self, visit: Visit) -> bool:
        return self.follows(visit.context)

    def follows(self, context: Context) -> bool:
        """Not into the application, unless it is handed a page or something of the suite's."""
        return context.parent is not None or not self._is_application(context.module.path)

    def is_assertion_helper(self, operation: Operation) -> bool:
        if not self.helpers:
            return False
        name, receiver = operation.call.name, operation.call.receiver
        owner = receiver.name if isinstance(receiver, Name) else ""
        return name in self.helpers or f"{owner}.{name}" in self.helpers

    def reach(self, *start: Visit) -> Reach:
        """Of running these functions."""
        followed = list(filter(self.is_followed, start))
        if any(map(self._asserts_in_place, followed)):
            return Reach(Answer.YES)
        unknown = throws = False
        helpers = []
        for visit, summary in reachable(
            self.resolver, followed, lambda summary: filter(self.is_followed, summary.callees)
        ):
            # A look at the next functions is cheap; their summaries would read more files.
            if self._asserts(summary.operations) or any(
                map(self._asserts_in_place, summary.callees)
            ):
                return Reach(Answer.YES)
            unknown |= summary.is_partial or any(each.hides_code for each in summary.operations)
            throws |= visit.function.throws
            helpers.append(visit)
        is_sure = not unknown and len(helpers) < MOST_FUNCTIONS
        return Reach(Answer.NO if is_sure else Answer.UNKNOWN, throws, tuple(helpers))

    def reach_of(self, operations: Sequence[Operation]) -> Reach:
        """Of some calls, with the functions that they run."""
        if self._asserts(operations):
            return Reach(Answer.YES)
        found = self.reach(*(visit for each in operations for visit in each.callees))
        is_unsure = found.asserts is Answer.NO and any(each.hides_code for each in operations)
        return found._replace(asserts=Answer.UNKNOWN) if is_unsure else found

    def throwing_assertion(self, operation: Operation) -> Site | None:
        """An assertion whose failure would come out of this call as an error."""

        def follow(summary: Summary) -> Iterator[Visit]:
            for each in summary.operations:
                if each.callees and not is_guarded(each.call):
                    yield from _passing_errors_on(each)

        if operation.throws:
            return operation.site
        for _, summary in reachable(self.resolver, _passing_errors_on(operation), follow):
            for each in summary.operations:
                if each.throws and not is_guarded(each.call):
                    return each.site
        return None

    def _asserts(self, operations: Iterable[Operation]) -> bool:
        return any(each.asserts or self.is_assertion_helper(each) for each in operations)

    def _asserts_in_place(self, visit: Visit) -> bool:
        """A quick way to a yes. A no only means that the summary must decide."""
        value = self.resolver.value
        return any(
            call.name == "expect" and isinstance(value(call.callee, visit.context), ExpectApi)
            for call in _live_calls(visit.function)
        )


def _passing_errors_on(operation: Operation) -> list[Visit]:
    """Whatever is handed a callback may be a listener, or try it again."""
    call = operation.call
    is_plain = call.name in CALLS_BACK or not any(isinstance(arg, Function) for arg in call.args)
    return operation.callees if is_plain and not operation.throws else []

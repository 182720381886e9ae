"""Whether running a function can reach an assertion, through any helper, page object or step."""

from collections.abc import Callable, Collection, Iterable, Iterator
from enum import Enum
from operator import attrgetter
from typing import NamedTuple

from suitewise.model.summary import Site, Summary, Visit, asserts_in_place, summary_of
from suitewise.resolve.resolver import Resolver

_MAX_VISITS = 3000


class Answer(Enum):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


class Reach(NamedTuple):
    """`helpers` are the functions that were followed, nearest first."""

    asserts: Answer
    throws: bool = False
    helpers: tuple[Visit, ...] = ()


def reach(
    resolver: Resolver,
    start: Iterable[Visit],
    assertion_helpers: Collection[str],
    is_application: Callable[[str], bool],
) -> Reach:
    """A search over a graph, so that recursion ends it without hiding anything."""

    def onward(summary: Summary) -> list[Visit]:
        return list(filter(is_followed, summary.callees))

    def is_followed(visit: Visit) -> bool:
        """The application's code is not, unless it is handed a page or something of the suite's."""
        return visit.context.parent is not None or not is_application(visit.context.module.path)

    start = list(filter(is_followed, start))
    if any(asserts_in_place(resolver, visit) for visit in start):
        return Reach(Answer.YES)
    unknown = throws = False
    helpers = []
    for visit, summary in _reachable(resolver, start, onward):
        if summary.asserts or not summary.names.isdisjoint(assertion_helpers):
            return Reach(Answer.YES)
        # A look at the next functions is cheap; their summaries would read the files that they use.
        if any(asserts_in_place(resolver, each) for each in summary.callees):
            return Reach(Answer.YES)
        unknown, throws = unknown or summary.unknown, throws or summary.throws
        helpers.append(visit)
    is_sure = not unknown and len(helpers) < _MAX_VISITS
    return Reach(Answer.NO if is_sure else Answer.UNKNOWN, throws, tuple(helpers))


def throwing_assertion(resolver: Resolver, start: Iterable[Visit]) -> Site | None:
    """An assertion whose failure would come out of these functions as an error."""
    found = (
        summary.throwing for _, summary in _reachable(resolver, start, attrgetter("unguarded"))
    )
    return next(filter(None, found), None)


def _reachable(
    resolver: Resolver, start: Iterable[Visit], onward: Callable[[Summary], list[Visit]]
) -> Iterator[tuple[Visit, Summary]]:
    queue = list(dict.fromkeys(start))
    seen = set(queue)
    for count, visit in enumerate(queue):
        if count >= _MAX_VISITS:
            return
        summary = summary_of(resolver, visit)
        yield visit, summary
        for each in onward(summary):
            if each not in seen:
                seen.add(each)
                queue.append(each)

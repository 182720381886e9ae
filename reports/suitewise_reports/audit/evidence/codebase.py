"""What running some code does: the effects that stand in all that the engine says it reaches."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from suitewise.findings import Code
from suitewise.model.call_graph import CallGraph, summary_of
from suitewise.model.file import SuiteFile
from suitewise.model.operations import Operation, Visit
from suitewise.model.reached import code_run_by
from suitewise.project import Project
from suitewise.resolve.values import is_known
from suitewise.syntax.nodes import Member, Name
from suitewise_reports.audit.evidence.assertions import assertion_effects
from suitewise_reports.audit.evidence.calls import call_effects
from suitewise_reports.audit.evidence.effects import Effect


class Codebase:
    """Finds the effects of running a function. `reached` has the code that was followed."""

    def __init__(self, project: Project, is_application: Callable[[str], bool]) -> None:
        self.project = project
        self.reached: set[Code] = set()
        self._handed_over: set[Code] = set()
        self._graph = CallGraph(project.resolver, (), is_application)
        # For each file, its effects in order, and where each stands.
        self._effects: dict[str, tuple[list[Effect], list[tuple[int, int]]]] = {}
        self._methods: dict[str, list[Visit]] = {}
        self._guesses: dict[str, list[tuple[tuple[int, int], Visit]]] = {}

    def file(self, path: str) -> SuiteFile:
        return SuiteFile(self.project, self.project.modules.load(path))

    def learn_effects(self, file: SuiteFile) -> None:
        found = chain(assertion_effects(file), call_effects(file))
        effects = sorted(found, key=_position)
        self._effects[file.path] = effects, list(map(_position, effects))

    def finish(self, path: str) -> list[Code]:
        """Forgets a spec. Returns what it reached in other files, and no spec before it did."""
        self._effects.pop(path, None)
        new = [each for each in self.reached - self._handed_over if each.path != path]
        self._handed_over.update(new)
        self.reached = set()
        return new

    def learn_methods(self, file: SuiteFile) -> None:
        """Cucumber's World is `this` in a step, which no type leads from. Names have to do."""
        for function in file.module.contents.functions:
            if function.owner and function.name:
                visit = Visit(function, file.module.root)
                self._methods.setdefault(function.name, []).append(visit)

    def calls_in(self, visit: Visit) -> list[tuple[int, Visit]]:
        """The functions that one calls, in source order, each with the start of its call."""
        found = [
            (each.call, callee)
            for each in summary_of(self.project.resolver, visit).operations
            for callee in (*filter(self._graph.is_followed, each.callees), *self._by_name(each))
        ]
        found.sort(key=lambda pair: (pair[0].start, -pair[0].end))
        return [(call.start, callee) for call, callee in found]

    def run(self, visits: Iterable[Visit]) -> tuple[Effect, ...]:
        """What these functions do, themselves and through all that they call."""
        return tuple(dict.fromkeys(chain.from_iterable(map(self._closure, visits))))

    def within(self, code: Sequence[Code]) -> tuple[Effect, ...]:
        self.reached.update(code)
        return tuple(dict.fromkeys(chain.from_iterable(map(self.written_in, code))))

    def written_in(self, code: Code) -> list[Effect]:
        if code.path not in self._effects:
            self.learn_effects(self.file(code.path))
        effects, positions = self._effects[code.path]
        start = bisect_left(positions, code.range[:2])
        found = effects[start : bisect_left(positions, code.range[2:], start)]
        return [each for each in found if code.holds(_position(each))] if code.holes else found

    def _closure(self, start: Visit) -> tuple[Effect, ...]:
        return start.context.fact((self, start.function), self._effects_from, start)

    def _effects_from(self, start: Visit) -> tuple[Effect, ...]:
        visits, code = [start], list[Code]()
        for visit in visits:
            code += (more := code_run_by(self._graph, [visit]))
            visits += {each: None for each in self._guessed(more) if each not in visits}
        return self.within(code)

    def _guessed(self, code: list[Code]) -> Iterator[Visit]:
        for each in code if self._methods else ():
            if each.path not in self._guesses:
                file = self.file(each.path)
                self._guesses[each.path] = [
                    (file.source.position(call.start), visit)
                    for call in file.calls
                    for visit in self._by_name(file.operation(call))
                ]
            yield from (visit for at, visit in self._guesses[each.path] if each.holds(at))

    def _by_name(self, operation: Operation) -> list[Visit]:
        candidates, receiver = self._methods.get(operation.call.name), operation.call.receiver
        if not candidates or not isinstance(receiver, Name | Member) or is_known(operation.callee):
            return []
        holder = receiver.name.lower()
        owned = (v for v in candidates if (by := v.function.owner) and by.name.lower() == holder)
        return list(owned)[:1] or candidates * (len(candidates) == 1 and holder.endswith("page"))


def _position(effect: Effect) -> tuple[int, int]:
    return effect.place.line, effect.column

"""The scripts of a suite in the engine's model, and everything that running one function does."""

from collections.abc import Iterable, Iterator
from itertools import chain

from suitewise.model.call_graph import Summary, reachable
from suitewise.model.file import SuiteFile
from suitewise.model.operations import Operation, Visit
from suitewise.project import Project
from suitewise.resolve.modules import Module
from suitewise.resolve.values import is_known
from suitewise.syntax.nodes import Function, Member, Name
from suitewise_reports.audit.evidence.assertions import assertion_effects
from suitewise_reports.audit.evidence.calls import call_effects
from suitewise_reports.audit.evidence.effects import Effect


class Codebase:
    """Finds the effects of running a function. `reached` has each that was followed."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.reached: dict[Function, SuiteFile] = {}
        self._files: dict[str, SuiteFile] = {}
        self._effects: dict[str, dict[Function | None, list[Effect]]] = {}
        self._methods: dict[str, list[Visit]] = {}
        self._closures: dict[Visit, tuple[Effect, ...]] = {}

    def file(self, module: Module) -> SuiteFile:
        if module.path not in self._files:
            self._files[module.path] = SuiteFile(self.project, module)
        return self._files[module.path]

    def learn_methods(self, file: SuiteFile) -> None:
        """Cucumber's World is `this` in a step, which no type leads from. Names have to do."""
        for function in file.module.contents.functions:
            if function.owner and function.name:
                visit = Visit(function, file.module.root)
                self._methods.setdefault(function.name, []).append(visit)

    def effects_in(self, file: SuiteFile) -> dict[Function | None, list[Effect]]:
        """By the function that each is written in."""
        if file.path not in self._effects:
            index = self._effects[file.path] = {}
            for call in sorted(file.calls, key=lambda call: call.start):
                for effect in chain(assertion_effects(file, call), call_effects(file, call)):
                    index.setdefault(call.function, []).append(effect)
        return self._effects[file.path]

    def visits(self, operation: Operation) -> list[Visit]:
        return [*operation.callees, *self._by_name(operation)]

    def run(self, visits: Iterable[Visit]) -> tuple[Effect, ...]:
        """What these functions do, themselves and through all that they call."""
        closures = [self._closure(visit) for visit in visits]
        return closures[0] if len(closures) == 1 else tuple(dict.fromkeys(chain(*closures)))

    def _closure(self, start: Visit) -> tuple[Effect, ...]:
        if start not in self._closures:
            found = reachable(self.project.resolver, [start], self._follow)
            functions = {visit.function: self.file(visit.context.module) for visit, _ in found}
            self.reached.update(functions)
            self._closures[start] = tuple(
                effect
                for function, file in functions.items()
                for effect in self.effects_in(file).get(function, ())
            )
        return self._closures[start]

    def _follow(self, summary: Summary) -> Iterable[Visit]:
        guessed = map(self._by_name, summary.operations if self._methods else ())
        return chain(summary.callees, *guessed)

    def _by_name(self, operation: Operation) -> Iterator[Visit]:
        call = operation.call
        candidates, receiver = self._methods.get(call.name), call.receiver
        if not candidates or not isinstance(receiver, Name | Member):
            return
        if is_known(operation.callee):
            return
        holder = receiver.name.lower()
        namesakes = [
            visit
            for visit in candidates
            if visit.function.owner and visit.function.owner.name.lower() == holder
        ]
        if namesakes or (len(candidates) == 1 and holder.endswith("page")):
            yield (namesakes or candidates)[0]

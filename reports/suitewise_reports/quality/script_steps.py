"""The statements of a Playwright test, through its helpers, in the form in which they compare."""

import sys
from collections.abc import Iterator
from itertools import islice

from suitewise.model.api_calls import Kind
from suitewise.model.declarations import Declaration
from suitewise.model.file import SuiteFile
from suitewise.model.meanings import Frame, meaning, sole_helper
from suitewise.model.operations import Operation, Visit
from suitewise.model.reached import ReachedCode, code_run_by
from suitewise.model.statements import operations_in, statements_of
from suitewise.model.walk import steps_of
from suitewise.resolve.values import ExpectApi
from suitewise.syntax import nodes
from suitewise.syntax.nodes import Await, Call, Member, Name, Node, Property
from suitewise_reports.quality.profile import Aspect, Code, Secret, Step

_DEEPEST = 8
_MOST_STEPS = 1000
# So many of a step's names are replaced by what they stand for.
_MOST_NAMES = 50
_PASSIVE = (Kind.ASSERTION, Kind.READ, Kind.WAIT, Kind.SLEEP)


class StepReader:
    """Reduces the statements of a file's tests to the forms and values that the rubric compares."""

    def __init__(self, file: SuiteFile) -> None:
        self._file = file
        self._top = Frame(file.module.root)
        self._known: dict[tuple[object, ...], list[Step]] = {}

    def steps(self, declaration: Declaration) -> list[Step]:
        if declaration.body is None:
            return [self.step(declaration.call.args[-1], (Aspect.ROUTE,))]
        frame = Frame(declaration.body.context)
        live = ReachedCode(code_run_by(self._file.graph, [declaration.body]))
        return list(islice(self._steps(declaration.body, frame, live), _MOST_STEPS))

    def step(self, root: Node, aspects: tuple[Aspect, ...], frame: Frame | None = None) -> Step:
        form: list[str] = []
        values: list[str] = []
        pending = [(root, frame or self._top)]
        graph, replacements = self._file.graph, iter(range(1, _MOST_NAMES))
        while pending:
            node, at = pending.pop()
            if (meant := meaning(graph, node, at)) and next(replacements, 0):
                pending.append(meant)
                continue
            children = self._children(node, at)
            if not isinstance(node, Await):
                form.append(f"{type(node).__name__}{len(children)} {self._word(node, at, values)}")
            pending += ((child, at) for child in reversed(children))
        shape = sys.intern(" ".join(form))
        return Step(sys.intern(f"{shape} {values}"), aspects, shape, tuple(values))

    def _steps(self, visit: Visit, frame: Frame, live: ReachedCode) -> Iterator[Step]:
        module = visit.context.module
        for node in statements_of(self._file.resolver, visit, flat=True):
            if not live.holds(module.path, module.script.source.position(node.start)):
                continue
            operations = operations_in(self._file.resolver, node, visit)
            # Tests repeat each other a great deal. Each has its own binding for one same fixture.
            bound = (each.binding for each in node.walk() if isinstance(each, Name))
            names = (b.path if b.kind == "param" else b for b in bound if b)
            key = module.script.source.data[node.start : node.end], *names
            steps = islice(self._statement(node, operations, frame, live), _MOST_STEPS)
            if not frame.calls and key not in self._known:
                self._known[key] = list(steps)
            yield from steps if frame.calls else self._known[key]

    def _statement(
        self, node: Node, operations: list[Operation], frame: Frame, live: ReachedCode
    ) -> Iterator[Step]:
        graph = self._file.graph
        node = node.items[0] if isinstance(node, nodes.Group) and len(node.items) == 1 else node
        kinds = {step.kind for step in steps_of(graph, operations)}
        helper = sole_helper(graph, operations[0]) if operations and kinds else None
        value = node.value if isinstance(node, nodes.Assign) else node
        is_whole = helper and operations[0].call in (value, getattr(value, "value", None))
        if helper and is_whole and len(frame.calls) < _DEEPEST:
            yield from self._steps(helper, frame.entering(helper, operations[0].call), live)
        elif kinds or not _only_names(node):
            checks = (Aspect.ASSERTIONS,) * (Kind.ASSERTION in kinds)
            runs_script = any(each.call.name == "evaluate" for each in operations)
            acts = runs_script or not kinds or not kinds.issubset(_PASSIVE)
            route = (Aspect.ROUTE,) * (acts or (not checks and kinds != {Kind.SLEEP}))
            yield self.step(node, route + checks, frame)._replace(is_passive=not acts)

    def _children(self, node: Node, at: Frame) -> list[Node]:
        """Without timeouts and `expect`'s message, as for a scenario's step."""
        children = [child for child in node.children() if child is not None]
        if isinstance(node, Call):
            callee = self._file.resolver.value(node.callee, at.context)
            children = children[:2] if isinstance(callee, ExpectApi) else children
        return [child for child in children if not _is_timeout(child)]

    def _word(self, node: Node, at: Frame, values: list[str]) -> str:
        """What the node adds to a step's form. What it adds to the values goes into `values`."""
        if isinstance(node, nodes.Text | nodes.Template):
            texts = [node.value] if isinstance(node, nodes.Text) else node.parts
            values += map(Secret if self._is_secret(node, at) else str, texts)
        elif isinstance(node, nodes.Number | nodes.Constant):
            word = f"{node.value:.15g}" if isinstance(node, nodes.Number) else node.word
            values.append(Secret(word) if self._is_secret(node, at) else Code(word))
        elif isinstance(node, Member) and getattr(node.parent, "callee", None) is not node:
            # `menu.icons.click()` and `menu.list.click()` are one value apart.
            values.append(Code(node.name))
        else:
            return getattr(node, "name", "") or getattr(node, "operator", "")
        return ""

    def _is_secret(self, node: Node, at: Frame) -> bool:
        file, module = self._file, at.context.module
        if module is not file.module:
            file = module.root.fact(StepReader, SuiteFile, file.surroundings, module)
        return file.masked_source.slice(file.masked_span(node)) != file.source.slice(node)


def _only_names(node: Node) -> bool:
    """`const row = page.getByRole('row')` is read where `row` is used."""
    target = node.target if isinstance(node, nodes.Assign) else None
    value = target.binding.sole_value if isinstance(target, Name) and target.binding else None
    return value is not None and not isinstance(value, Await)


def _is_timeout(node: Node) -> bool:
    if isinstance(node, nodes.ObjectLiteral):
        return len(node.items) == 1 and isinstance(node.parent, Call) and bool(node.get("timeout"))
    return isinstance(node, Property) and node.name == "timeout"

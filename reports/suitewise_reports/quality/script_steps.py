"""The statements of a Playwright test, through its helpers, in the form in which they compare."""

import sys
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from suitewise.model.api_calls import Kind
from suitewise.model.declarations import Declaration
from suitewise.model.file import SuiteFile
from suitewise.model.operations import Operation, Visit, operation
from suitewise.model.statements import statements_of
from suitewise.model.walk import steps_of
from suitewise.resolve.classes import ancestry
from suitewise.resolve.values import Context, ExpectApi, Instance
from suitewise.syntax import nodes
from suitewise.syntax.nodes import Await, Call, Function, Member, Name, Node, Property
from suitewise_reports.quality.profile import Aspect, Code, Secret, Step

_DEEPEST = 8
_MOST_STEPS = 1000
# So many of a step's names are replaced by what they stand for.
_MOST_NAMES = 50
_PASSIVE = (Kind.ASSERTION, Kind.READ, Kind.WAIT, Kind.SLEEP)


class _Frame(NamedTuple):
    """Where code is read: its context, and the call that each function around it was given."""

    context: Context
    calls: Mapping[Function | None, tuple[Call, "_Frame"]]

    def entering(self, visit: Visit, call: Call) -> "_Frame":
        return _Frame(visit.context, {**self.calls, visit.function: (call, self)})


class StepReader:
    """Reduces the statements of a file's tests to the forms and values that the rubric compares."""

    def __init__(self, file: SuiteFile) -> None:
        self._file = file
        self._top = _Frame(file.module.root, {})

    def steps(self, declaration: Declaration) -> list[Step]:
        if declaration.body is None:
            return [self.step(declaration.call.args[-1], (Aspect.ROUTE,))]
        frame = _Frame(declaration.body.context, {})
        return list(islice(self._steps(declaration.body, frame), _MOST_STEPS))

    def step(self, root: Node, aspects: tuple[Aspect, ...], frame: _Frame | None = None) -> Step:
        form: list[str] = []
        values: list[str] = []
        pending = [(root, frame or self._top)]
        replacements = iter(range(_MOST_NAMES))
        while pending:
            node, at = pending.pop()
            if (meant := self._meaning(node, at)) and next(replacements, None) is not None:
                pending.append(meant)
                continue
            children = self._children(node, at)
            if not isinstance(node, Await):
                form.append(f"{type(node).__name__}{len(children)} {self._word(node, at, values)}")
            pending += ((child, at) for child in reversed(children))
        shape = sys.intern(" ".join(form))
        return Step(sys.intern(f"{shape} {values}"), aspects, shape, tuple(values))

    def _steps(self, visit: Visit, frame: _Frame) -> Iterator[Step]:
        graph = self._file.graph
        for node, operations in statements_of(graph.resolver, visit, flat=True):
            kinds = {step.kind for step in steps_of(graph, operations)}
            helper = self._helper(operations[0]) if operations and kinds else None
            value = node.value if isinstance(node, nodes.Assign) else node
            is_whole = helper and operations[0].call in (value, getattr(value, "value", None))
            if helper and is_whole and len(frame.calls) < _DEEPEST:
                yield from self._steps(helper, frame.entering(helper, operations[0].call))
            elif kinds or (not _only_names(node) and (operations or not frame.calls)):
                checks = (Aspect.ASSERTIONS,) * (Kind.ASSERTION in kinds)
                runs_script = any(each.call.name == "evaluate" for each in operations)
                acts = runs_script or not kinds or not kinds.issubset(_PASSIVE)
                route = (Aspect.ROUTE,) * (acts or (not checks and kinds != {Kind.SLEEP}))
                yield self.step(node, route + checks, frame)._replace(is_passive=not acts)

    def _helper(self, each: Operation) -> Visit | None:
        """The suite's one function that a call goes to, unless the call is handed code to run."""
        graph = self._file.graph
        is_plain = len(each.called) == 1 and not each.handed and not each.call.is_new
        is_followed = is_plain and graph.is_followed(each.called[0])
        return each.called[0] if is_followed and not graph.is_assertion_helper(each) else None

    def _meaning(self, node: Node, at: _Frame) -> tuple[Node, _Frame] | None:
        """What a parameter, a constant, a page object's field or a locator's builder stands for."""
        resolver = self._file.resolver
        if isinstance(node, Name) and (binding := node.binding) and node is not binding.node:
            if binding.kind == "param" and binding.function in at.calls and not binding.writes:
                call, caller = at.calls[binding.function]
                given = call.arg(binding.index)
                for key in binding.path:
                    entry = given.get(str(key)) if isinstance(given, nodes.ObjectLiteral) else None
                    given = entry.value if entry else given
                meant = given or binding.default
                return (meant, caller if given else at) if meant else None
            value = binding.sole_value
            return (value, at) if value and not isinstance(value, Await | Function) else None
        if isinstance(node, Member):
            owner = resolver.value(node.object, at.context)
            for each in ancestry(resolver, owner.of) if isinstance(owner, Instance) else ():
                if (field := each.node.fields.get(node.name)) and not _is_called(node):
                    found = field.method.results if field.method else [v for v, _ in field.assigned]
                    if len(found) == 1 and not isinstance(found[0], Name):
                        return found[0], _Frame(each.context, {})
                    if node.name == "page":
                        return Name(node.start, node.end, "page"), at
        helper = isinstance(node, Call) and self._helper(operation(resolver, node, at.context))
        if helper and isinstance(node, Call) and helper.function.only_returns:
            return next(((r, at.entering(helper, node)) for r in helper.function.results), None)
        return None

    def _children(self, node: Node, at: _Frame) -> list[Node]:
        """Without timeouts and `expect`'s message, as for a scenario's step."""
        children = [child for child in node.children() if child is not None]
        if isinstance(node, Call):
            callee = self._file.resolver.value(node.callee, at.context)
            children = children[:2] if isinstance(callee, ExpectApi) else children
        return [child for child in children if not _is_timeout(child)]

    def _word(self, node: Node, at: _Frame, values: list[str]) -> str:
        """What the node adds to a step's form. What it adds to the values goes into `values`."""
        if isinstance(node, nodes.Text | nodes.Template):
            texts = [node.value] if isinstance(node, nodes.Text) else node.parts
            values += map(Secret if self._is_secret(node, at) else str, texts)
        elif isinstance(node, nodes.Number | nodes.Constant):
            word = f"{node.value:.15g}" if isinstance(node, nodes.Number) else node.word
            values.append(Secret(word) if self._is_secret(node, at) else Code(word))
        elif isinstance(node, Member) and not _is_called(node):
            # `menu.icons.click()` and `menu.list.click()` are one value apart.
            values.append(Code(node.name))
        else:
            return getattr(node, "name", "") or getattr(node, "operator", "")
        return ""

    def _is_secret(self, node: Node, at: _Frame) -> bool:
        file, module = self._file, at.context.module
        if module is not file.module:
            if StepReader not in module.root.facts:
                module.root.facts[StepReader] = SuiteFile(file.surroundings, module)
            file = module.root.facts[StepReader]
        return file.masked_source.slice(file.masked_span(node)) != file.source.slice(node)


def _only_names(node: Node) -> bool:
    """`const row = page.getByRole('row')` is read where `row` is used."""
    target = node.target if isinstance(node, nodes.Assign) else None
    value = target.binding.sole_value if isinstance(target, Name) and target.binding else None
    return value is not None and not isinstance(value, Await)


def _is_called(member: Member) -> bool:
    return isinstance(member.parent, Call) and member.parent.callee is member


def _is_timeout(node: Node) -> bool:
    if isinstance(node, nodes.ObjectLiteral):
        return len(node.items) == 1 and isinstance(node.parent, Call) and bool(node.get("timeout"))
    return isinstance(node, Property) and node.name == "timeout"

"""The statements of a Playwright test, in the form in which they are compared."""

import sys

from suitewise import wordlists
from suitewise.model.call_graph import Answer
from suitewise.model.declarations import Declaration
from suitewise.model.file import SuiteFile
from suitewise.model.statements import Statement, statements_of
from suitewise.syntax.nodes import (
    Await,
    Call,
    Constant,
    Member,
    Node,
    Number,
    ObjectLiteral,
    Property,
    Template,
    Text,
)
from suitewise_reports.quality.profile import Aspect, Code, Secret, Step


class StepReader:
    """Reduces the statements of a file's tests to the forms and values that the rubric compares."""

    def __init__(self, file: SuiteFile) -> None:
        self._file = file
        self._known: dict[tuple[bytes, tuple[Aspect, ...]], Step] = {}
        self._expects = {assertion.expect for assertion in file.assertions}
        self._sleeps = {sleep.call for sleep in file.sleeps}

    def steps(self, declaration: Declaration) -> list[Step]:
        if declaration.body is None or declaration.function is None:
            elsewhere = declaration.call.args[-1]
            return [self.step(elsewhere, (Aspect.ROUTE,))]
        statements = statements_of(self._file.resolver, declaration.body, flat=True)
        return [self.step(each.node, self._aspects(each)) for each in statements]

    def step(self, node: Node, aspects: tuple[Aspect, ...]) -> Step:
        # The tests of one file repeat each other's statements a great deal.
        key = self._file.source.data[node.start : node.end], aspects
        if key not in self._known:
            self._known[key] = self._read(node, aspects)
        return self._known[key]

    def _read(self, root: Node, aspects: tuple[Aspect, ...]) -> Step:
        form: list[str] = []
        values: list[str] = []
        pending = [root]
        while pending:
            node = pending.pop()
            children = self._children(node)
            if not isinstance(node, Await):
                form.append(f"{type(node).__name__}{len(children)} {self._word(node, values)}")
            pending += reversed(children)
        shape = sys.intern(" ".join(form))
        return Step(f"{shape} {values}", aspects, shape, tuple(values))

    def _children(self, node: Node) -> list[Node]:
        """Without timeouts and `expect`'s message, as for a scenario's step."""
        children = [child for child in node.children() if child is not None]
        if not isinstance(node, (Call, ObjectLiteral)):
            return children
        kept = children[:2] if node in self._expects else children
        return [child for child in kept if not _is_timeout(child)]

    def _word(self, node: Node, values: list[str]) -> str:
        """What the node adds to a step's form. What it adds to the values goes into `values`."""
        if isinstance(node, (Text, Template)):
            texts = [node.value] if isinstance(node, Text) else node.parts
            values += [Secret(text) if self._is_secret(node) else text for text in texts]
        elif isinstance(node, (Number, Constant)):
            word = f"{node.value:.15g}" if isinstance(node, Number) else node.word
            values.append(Secret(word) if self._is_secret(node) else Code(word))
        elif isinstance(node, Member) and not _is_called(node):
            # `menu.icons.click()` and `menu.list.click()` are one value apart.
            values.append(Code(node.name))
        else:
            return getattr(node, "name", "") or getattr(node, "operator", "")
        return ""

    def _is_secret(self, node: Node) -> bool:
        file = self._file
        return file.masked_source.slice(file.masked_span(node)) != file.source.slice(node)

    def _aspects(self, statement: Statement) -> tuple[Aspect, ...]:
        if statement.node in self._sleeps:
            return ()
        graph, operations = self._file.graph, statement.operations
        if any(each.asserts or graph.is_assertion_helper(each) for each in operations):
            return (Aspect.ASSERTIONS,)
        for each in operations:
            if each.callees and graph.reach(*each.callees).asserts is Answer.YES:
                # A helper such as `save()` acts, and then checks that it worked.
                only_checks = not each.called or wordlists.CHECKING.begins(each.call.name)
                return (Aspect.ASSERTIONS,) if only_checks else (Aspect.ROUTE, Aspect.ASSERTIONS)
        return (Aspect.ROUTE,)


def _is_called(member: Member) -> bool:
    return isinstance(member.parent, Call) and member.parent.callee is member


def _is_timeout(node: Node) -> bool:
    if isinstance(node, ObjectLiteral):
        return len(node.items) == 1 and isinstance(node.parent, Call) and bool(node.get("timeout"))
    return isinstance(node, Property) and node.name == "timeout"

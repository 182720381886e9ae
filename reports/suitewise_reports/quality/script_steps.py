"""Turns the statements of a Playwright test into steps."""

import sys
from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.model.reach import Answer
from suitewise.model.summary import visits_of
from suitewise.resolve.values import Closure, TestApi
from suitewise.syntax.nodes import (
    Await,
    Block,
    Branch,
    Call,
    Constant,
    Function,
    Loop,
    Member,
    Node,
    Number,
    ObjectLiteral,
    Property,
    Return,
    Statement,
    Template,
    Text,
    Try,
)
from suitewise.syntax.tokens import words
from suitewise_reports.quality.profile import Aspect, Code, Secret, Step

_CHECKING_WORDS = frozenset(("expect", "assert", "verify", "check", "should", "validate"))


class StepReader:
    def __init__(self, file: SuiteFile) -> None:
        self._file = file
        self._known: dict[tuple[bytes, tuple[Aspect, ...]], Step] = {}
        self._expects = {assertion.expect for assertion in file.assertions}
        self._sleeps = {sleep.call for sleep in file.sleeps}
        self._secrets = {file.source.slice(span) for span in file.secrets} - {""}
        self._helpers = file.project.settings(file.path).assertion_helpers

    def steps(self, body: Node | None) -> Iterator[Step]:
        """In source order. Grouping is looked through, and `test.skip` and its kin are no steps."""
        pending = [body]
        while pending:
            node = pending.pop()
            if isinstance(node, (Block, Try, Branch, Statement, Return, Await)):
                pending += reversed(node.children())
            elif isinstance(node, Loop):
                pending += node.body, node.subject or node.test
            elif isinstance(node, Call) and isinstance(api := self._file.callee(node), TestApi):
                if api.path[:1] == ("step",) and (callback := node.arg(1)):
                    pending.append(callback.body if isinstance(callback, Function) else callback)
            elif node is not None and not isinstance(node, Constant):
                yield self.step(node, self._aspects(node))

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

    def hidden(self, text: str) -> str:
        for secret in sorted(self._secrets, key=len, reverse=True):
            text = text.replace(secret, "*" * len(secret))
        return text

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
            values += [Secret(text) if self._is_secret(node, text) else text for text in texts]
        elif isinstance(node, (Number, Constant)):
            word = f"{node.value:.15g}" if isinstance(node, Number) else node.word
            values.append(Secret(word) if self._is_secret(node, word) else Code(word))
        elif isinstance(node, Member) and not _is_called(node):
            # `menu.icons.click()` and `menu.list.click()` are one value apart.
            values.append(Code(node.name))
        else:
            return getattr(node, "name", "") or getattr(node, "operator", "")
        return ""

    def _is_secret(self, node: Node, text: str) -> bool:
        if not self._secrets:
            return False
        written = self._file.source.slice(node)
        return any(secret in text or secret in written for secret in self._secrets)

    def _aspects(self, node: Node) -> tuple[Aspect, ...]:
        if node in self._sleeps:
            return ()
        calls = self._file.calls_within(node)
        if any(call in self._expects or call.name in self._helpers for call in calls):
            return (Aspect.ASSERTIONS,)
        asserting = next(filter(self._reaches_assertion, calls), None)
        if asserting is None:
            return (Aspect.ROUTE,)
        # A helper such as `save()` acts, and then checks that it worked.
        only_checks = not _CHECKING_WORDS.isdisjoint(words(asserting.name)[:1])
        return (Aspect.ASSERTIONS,) if only_checks else (Aspect.ROUTE, Aspect.ASSERTIONS)

    def _reaches_assertion(self, call: Call) -> bool:
        file, callee = self._file, self._file.callee(call)
        if not isinstance(callee, Closure):
            return False
        visits = visits_of(file.resolver, call, file.module.root, callee)
        return file.reach(*visits).asserts is Answer.YES


def _is_called(member: Member) -> bool:
    return isinstance(member.parent, Call) and member.parent.callee is member


def _is_timeout(node: Node) -> bool:
    if isinstance(node, ObjectLiteral):
        return len(node.items) == 1 and isinstance(node.parent, Call) and bool(node.get("timeout"))
    return isinstance(node, Property) and node.name == "timeout"

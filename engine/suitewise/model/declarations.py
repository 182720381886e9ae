"""Tests, describes and hooks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise.resolve.playwright import HOOKS
from suitewise.resolve.values import Closure, TestApi
from suitewise.source import Span
from suitewise.syntax.flow import steps_outward
from suitewise.syntax.nodes import (
    Block,
    Call,
    Constant,
    Function,
    Node,
    ObjectLiteral,
    Statement,
    Template,
    Text,
)

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

SKIPS = ("skip", "fixme")
_TEST_PATHS = ((), ("only",), ("fail", "only"))
_TEST_OR_MODIFIER_PATHS = (("skip",), ("fixme",), ("fail",))


class Declaration:
    """`path` is what follows `test.`, as in ("describe", "only").

    `function` is the callback, if it is written in this file; `body` may be in another.
    """

    def __init__(self, file: "SuiteFile", call: Call, api: TestApi) -> None:
        self.call = call
        self.api = api
        self.path = api.path
        self.parent: Describe | None = None
        body = file.value(call.args[-1])
        self.body = body if isinstance(body, Closure) else None
        is_local = self.body is not None and self.body.context.module is file.module
        self.function: Function | None = self.body.node if self.body and is_local else None
        self.title_node = call.args[0] if len(call.args) > 1 else None
        self.details = call.args[1] if len(call.args) > 2 else None
        self._source = file.source

    @property
    def title(self) -> str:
        """A title that is computed is given as it is written."""
        node = self.title_node
        if node is None or isinstance(node, Text):
            return node.value if node else ""
        return self._source.slice(node).strip("`")

    @property
    def head(self) -> Span:
        """From `test` to the end of the title, if that is on the same line."""
        call, title = self.call, self.title_node
        if title is None or b"\n" in self._source.data[call.start : title.end]:
            return Span(call.start, call.callee.end)
        return Span(call.start, title.end)

    @property
    def describes(self) -> list["Describe"]:
        """Outermost first."""
        return [*self.parent.describes, self.parent] if self.parent else []


class Describe(Declaration):
    pass


class Test(Declaration):
    __test__ = False


class Hook(Declaration):
    @property
    def kind(self) -> str:
        return self.path[0]


class Modifier(NamedTuple):
    """A call such as `test.skip(condition)`, `test.use(…)` or `test.describe.configure(…)`."""

    call: Call
    path: tuple[str, ...]

    @property
    def is_unconditional_skip(self) -> bool:
        if self.path[-1] not in SKIPS:
            return False
        first = self.call.arg(0)
        always = isinstance(first, Constant) and first.word == "true"
        if not (first is None or always or isinstance(first, (Text, Template))):
            return False
        return all(isinstance(up, (Statement, Block)) for _, up in steps_outward(self.call))


class Declarations:
    def __init__(self, file: "SuiteFile") -> None:
        self.tests: list[Test] = []
        self.describes: list[Describe] = []
        self.hooks: list[Hook] = []
        self.modifiers: list[Modifier] = []
        for call, api in sorted(file.calls_of(TestApi), key=lambda found: found[0].start):
            self._add(file, call, api)
        self._by_function: dict[Function, Declaration] = {
            each.function: each
            for each in (*self.describes, *self.hooks, *self.tests)
            if each.function
        }
        for each in (*self.describes, *self.hooks, *self.tests):
            # Lexical nesting only, so that a describe that calls itself has no cycle of parents.
            around = (d for d in self.around(each.call) if d.call.contains(each.call))
            each.parent = next(
                (d for d in around if isinstance(d, Describe) and d is not each), None
            )
        self._skipping = {m.call.function for m in self.modifiers if m.is_unconditional_skip}
        self._skipping.update(
            hook.call.function
            for hook in self.hooks
            if hook.function and hook.function in self._skipping and hook.kind.startswith("before")
        )

    def around(self, node: Node) -> Iterator[Declaration]:
        """The tests, hooks and describes whose callbacks hold a node, innermost first."""
        inner = node.function if isinstance(node, Call) else node.enclosing_function()
        for function in inner.outward() if inner else ():
            if function in self._by_function:
                yield self._by_function[function]

    def of_function(self, function: Function | None) -> Declaration | None:
        return self._by_function.get(function) if function else None

    def hooks_over(self, declaration: Declaration) -> list[Hook]:
        scopes = (None, *declaration.describes)
        return [hook for hook in self.hooks if hook.parent in scopes]

    def is_skipped(self, test: Declaration) -> bool:
        return None in self._skipping or any(
            not set(each.path).isdisjoint(SKIPS)
            or (each.function and each.function in self._skipping)
            for each in (test, *test.describes)
        )

    def serial_settings(self, file: "SuiteFile") -> Iterator[tuple[Call, Node]]:
        """Each `configure` call that asks for serial mode, with the entry that does."""
        for call, path in self.modifiers:
            given = call.arg(0)
            if (
                path == ("describe", "configure")
                and given
                and file.constant(given, "mode") == "serial"
            ):
                entry = given.get("mode") if isinstance(given, ObjectLiteral) else None
                yield call, entry or given

    def _add(self, file: "SuiteFile", call: Call, api: TestApi) -> None:
        path, args = api.path, call.args
        if path[:1] == ("describe",) and "configure" not in path and args:
            self.describes.append(Describe(file, call, api))
        elif len(path) == 1 and path[0] in HOOKS and args:
            self.hooks.append(Hook(file, call, api))
        elif len(args) > 1 and (
            path in _TEST_PATHS
            or (path in _TEST_OR_MODIFIER_PATHS and isinstance(file.value(args[-1]), Closure))
        ):
            self.tests.append(Test(file, call, api))
        elif path:
            self.modifiers.append(Modifier(call, path))

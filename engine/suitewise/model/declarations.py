"""What tests, describes and hooks have in common."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from suitewise.model.api_calls import method_span
from suitewise.model.fixtures import asked_for
from suitewise.model.operations import Visit
from suitewise.model.tags import Tags, tags_of
from suitewise.model.titles import known_title
from suitewise.model.wrappers import Wrapped
from suitewise.resolve.values import Closure, TestApi, Value, present
from suitewise.source import Opening, Span
from suitewise.syntax.flow import path_outward
from suitewise.syntax.nodes import (
    Binary,
    Block,
    Call,
    Constant,
    Function,
    Node,
    ObjectLiteral,
    Statement,
    Template,
    Text,
    Unary,
)
from suitewise.syntax.scopes import unaliased

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

SKIPS = ("skip", "fixme")


class Declaration:
    """A call of `test` that takes a callback. `path` follows `test.`, as in ("describe", "only").

    `callback` may be written in any file, and `function` is its code if that is this one. `wrapped`
    is set if the call goes through a function of the suite, whose own callback may be the `body`.
    """

    def __init__(
        self, file: "SuiteFile", call: Call, api: TestApi, wrapped: Wrapped | None = None
    ) -> None:
        self.file, self.call = file, call
        self.layers, self.path = api.layers, api.path
        self.parent: Describe | None = None
        self.wrapped = wrapped
        body = file.value(wrapped.body if wrapped else call.args[-1])
        self.callback = self.body = Visit.of(body) if isinstance(body, Closure) else None
        is_local = self.body is not None and self.body.context.module is file.module
        self.function: Function | None = self.body.function if self.body and is_local else None
        self.title_node = call.args[0] if len(call.args) > 1 else None
        self.details = call.args[1] if len(call.args) > 2 else None
        if wrapped:
            self.title_node, self.body = wrapped.title, wrapped.runs or self.body
            objects = (arg for arg in call.args if isinstance(unaliased(arg), ObjectLiteral))
            self.details = next(objects, None)

    @cached_property
    def title(self) -> str:
        return title_of(self.file, self.title_node) if self.title_node else ""

    @property
    def says_skip(self) -> bool:
        return not set(self.path).isdisjoint(SKIPS)

    @property
    def has_a_condition_for_a_title(self) -> bool:
        """Playwright takes `test.skip(isCI, () => {…})` for a modifier, and never calls back."""
        match unaliased(self.title_node) if self.title_node and self.path else None:
            case Unary(operator="!") | Constant(word="true" | "false"):
                return True
            case Binary(operator="===" | "!==" | "==" | "!=" | "<" | "<=" | ">" | ">="):
                return True
        return False

    @property
    def line(self) -> int:
        """Where it begins, which is what a comment stands above."""
        return self.file.source.line_of(self.call.start)

    @property
    def listed_line(self) -> int:
        """What Playwright lists and takes in `file:LINE`: that of `skip` in `test.skip`."""
        return self.file.source.line_of(method_span(self.call).start)

    @property
    def head(self) -> Opening:
        """From `test` to the end of the title, if that is on the same line."""
        call, title = self.call, self.title_node
        whole = Span(call.start, (title or call.callee).end)
        is_broken = b"\n" in self.file.source.data[whole.start : whole.end]
        return Opening(call.start, call.callee.end if is_broken else whole.end, whole)

    @property
    def describes(self) -> list["Describe"]:
        """Outermost first."""
        return [*self.parent.describes, self.parent] if self.parent else []

    @property
    def fixtures(self) -> list[str]:
        """Those that its callback names."""
        visits = filter(None, (self.body, self.callback))
        return list(dict.fromkeys(name for each in visits for name in asked_for(each.function)))

    def written_calls(self, nested: bool = True) -> Iterator[tuple[Call, Value]]:
        """Those in its callback, each with what it calls."""
        if self.callback:
            function, context = self.callback
            pending = [function]
            for each in pending:
                pending += each.inner if nested else ()
                for call in each.calls:
                    yield call, present(self.file.resolver.value(call.callee, context))

    @cached_property
    def own_tags(self) -> Tags:
        return tags_of(self)

    @property
    def tags(self) -> list[str]:
        """Those that it has on every run, after those of the describes around it."""
        given = [tag for each in (*self.describes, self) for tag in each.own_tags.found]
        return [tag.text for tag in given if not tag.is_conditional]


class Describe(Declaration):
    """A group of tests."""


class Hook(Declaration):
    """A `beforeEach` or one of its kin."""

    @property
    def kind(self) -> str:
        return self.path[0]


class Modifier(NamedTuple):
    """A call such as `test.skip(condition)`, `test.use(…)` or `test.describe.configure(…)`."""

    call: Call
    path: tuple[str, ...]

    @property
    def switches_off(self) -> bool:
        """Whether it skips its test or describe on every run. A skipped step leaves the rest."""
        return self.path[-1] in SKIPS and self.path[0] != "step" and self.is_unconditional

    @property
    def is_unconditional(self) -> bool:
        first = self.call.arg(0)
        always = isinstance(first, Constant) and first.word == "true"
        if not (first is None or always or isinstance(first, (Text, Template))):
            return False
        return all(isinstance(up, (Statement, Block)) for _, up in path_outward(self.call))


def title_of(file: "SuiteFile", node: Node) -> str:
    """A title that is computed is given as it is written."""
    known = known_title(file, node)
    return file.source.slice(node).strip("`") if known is None else known

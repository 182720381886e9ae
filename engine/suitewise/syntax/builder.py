"""The state of the one pass that lowers tree-sitter's tree to ours."""

from collections.abc import Callable, Mapping
from operator import attrgetter

from tree_sitter import Node as Cst

from suitewise.errors import Unreadable
from suitewise.source import Span
from suitewise.syntax.annotations import Annotation, AnnotationReader
from suitewise.syntax.bodies import Bodies
from suitewise.syntax.nodes import Call, Class, Function, Group, Loop, Name, Node, Try
from suitewise.syntax.scopes import Binding, Import, Scope, Write

MAX_NESTING = 400
TOO_DEEP = f"nested more than {MAX_NESTING} levels deep"

Lowerer = Callable[["Builder", Cst], Node]
_LOWERERS: dict[str, Lowerer] = {}


def lowers(*kinds: str) -> Callable[[Lowerer], Lowerer]:
    def register(lowerer: Lowerer) -> Lowerer:
        _LOWERERS.update(dict.fromkeys(kinds, lowerer))
        return lowerer

    return register


class Contents:
    """What a script holds. A call comes after the calls inside it."""

    def __init__(self) -> None:
        self.scope = Scope(None, None)
        self.calls: list[Call] = []
        self.functions: list[Function] = []
        self.classes: list[Class] = []
        self.loops: list[Loop] = []
        self.tries: list[Try] = []
        self.awaits: list[Node] = []
        self.statements: list[Node] = []
        self.bindings: list[Binding] = []
        self.globals: dict[str, list[Name]] = {}
        self.casts: dict[Node, Annotation] = {}
        # Where an expression stands with the parentheses and casts that were dropped.
        self.wrappers: dict[Node, Span] = {}
        self.specifiers: list[str] = []
        # An export is a local name, an expression, or another module's export.
        self.exports: dict[str, str | Node | Import] = {}
        self.star_exports: list[str] = []
        self.has_jsx = False

    def put_in_order(self) -> None:
        """Bodies are lowered in any order, which nothing that reads these lists may notice."""
        self.calls.sort(key=attrgetter("end"))
        for nodes in (
            self.functions,
            self.classes,
            self.loops,
            self.tries,
            self.awaits,
            self.statements,
        ):
            nodes.sort(key=attrgetter("start"))
        self.bindings.sort(key=attrgetter("node.start"))
        for binding in self.scope.names.values():
            binding.reads.sort(key=attrgetter("start"))


class Builder:
    """Lowers one file: hands each node to the function that `lowers` it, and tracks the scope."""

    def __init__(self, data: bytes, apart: Mapping[int, Cst]) -> None:
        self.data = data
        # The statements that were parsed alone and are yet to be lowered, by their start.
        self.apart = dict(apart)
        self.contents = Contents()
        self.scope = self.contents.scope
        self.function: Function | None = None
        self.holder: Function | None = None
        self.reads: list[tuple[Name, Scope]] = []
        self.writes: list[tuple[Write, Scope]] = []
        # The operator node that the grammar last gave too short an operand.
        self.misparsed: Node | None = None
        self._depth = 0
        self.bodies = Bodies(self)

    def resume(self, function: Function) -> None:
        """Goes back into an outermost function, to lower its body."""
        self.function, self.scope, self._depth = function, function.scope, 0
        self.holder = None if function.is_arrow else function

    def lower(self, cst: Cst) -> Node:
        depth = self._depth
        if depth > MAX_NESTING:
            raise Unreadable(TOO_DEEP)
        self._depth = depth + 1
        node = _LOWERERS.get(cst.type, _group)(self, cst)
        self._depth = depth
        return node

    def lower_all(self, cst: Cst) -> list[Node]:
        # `lower`, unrolled: this is the hottest loop of a run.
        depth = self._depth
        if depth > MAX_NESTING:
            raise Unreadable(TOO_DEEP)
        self._depth = depth + 1
        nodes = []
        for child in cst.named_children:
            kind = child.type
            if kind != "comment":
                nodes.append(_LOWERERS.get(kind, _group)(self, child))
        self._depth = depth
        return nodes

    def field(self, cst: Cst, name: str) -> Node:
        """A child that the grammar requires, though a half-typed file may lack it."""
        child = cst.child_by_field_name(name)
        return self.missing(cst) if child is None else self.lower(child)

    def optional_field(self, cst: Cst, name: str) -> Node | None:
        child = cst.child_by_field_name(name)
        return None if child is None else self.lower(child)

    def operand(self, cst: Cst) -> Node:
        """The first child that is neither punctuation nor a comment."""
        for child in cst.named_children:
            if not child.is_extra or child.type != "comment":
                return self.lower(child)
        return self.missing(cst)

    def unwrapped(self, node: Node, wrapper: Cst) -> Node:
        self.contents.wrappers[node] = Span(wrapper.start_byte, wrapper.end_byte)
        return node

    def missing(self, cst: Cst) -> Node:
        return Group(cst.end_byte, cst.end_byte, "missing", [])

    def text(self, cst: Cst) -> str:
        return self.data[cst.start_byte : cst.end_byte].decode()

    def name(self, cst: Cst) -> Name:
        start, end = cst.start_byte, cst.end_byte
        return Name(start, end, self.data[start:end].decode())

    @property
    def types(self) -> AnnotationReader:
        return AnnotationReader(self.data, self.scope)

    def annotation(self, cst: Cst | None) -> Annotation | None:
        return None if cst is None else self.types.read(cst)

    def declare(self, name: Name, kind: str, value: Node | None = None) -> Binding:
        scope = self.scope
        if kind == "var":
            scope = self.function.scope if self.function else self.contents.scope
        binding = Binding(name, kind, scope, value)
        name.binding = scope.names[name.name] = binding
        self.contents.bindings.append(binding)
        return binding

    def open_scope(self) -> Scope:
        """Returns the scope to restore."""
        outer = self.scope
        self.scope = Scope(outer, self.function)
        return outer

    def bind_names(self) -> None:
        """Runs after each stretch of lowering, since a name can be used above its declaration."""
        for name, scope in self.reads:
            binding = name.binding = scope.names.get(name.name) or scope.find(name.name)
            if binding is None:
                self.contents.globals.setdefault(name.name, []).append(name)
            else:
                binding.reads.append(name)
        for write, scope in self.writes:
            binding = write.target.binding = scope.find(write.target.name)
            if binding is not None:
                binding.writes.append(write)
        self.reads, self.writes = [], []


def _group(builder: Builder, cst: Cst) -> Node:
    return Group(cst.start_byte, cst.end_byte, cst.type, builder.lower_all(cst))

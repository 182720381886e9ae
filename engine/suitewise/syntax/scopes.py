"""Declared names, and where each gets its values."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise.syntax.nodes import Assign, Function, Name, Node

if TYPE_CHECKING:
    from suitewise.syntax.annotations import Annotation

# A destructuring path leads from a value to the part of it that a name gets.
Step = str | int | None
Path = tuple[Step, ...]
EACH = -1
REST = -2
_MAX_ALIASES = 10


class Write(NamedTuple):
    """An assignment to a name after its declaration. `+=` and `++` have no `value`."""

    target: Name
    value: Node | None
    path: Path


class Import(NamedTuple):
    """Where a name is imported from. `name` is "*" for the whole module."""

    specifier: str
    name: str


class Binding:
    """A declared name.

    `kind` is const, let, var, param, function, class, import or other. `function` is the one that
    declares it. `annotation`, `value` and a parameter's argument describe the whole of a
    destructured declaration; `path` leads to this name.
    """

    __slots__ = (
        *("name", "kind", "node", "scope", "function", "value", "path", "annotation", "default"),
        *("index", "imported", "exported", "reads", "writes", "history"),
    )

    def __init__(self, node: Name, kind: str, scope: "Scope", value: Node | None) -> None:
        self.name = node.name
        self.kind = kind
        self.node = node
        self.scope = scope
        self.function = scope.function
        self.value = value
        self.path: Path = ()
        self.annotation: Annotation | None = None
        self.default: Node | None = None
        self.index = 0
        self.imported: Import | None = None
        self.exported = False
        self.reads: list[Name] = []
        self.writes: list[Write] = []
        # Kept by `last_value`.
        self.history: list[Write] | None = None

    @property
    def sole_value(self) -> Node | None:
        """The expression that it is declared with, if it never gets another."""
        return None if self.writes or self.path or self.kind == "param" else self.value


class Scope:
    """The names and types that a block or a function declares."""

    __slots__ = ("parent", "function", "names", "types")

    def __init__(self, parent: "Scope | None", function: Function | None) -> None:
        self.parent = parent
        self.function = function
        self.names: dict[str, Binding] = {}
        self.types: dict[str, list[Annotation]] = {}

    def find(self, name: str) -> Binding | None:
        scope: Scope | None = self
        while scope is not None:
            if name in scope.names:
                return scope.names[name]
            scope = scope.parent
        return None

    def find_type(self, name: str) -> "list[Annotation] | Binding | None":
        scope: Scope | None = self
        while scope is not None:
            binding = scope.names.get(name)
            if binding is not None and binding.kind in ("class", "import"):
                return binding
            if name in scope.types:
                return scope.types[name]
            scope = scope.parent
        return None


def declared_as(node: Node) -> Binding | None:
    """The variable that this expression is stored in."""
    parent = node.parent
    if isinstance(parent, Assign) and parent.value is node and isinstance(parent.target, Name):
        return parent.target.binding
    return None


def unaliased(node: Node) -> Node:
    """The expression behind a name that never gets another value, or else the node itself."""
    for _ in range(_MAX_ALIASES):
        value = node.binding.sole_value if isinstance(node, Name) and node.binding else None
        if value is None:
            break
        node = value
    return node


def uses_of(function: Function) -> Iterator[Node]:
    """The expressions that stand for a function in its own file."""
    yield function
    owner = function.owner
    if function.binding is not None:
        yield from function.binding.reads
    elif owner is not None and function is owner.constructor:
        yield from owner.binding.reads if owner.binding else ()
    elif owner is not None:
        yield from owner.field(function.name, function.is_static).uses


def last_value(name: Name) -> Node | None:
    """What a variable holds where it is read: all its writes must stand in that same function."""
    binding = name.binding
    if binding is None or not binding.writes:
        return binding.sole_value if binding else None
    if binding.history is None:
        is_in_one = len({write.target.enclosing_function() for write in binding.writes}) == 1
        binding.history = sorted(binding.writes, key=_end_of) if is_in_one else []
    writes = binding.history
    if not writes or writes[0].target.enclosing_function() is not name.enclosing_function():
        return None
    count = bisect_right(writes, name.start, key=_end_of)
    if not count:
        return None if binding.path or binding.kind == "param" else binding.value
    return None if writes[count - 1].path else writes[count - 1].value


def _end_of(write: Write) -> int:
    return (write.value or write.target).end

"""The tree that everything above the parser reads.

Parentheses, casts and `!` are gone, the grammar's misparses are corrected, and each node knows its
parent. Offsets are bytes of `Source.data`.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from suitewise.syntax.annotations import Annotation, TypeParameter
    from suitewise.syntax.scopes import Binding, Scope


class Node:
    """A piece of the lowered tree. `start` and `end` count bytes."""

    __slots__ = ("start", "end", "parent")
    start: int
    end: int
    parent: "Node | None"

    def _place(self, start: int, end: int) -> None:
        self.start = start
        self.end = end
        self.parent = None
        self.adopt_children()

    def adopt_children(self) -> None:
        for child in self.children():
            if child is not None:
                child.parent = self

    def children(self) -> Sequence["Node | None"]:
        return ()

    def walk(self, into_functions: bool = True) -> Iterator["Node"]:
        """This node and all below it, in source order."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            if into_functions or node is self or type(node) is not Function:
                pending += filter(None, reversed(node.children()))

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def contains(self, other: "Node") -> bool:
        return self.start <= other.start and other.end <= self.end

    def enclosing_function(self) -> "Function | None":
        node = self.parent
        while node is not None and not isinstance(node, Function):
            node = node.parent
        return node


# The commonest nodes place themselves without `_place`: building them is a third of a run's time.


class Name(Node):
    """An identifier. `binding` is None for a global."""

    __slots__ = ("name", "binding")

    def __init__(self, start: int, end: int, name: str) -> None:
        self.start = start
        self.end = end
        self.parent = None
        self.name = name
        self.binding: Binding | None = None


class Text(Node):
    """A string, or a template with no holes."""

    __slots__ = ("value",)

    def __init__(self, start: int, end: int, value: str) -> None:
        self.start = start
        self.end = end
        self.parent = None
        self.value = value


class Member(Node):
    """A property access. `a.b` and `a['b']` have a `name`; any subscript has an `index`."""

    __slots__ = ("object", "name", "name_start", "index")

    def __init__(
        self, start: int, end: int, object: Node, name: str, name_start: int, index: Node | None
    ) -> None:
        self.start = start
        self.end = end
        self.parent = None
        self.object = object
        self.name = name
        self.name_start = name_start
        self.index = index
        object.parent = self
        if index is not None:
            index.parent = self

    def children(self) -> Sequence[Node | None]:
        return self.object, self.index


class Call(Node):
    """A call.

    `name` is the last word of the callee. `function` is the one that the call stands in.
    """

    __slots__ = ("callee", "args", "name", "function", "is_new", "type_args")

    def __init__(
        self, start: int, end: int, callee: Node, args: list[Node], function: "Function | None"
    ) -> None:
        self.start = start
        self.end = end
        self.parent = None
        self.callee = callee
        self.args = args
        self.name = callee.name if isinstance(callee, (Member, Name)) else ""
        self.function = function
        self.is_new = False
        self.type_args: Sequence[Annotation] = ()
        callee.parent = self
        for arg in args:
            arg.parent = self

    def children(self) -> Sequence[Node | None]:
        return self.callee, *self.args

    def arg(self, index: int) -> Node | None:
        return self.args[index] if index < len(self.args) else None

    @property
    def receiver(self) -> Node | None:
        return self.callee.object if isinstance(self.callee, Member) else None


class _Wrapper(Node):
    __slots__ = ("value",)

    def __init__(self, start: int, end: int, value: Node) -> None:
        self.start = start
        self.end = end
        self.parent = None
        self.value = value
        value.parent = self

    def children(self) -> Sequence[Node | None]:
        return (self.value,)


class Await(_Wrapper):
    __slots__ = ()


class Spread(_Wrapper):
    __slots__ = ()


class Statement(_Wrapper):
    """An expression whose value is not used."""

    __slots__ = ()


class Throw(_Wrapper):
    __slots__ = ()


class Return(_Wrapper):
    """A bare `return` has the constant `undefined`."""

    __slots__ = ()


class Unary(_Wrapper):
    __slots__ = ("operator",)

    def __init__(self, start: int, end: int, operator: str, value: Node) -> None:
        super().__init__(start, end, value)
        self.operator = operator


class Number(Node):
    __slots__ = ("value",)

    def __init__(self, start: int, end: int, value: float) -> None:
        self.start = start
        self.end = end
        self.parent = None
        self.value = value


class Constant(Node):
    """`true`, `false`, `null`, `undefined` or a regular expression, as written."""

    __slots__ = ("word",)

    def __init__(self, start: int, end: int, word: str) -> None:
        self.word = word
        self._place(start, end)


class Template(Node):
    """There is one more of `parts` than of `holes`."""

    __slots__ = ("parts", "holes")

    def __init__(self, start: int, end: int, parts: list[str], holes: list[Node]) -> None:
        self.parts = parts
        self.holes = holes
        self._place(start, end)

    def children(self) -> Sequence[Node | None]:
        return self.holes


class This(Node):
    """The keyword. `holder` is the nearest function that is no arrow."""

    __slots__ = ("holder", "is_super")

    def __init__(self, start: int, end: int, holder: "Function | None", is_super: bool) -> None:
        self.holder = holder
        self.is_super = is_super
        self._place(start, end)


class Binary(Node):
    """Logical operators and the comma too."""

    __slots__ = ("operator", "left", "right")

    def __init__(self, start: int, end: int, operator: str, left: Node, right: Node) -> None:
        self.operator = operator
        self.left = left
        self.right = right
        self._place(start, end)

    def children(self) -> Sequence[Node | None]:
        return self.left, self.right


class Assign(Node):
    """An assignment, `++`, or with the operator "declare", one variable of a declaration."""

    __slots__ = ("operator", "target", "value")

    def __init__(
        self, start: int, end: int, operator: str, target: Node, value: Node | None
    ) -> None:
        self.operator = operator
        self.target = target
        self.value = value
        self._place(start, end)

    def children(self) -> Sequence[Node | None]:
        return self.target, self.value


class Branch(Node):
    """An `if` statement or a `? :` expression."""

    __slots__ = ("test", "then", "otherwise")

    def __init__(
        self, start: int, end: int, test: Node, then: Node, otherwise: Node | None
    ) -> None:
        self.test = test
        self.then = then
        self.otherwise = otherwise
        self._place(start, end)

    def children(self) -> Sequence[Node | None]:
        return self.test, self.then, self.otherwise


class Property(Node):
    """An entry of an object or a field of a class. A computed one has a `key` and no name."""

    __slots__ = ("name", "key", "value")

    def __init__(self, start: int, end: int, name: str, key: Node | None, value: Node) -> None:
        self.name = name
        self.key = key
        self.value = value
        self._place(start, end)

    def children(self) -> Sequence[Node | None]:
        return self.key, self.value


class _Sequence(Node):
    __slots__ = ("items",)

    def __init__(self, start: int, end: int, items: list[Node]) -> None:
        self.start = start
        self.end = end
        self.parent = None
        self.items = items
        for item in items:
            item.parent = self

    def children(self) -> Sequence[Node | None]:
        return self.items


class ObjectLiteral(_Sequence):
    """Its items are properties and spreads."""

    __slots__ = ()

    def get(self, name: str) -> Property | None:
        for item in reversed(self.items):
            if isinstance(item, Property) and item.name == name:
                return item
        return None


class ArrayLiteral(_Sequence):
    __slots__ = ()


class Block(_Sequence):
    __slots__ = ()


class Group(_Sequence):
    """Any other construct, by the grammar's name for it."""

    __slots__ = ("kind",)

    def __init__(self, start: int, end: int, kind: str, items: list[Node]) -> None:
        super().__init__(start, end, items)
        self.kind = kind


class Jump(Node):
    __slots__ = ("is_break",)

    def __init__(self, start: int, end: int, is_break: bool) -> None:
        self.is_break = is_break
        self._place(start, end)


class Loop(Node):
    """A loop.

    `for…of` and `for…in` have a `subject`; the others may have a `test` and an `update`.
    """

    __slots__ = ("setup", "subject", "test", "update", "body")

    def __init__(
        self,
        start: int,
        end: int,
        body: Node,
        setup: Node | None = None,
        subject: Node | None = None,
        test: Node | None = None,
        update: Node | None = None,
    ) -> None:
        self.body = body
        self.setup = setup
        self.subject = subject
        self.test = test
        self.update = update
        self._place(start, end)

    def children(self) -> Sequence[Node | None]:
        return self.setup, self.subject, self.test, self.update, self.body


class Try(Node):
    __slots__ = ("body", "caught", "handler", "finalizer")

    def __init__(
        self,
        start: int,
        end: int,
        body: Node,
        caught: Node | None,
        handler: Node | None,
        finalizer: Node | None,
    ) -> None:
        self.body = body
        self.caught = caught
        self.handler = handler
        self.finalizer = finalizer
        self._place(start, end)

    def children(self) -> Sequence[Node | None]:
        return self.body, self.caught, self.handler, self.finalizer


class Function(Node):
    """A function, a method or an arrow.

    `calls`, `results` and `inner` are its own, without those of the functions inside it. `params`
    has one list of bindings for each parameter. A method has an `owner`.
    """

    __slots__ = (
        *("name", "outer", "scope", "params", "patterns", "body", "returns", "binding"),
        *("is_async", "is_arrow", "is_generator", "is_getter", "is_static", "owner"),
        *(
            "calls",
            "results",
            "inner",
            "throws",
            "awaits",
            "lower_body",
            "type_params",
            "this_type",
        ),
    )

    def __init__(self, start: int, end: int, outer: "Function | None") -> None:
        self.start = start
        self.end = end
        self.parent = None
        self.outer = outer
        self.name = ""
        self.scope: Scope
        self.params: list[list[Binding]] = []
        self.patterns: list[Node] = []
        self.body: Node | None = None
        self.returns: Annotation | None = None
        self.this_type: Annotation | None = None
        self.type_params: Sequence[TypeParameter] = ()
        self.binding: Binding | None = None
        self.is_async = self.is_arrow = self.is_generator = False
        self.is_getter = self.is_static = self.throws = self.awaits = False
        self.owner: Class | None = None
        self.calls: list[Call] = []
        self.results: list[Node] = []
        self.inner: list[Function] = []
        # Set while the body is put off: see `suitewise.syntax.bodies`.
        self.lower_body: Callable[[], None] | None = None

    def children(self) -> Sequence[Node | None]:
        return *self.patterns, self.body

    def outward(self) -> Iterator["Function"]:
        """This function and each one around it."""
        function: Function | None = self
        while function is not None:
            yield function
            function = function.outer

    @property
    def only_returns(self) -> bool:
        """Whether its body is one statement, with one result."""
        return len(self.statements) == len(self.results) == 1

    @property
    def statements(self) -> Sequence[Node]:
        if isinstance(self.body, Block):
            return self.body.items
        return (self.body,) if self.body else ()


class Field:
    """All that a class says about one of its names."""

    __slots__ = ("method", "annotation", "parameter", "assigned", "uses", "position")

    def __init__(self) -> None:
        self.method: Function | None = None
        self.annotation: Annotation | None = None
        self.parameter: Binding | None = None
        # Each value, with the method or initialiser that assigns it.
        self.assigned: list[tuple[Node, Function]] = []
        self.uses: list[Member] = []
        self.position: int | None = None


class Class(Node):
    """Field initialisers run in `initialiser`, a function with no body of its own."""

    __slots__ = (
        *("name", "binding", "base", "items", "fields", "statics", "initialiser"),
        *("type_params", "base_args"),
    )

    def __init__(self, start: int, end: int, name: str, initialiser: Function) -> None:
        self.name = name
        self.initialiser = initialiser
        self.binding: Binding | None = None
        self.base: Node | None = None
        self.base_args: Sequence[Annotation] = ()
        self.type_params: Sequence[TypeParameter] = ()
        self.items: list[Node] = []
        self.fields: dict[str, Field] = {}
        self.statics: dict[str, Field] = {}
        self._place(start, end)

    def children(self) -> Sequence[Node | None]:
        return self.base, *self.items

    def field(self, name: str, is_static: bool) -> Field:
        fields = self.statics if is_static else self.fields
        return fields.get(name) or fields.setdefault(name, Field())

    @property
    def constructor(self) -> Function | None:
        field = self.fields.get("constructor")
        return field.method if field else None

"""What an expression can be known to be. Values are immutable and compare by content."""

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, TypeVarTuple

from suitewise.resolve.api_table import TAKES_SELECTOR
from suitewise.syntax.annotations import Annotation, Structure, TypeParameter
from suitewise.syntax.nodes import ArrayLiteral, Class, Function, ObjectLiteral
from suitewise.syntax.scopes import Binding

if TYPE_CHECKING:
    from suitewise.resolve.modules import Module

_MAX_ALTERNATIVES = 12
# A variable or a field is known by this many of its assignments. `a = a.b()` is a cycle, so its
# answer is not remembered, and every read pays for each of them.
MAX_WRITES = 24

_Args = TypeVarTuple("_Args")
_Fact = TypeVar("_Fact")


class Value:
    """What the resolver knows of an expression.

    `depth` counts the call contexts nested in it, which recursion could grow for ever.
    """

    __slots__ = ("depth",)

    def __init__(self) -> None:
        self.depth = 0


UNKNOWN = Value()
# Data that is no Playwright object, no promise and none of the suite's code.
PLAIN = Value()
# null or undefined.
NOTHING = Value()
# The answer to a question that is still being asked. It adds nothing to a `join`.
CIRCULAR = Value()


class TypeArguments(NamedTuple):
    """What some type parameters stand for. `level` counts the generic types that led here."""

    pairs: tuple[tuple[TypeParameter, Value], ...] = ()
    level: int = 0

    @property
    def depth(self) -> int:
        return max((value.depth + 1 for _, value in self.pairs), default=0)

    def get(self, parameter: Annotation) -> Value | None:
        return next((value for each, value in self.pairs if each is parameter), None)


UNBOUND = TypeArguments()


class Context:
    """One way of running a function: with these arguments and this `this`.

    A module's root context has no function and knows each parameter from its own file alone.
    """

    __slots__ = ("module", "function", "parent", "args", "this", "answers", "facts", "depth")

    def __init__(
        self,
        module: "Module",
        function: Function | None = None,
        parent: "Context | None" = None,
        args: tuple[Value, ...] = (),
        this: Value | None = None,
        depth: int = 0,
    ) -> None:
        self.module = module
        self.function = function
        self.parent = parent
        self.args = args
        self.this = this
        self.depth = depth
        self.answers: dict[Hashable, Value] = {}
        # What the model has worked out about functions that run here.
        self.facts: dict[Hashable, Any] = {}

    def fact(self, key: Hashable, compute: Callable[[*_Args], _Fact], *args: *_Args) -> _Fact:
        """What `compute` gives, worked out once for each key."""
        if key not in self.facts:
            self.facts[key] = compute(*args)
        found: _Fact = self.facts[key]
        return found

    def around(self, function: Function | None) -> "Context":
        """The context that decides what the variables of `function` are."""
        context = self
        while context.parent is not None:
            if function and any(outer is context.function for outer in function.outward()):
                break
            context = context.parent
        return context


class _Composite(Value):
    __slots__ = ("_key", "_hash")

    def _identify(self, depth: int, *key: Hashable) -> None:
        self.depth = depth
        self._key = key
        self._hash = hash(key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._key == other._key


class Api(Value):
    """An object of one of Playwright's interfaces. There is one instance for each."""

    __slots__ = ("name", "members")

    def __init__(self, name: str) -> None:
        self.depth = 0
        self.name = name
        self.members: dict[str, Value] = {}


class ApiMethod(Value):
    """A method of one of Playwright's interfaces, such as `Page.goto`."""

    __slots__ = ("owner", "name", "result", "takes_selector")

    def __init__(self, owner: str, name: str, result: Value) -> None:
        self.depth = 0
        self.owner = owner
        self.name = name
        self.result = result
        self.takes_selector = f"{owner}.{name}" in TAKES_SELECTOR


class _Holder(_Composite):
    __slots__ = ("inner",)

    def __init__(self, inner: Value) -> None:
        self.inner = inner
        self._identify(inner.depth + 1 if isinstance(inner, _Holder) else inner.depth, inner)


class Promise(_Holder):
    __slots__ = ()


class Items(_Holder):
    """An array."""

    __slots__ = ()


class Maybe(_Holder):
    """`inner`, or nothing."""

    __slots__ = ()


class Signature(_Holder):
    """A function known only by its type, which returns `inner`.

    `params` are the types of its parameters, as `module` writes them.
    """

    __slots__ = ("params", "module", "types")

    def __init__(
        self,
        inner: Value,
        params: tuple[Annotation, ...] = (),
        module: "Module | None" = None,
        types: TypeArguments = UNBOUND,
    ) -> None:
        super().__init__(inner)
        self.params = params
        self.module = module
        self.types = types
        self._identify(max(self.depth, types.depth), inner, params, types)


class _Several(_Composite):
    __slots__ = ("parts",)

    def __init__(self, *parts: Value) -> None:
        self.parts = parts
        self._identify(max((part.depth for part in parts), default=0), *parts)


class Either(_Several):
    """One of its parts."""

    __slots__ = ()


class Merged(_Several):
    """An object with the members of all its parts; the first that has one decides."""

    __slots__ = ()


class Row(_Several):
    """An array whose items are known by position."""

    __slots__ = ()


class Closure(_Composite):
    """One of the suite's functions, with the context in which it was made."""

    __slots__ = ("node", "context", "this")

    def __init__(self, node: Function, context: Context, this: Value | None = None) -> None:
        # Every way into another file's function is through its value.
        if node.lower_body is not None:
            node.lower_body()
        self.node = node
        self.context = context
        self.this = this
        self._identify(max(context.depth, this.depth if this else 0), node, context, this)


class ClassValue(_Composite):
    """One of the suite's classes, as opposed to an `Instance` of it."""

    __slots__ = ("node", "context")

    def __init__(self, node: Class, context: Context) -> None:
        self.node = node
        self.context = context
        self._identify(context.depth, node, context)


class Instance(_Composite):
    """An object made by `new`. `args` are kept where they say more than the constructor's types.

    `types` are for the type parameters of its own class.
    """

    __slots__ = ("of", "args", "types")

    def __init__(
        self, of: ClassValue, args: tuple[Value, ...] = (), types: TypeArguments = UNBOUND
    ) -> None:
        self.of = of
        self.args = args
        self.types = types
        depth = max(of.depth, types.depth, *(arg.depth + 1 for arg in args))
        self._identify(depth, of, args, types)


class ObjectValue(_Composite):
    __slots__ = ("node", "context")

    def __init__(self, node: ObjectLiteral, context: Context) -> None:
        self.node = node
        self.context = context
        self._identify(context.depth, node, context)


class ArrayValue(_Composite):
    __slots__ = ("node", "context")

    def __init__(self, node: ArrayLiteral, context: Context) -> None:
        self.node = node
        self.context = context
        self._identify(context.depth, node, context)


class Shape(_Composite):
    """An object known only by its interface."""

    __slots__ = ("structure", "module", "types")

    def __init__(
        self, structure: Structure, module: "Module", types: TypeArguments = UNBOUND
    ) -> None:
        self.structure = structure
        self.module = module
        self.types = types
        self._identify(types.depth, structure, types)


class Additions(_Composite):
    """The members that are put on the object in a variable after it is made."""

    __slots__ = ("binding", "context")

    def __init__(self, binding: Binding, context: Context) -> None:
        self.binding = binding
        self.context = context
        self._identify(context.depth, binding, context)


class World(_Composite):
    """Cucumber's world as the steps of a module see it, with the type that they give it."""

    __slots__ = ("module", "declared")

    def __init__(self, module: "Module", declared: Value = UNKNOWN) -> None:
        self.module = module
        self.declared = declared
        self._identify(declared.depth, module, declared)


class Namespace(_Composite):
    """A module as a whole, as `import * as` gives it."""

    __slots__ = ("module",)

    def __init__(self, module: "Module") -> None:
        self.module = module
        self._identify(0, module)


class External(_Composite):
    """Something from a package, or with no `package` a global, by the names that lead to it."""

    __slots__ = ("package", "path")

    def __init__(self, package: str, path: tuple[str, ...] = ()) -> None:
        self.package = package
        self.path = path
        self._identify(0, package, path)


class BuiltinMethod(_Composite):
    """A method of an array, a promise or a function."""

    __slots__ = ("receiver", "name")

    def __init__(self, receiver: Value, name: str) -> None:
        self.receiver = receiver
        self.name = name
        self._identify(receiver.depth, receiver, name)


class PlaywrightExport(_Composite):
    """`mergeTests`, `defineConfig` and their like; with no name, the package itself."""

    __slots__ = ("name",)

    def __init__(self, name: str = "") -> None:
        self.name = name
        self._identify(0, name)


class Layer(_Composite):
    """One `extend` of a test object; with NOTHING as `definitions`, its declared type."""

    __slots__ = ("definitions", "types", "module")

    def __init__(self, definitions: Value, types: tuple[Annotation, ...], module: "Module") -> None:
        self.definitions = definitions
        self.types = types
        self.module = module
        self._identify(definitions.depth, definitions, types)


class TestApi(_Composite):
    """Playwright's `test`, or with a `path` such as ("describe", "only"), a member of it."""

    __slots__ = ("layers", "path")
    __test__ = False

    def __init__(self, layers: tuple[Layer, ...] = (), path: tuple[str, ...] = ()) -> None:
        self.layers = layers
        self.path = path
        self._identify(0, layers, path)


class Fixtures(_Composite):
    """A test's first argument. The fixture `overriding` sees the one that it replaces."""

    __slots__ = ("layers", "overriding")

    def __init__(self, layers: tuple[Layer, ...], overriding: str = "") -> None:
        self.layers = layers
        self.overriding = overriding
        self._identify(0, layers, overriding)


class ExpectApi(_Composite):
    """Playwright's `expect`, or its `member`. `matchers` are the objects given to `extend`."""

    __slots__ = ("soft", "matchers", "member")

    def __init__(
        self, soft: bool = False, matchers: tuple[Value, ...] = (), member: str = ""
    ) -> None:
        self.soft = soft
        self.matchers = matchers
        self.member = member
        self._identify(0, soft, matchers, member)


class Expectation(_Composite):
    """What `expect(x)` returns, or its `matcher`. `deferred` follows `poll` and `resolves`."""

    __slots__ = ("expect", "deferred", "matcher")

    def __init__(self, expect: ExpectApi, deferred: bool, matcher: str = "") -> None:
        self.expect = expect
        self.deferred = deferred
        self.matcher = matcher
        self._identify(0, expect, deferred, matcher)


def present(value: Value) -> Value:
    return value.inner if type(value) is Maybe else value


def maybe(value: Value) -> Value:
    return value if type(value) in (Value, Maybe) else Maybe(value)


def alternatives(value: Value) -> tuple[Value, ...]:
    if type(value) is Maybe:
        value = value.inner
    return value.parts if type(value) is Either else (value,)


def sides(value: Value) -> tuple[Value, ...]:
    """The objects whose members a value has."""
    if type(value) is not Merged:
        return (value,)
    return tuple(side for part in value.parts for side in sides(part))


def merge(*values: Value) -> Value:
    parts = dict.fromkeys(side for value in values for side in sides(value))
    return Merged(*parts) if len(parts) > 1 else next(iter(parts))


def callable_side(value: Value) -> Value:
    """What a call of it goes to: of `Object.assign(f, extras)`, to `f`."""
    functions = (Closure, TestApi, ExpectApi, ApiMethod, Signature)
    found = [side for side in sides(value) if isinstance(side, functions)]
    return next((side for side in found if type(side) is Closure), found[0] if found else value)


def is_known(value: Value) -> bool:
    return value is not UNKNOWN and value is not NOTHING and value is not CIRCULAR


def awaited(value: Value) -> Value:
    if type(value) is Promise:
        return value.inner
    if type(value) is Maybe:
        return maybe(awaited(value.inner))
    if type(value) is Either:
        return join([awaited(part) for part in value.parts])
    return value


def promise_of(value: Value) -> Promise:
    return Promise(awaited(value))


def join(values: Iterable[Value]) -> Value:
    """What is known of something that may be any of `values`."""
    found: dict[Value, None] = {}
    may_be_absent = False
    for value in values:
        if value is UNKNOWN:
            return UNKNOWN
        may_be_absent = may_be_absent or value is NOTHING or type(value) is Maybe
        if value is not NOTHING and value is not CIRCULAR:
            found.update(dict.fromkeys(alternatives(value)))
    if not found:
        return NOTHING if may_be_absent else CIRCULAR
    promised = [part.inner for part in found if type(part) is Promise]
    if len(found) == 1:
        joined = next(iter(found))
    elif len(tests := [part for part in found if type(part) is TestApi]) == len(found):
        # `isCI ? test.skip : test` declares a test either way.
        joined = TestApi(_joined_layers(tests), min((test.path for test in tests), key=len))
    elif len(promised) == len(found):
        joined = Promise(join(promised))
    else:
        joined = Either(*found) if len(found) <= _MAX_ALTERNATIVES else UNKNOWN
    return maybe(joined) if may_be_absent else joined


def _joined_layers(tests: list[TestApi]) -> tuple[Layer, ...]:
    """A last layer has what only some of them define, so that no branch overrides another."""
    layers = tuple(dict.fromkeys(layer for test in tests for layer in test.layers))
    defining = [each for each in layers if each.definitions is not NOTHING]
    rivals = [each for each in defining if not all(each in test.layers for test in tests)]
    if len(rivals) < 2:
        return layers
    return (*layers, Layer(join([each.definitions for each in rivals]), (), rivals[-1].module))


def best(inferred: Value, declared: Value) -> Value:
    """The more informative of what the code shows and what its type says."""
    if not is_known(declared):
        return inferred
    seen, said = present(inferred), present(declared)
    if type(seen) is TestApi and type(said) is TestApi:
        layers = (layer for layer in said.layers if layer.definitions is NOTHING)
        return TestApi(tuple(dict.fromkeys((*seen.layers, *layers))), seen.path)
    if type(seen) is Instance and type(said) is Instance and seen.of == said.of:
        if said.types.pairs and not seen.types.pairs:
            typed = Instance(seen.of, seen.args, said.types)
            inferred = typed if inferred is seen else maybe(typed)
    if type(seen) is Merged and (type(said) in (Merged, Shape) or said in sides(seen)):
        both = merge(seen, said)
        return both if inferred is seen and declared is said else maybe(both)
    if isinstance(seen, (Instance, Closure, ClassValue, TestApi, ExpectApi, Fixtures, World)):
        return maybe(inferred) if type(declared) is Maybe else inferred
    if isinstance(seen, ObjectValue):
        return Merged(seen, present(declared))
    if isinstance(seen, Promise) and isinstance(declared, Promise):
        return Promise(best(seen.inner, declared.inner))
    return maybe(declared) if type(inferred) is Maybe else declared

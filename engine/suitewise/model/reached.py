"""Which code a test reaches, and so which findings: its own, and those of its helpers.

A function is reached by a call or by being handed to one. A variable, or a field of a page object,
is reached where it is used: a locator that a constructor builds does nothing until then.
An unknown call reaches nothing here, so this is the least that a test runs.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from suitewise.findings import Code, Finding
from suitewise.model.call_graph import CallGraph, never_run
from suitewise.model.declarations import Declaration
from suitewise.model.fixtures import automatic, fixtures_for
from suitewise.model.operations import Visit, only_finds, operation
from suitewise.model.tests import Test
from suitewise.resolve.callbacks import ITERATING, USE
from suitewise.resolve.classes import ancestry
from suitewise.resolve.exports import Declared, locate, own_export
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import (
    Api,
    ClassValue,
    Closure,
    Context,
    ExpectApi,
    Expectation,
    Instance,
    Namespace,
    ObjectValue,
    TestApi,
    Value,
    alternatives,
    present,
    sides,
)
from suitewise.syntax.nodes import (
    Assign,
    Block,
    Branch,
    Call,
    Class,
    Function,
    Loop,
    Member,
    Name,
    Node,
    Property,
    Text,
    This,
)
from suitewise.syntax.scopes import Binding, Import

_EXTEND = ("extend",)
_MOST_PARTS = 30_000
_Position = tuple[int, int]


class _Part(NamedTuple):
    """A function, or the code that gives a variable or a field its value, in one context."""

    node: Node
    context: Context


def code_reached(test: Test) -> list[Code]:
    """Its own code first, with the describes and settings over it, then ever deeper helpers."""
    file, declarations = test.file, test.file.declarations
    scopes = {None, *(each.function for each in test.describes)}
    settings = (
        call for call, path in declarations.modifiers if call.function in scopes and path != _EXTEND
    )
    users: list[Declaration] = [test, *test.hooks]
    calls = (*(each.call for each in (*users, *test.describes)), *settings)
    start = [_Part(call, file.module.root) for call in calls]
    start += (_Part(node, file.module.root) for node in _tables_around(test.call))
    start += (_Part(*each.callback) for each in users if each.callback)
    start += (_Part(*each.body) for each in users if each.body)
    names = [*automatic(test.layers), *(name for each in users for name in each.fixtures)]
    start += (_Part(*each.body) for each in fixtures_for(file.resolver, test.layers, names, set()))
    return _closure(file.graph, start)


def code_run_by(graph: CallGraph, functions: Iterable[Visit]) -> list[Code]:
    """The same for code that is no Playwright test, such as a Gherkin step's definition."""
    return _closure(graph, [_Part(*each) for each in functions])


class ReachedCode:
    """All that some tests reach, to be asked about places."""

    def __init__(self, code: Iterable[Code]) -> None:
        self.by_path: dict[str, list[Code]] = {}
        for each in dict.fromkeys(code):
            self.by_path.setdefault(each.path, []).append(each)
        self._bounds: dict[str, list[_Position]] = {}

    @classmethod
    def of(cls, tests: Iterable[Test]) -> "ReachedCode":
        """A test that never runs reaches nothing."""
        return cls(code for test in tests if test.runs for code in code_reached(test))

    def holds(self, path: str, position: tuple[int, int]) -> bool:
        """`position` is a line and a column, as `Source.position` gives them."""
        if path not in self._bounds:
            self._bounds[path] = _bounds_of(self.by_path.get(path, ()))
        return bisect_right(self._bounds[path], position) % 2 == 1


def _bounds_of(code: Iterable[Code]) -> list[_Position]:
    """Where reached code begins, ends, begins again and so on."""
    bounds: list[_Position] = []
    for start, end in sorted(stretch for each in code for stretch in _between_holes(each)):
        if bounds and start <= bounds[-1]:
            bounds[-1] = max(bounds[-1], end)
        elif start < end:
            bounds += start, end
    return bounds


def _between_holes(code: Code) -> Iterator[tuple[_Position, _Position]]:
    start, end = code.range[:2], code.range[2:]
    for hole in sorted(code.holes):
        yield start, min(hole[:2], end)
        start = max(start, hole[2:])
    yield start, end


class ReachedFindings:
    """Finds the findings in a test's code. `findings_of` is asked once for each file."""

    def __init__(self, findings_of: Callable[[str], Iterable[Finding]]) -> None:
        self._sorted_in = cache(lambda path: sorted(findings_of(path), key=_start_of))
        self._by_code: dict[Code, list[Finding]] = {}

    def within(self, code: Iterable[Code]) -> list[Finding]:
        """Each once, in the order of `code`."""
        return list({id(found): found for each in code for found in self._in(each)}.values())

    def _in(self, code: Code) -> list[Finding]:
        if code not in self._by_code:
            findings = self._sorted_in(code.path)
            first = bisect_left(findings, code.range[:2], key=_start_of)
            last = bisect_left(findings, code.range[2:], key=_start_of)
            self._by_code[code] = [f for f in findings[first:last] if code.holds(_start_of(f))]
        return self._by_code[code]


def _start_of(finding: Finding) -> _Position:
    return finding.range[:2]


def _tables_around(call: Call) -> Iterator[Node]:
    """The cases of each loop that declares a test."""
    for outer in call.ancestors():
        if isinstance(outer, Loop) and outer.subject:
            yield outer.subject
        elif isinstance(outer, Call) and outer.name in ITERATING and outer.receiver:
            yield outer.receiver


def _closure(graph: CallGraph, start: list[_Part]) -> list[Code]:
    queue = list(dict.fromkeys(start))
    seen = set(queue)
    found: dict[Code, None] = {}
    for part in queue:
        code, used = part.context.fact((_Part, part.node), _read, graph.resolver, part)
        found[code] = None
        for each in used:
            if each not in seen and len(queue) < _MOST_PARTS:
                seen.add(each)
                if graph.follows(each.context):
                    queue.append(each)
    return list(found)


def _read(resolver: Resolver, part: _Part) -> tuple[Code, list[_Part]]:
    """Where a part stands, and the parts that it leads to."""
    top, context = part
    if isinstance(top, Function) and top.lower_body:
        top.lower_body()
    is_constructor = isinstance(top, Function) and top.owner and top.owner.constructor is top
    holes: list[Node] = []
    used: list[_Part] = []
    pending = list(top.children() if isinstance(top, Function) else [top])[::-1]
    variables: set[Binding] = set()
    while pending:
        node = pending.pop()
        if node is None:
            continue
        if type(node) is Name:
            binding = node.binding
            if binding and binding not in variables and node is not binding.node:
                variables.add(binding)
                used += _variable(resolver, binding, context, top)
        elif type(node) is Text:
            continue
        elif type(node) in (Function, Class) or (is_constructor and _sets_a_field(node)):
            holes.append(node)
        elif type(node) in (Block, Branch):
            never = never_run(node)
            holes += never
            pending += (child for child in reversed(node.children()) if child not in never)
        else:
            if type(node) is Call:
                used += (
                    () if only_finds(resolver, node, context) else _run_by(resolver, node, context)
                )
            elif type(node) is Member and node.name:
                owner = resolver.value(node.object, context)
                used += () if type(owner) is Api else _member(resolver, owner, node.name)
            pending += reversed(node.children())
    named = top.parent if isinstance(top, Function) and isinstance(top.parent, Property) else top
    where = context.module.script.source.range
    code = Code(context.module.path, where(named), tuple(map(where, holes)))
    return code, list(dict.fromkeys(used))


def _sets_a_field(node: Node) -> bool:
    target = node.target if isinstance(node, Assign) else None
    return isinstance(target, Member) and isinstance(target.object, This)


def _run_by(resolver: Resolver, call: Call, context: Context) -> Iterator[_Part]:
    each = operation(resolver, call, context)
    callee = each.callee
    # To hand a fixture's value over is not to run it.
    if callee is USE:
        return
    yield from (_Part(*visit) for visit in each.callees)
    if isinstance(callee, Expectation):
        for matchers in callee.expect.matchers:
            if isinstance(matcher := present(resolver.member(matchers, callee.matcher)), Closure):
                yield _Part(matcher.node, matcher.context)


def _member(resolver: Resolver, owners: Value, name: str) -> Iterator[_Part]:
    """What gives a member its value. A method is left to the call."""
    for owner in (side for option in alternatives(owners) for side in sides(option)):
        if isinstance(owner, (Instance, ClassValue)):
            yield from _field(resolver, owner, name)
        elif isinstance(owner, Namespace):
            yield from _exported(resolver, owner.module.path, own_export(owner.module, name))
        elif isinstance(owner, ObjectValue) and (entry := owner.node.get(name)):
            if isinstance(entry.value, Function) and entry.value.is_getter:
                yield _Part(entry.value, owner.context)


def _field(resolver: Resolver, owner: Instance | ClassValue, name: str) -> Iterator[_Part]:
    is_static = isinstance(owner, ClassValue)
    for each in ancestry(resolver, owner.of if isinstance(owner, Instance) else owner):
        field = (each.node.statics if is_static else each.node.fields).get(name)
        if field and field.method:
            if field.method.is_getter:
                yield _Part(field.method, each.context)
            return
        for value, function in field.assigned if field else ():
            if function in (each.node.constructor, each.node.initialiser):
                yield _Part(value.parent or value, each.context)


def _variable(
    resolver: Resolver, binding: Binding, context: Context, user: Node | None
) -> list[_Part]:
    """The declaration of one that `user` takes from outside, and the fields that it unpacks."""
    if binding.imported:
        module, key = context.module, (_exported, binding)
        return list(module.root.fact(key, _exported, resolver, module.path, binding.imported))
    home = context.around(binding.function)
    found: list[_Part] = []
    if binding.path and binding.value:
        whole = resolver.value(binding.value, home)
        for step in binding.path:
            found += _member(resolver, whole, step) if isinstance(step, str) else ()
            whole = resolver.follow(whole, (step,))
    is_outside = user is None or not user.contains(binding.node)
    if is_outside and binding.kind in ("const", "let", "var"):
        around = (each for each in binding.node.ancestors() if isinstance(each, (Assign, Loop)))
        if isinstance(declaration := next(around, None), Assign):
            found += _data(resolver, declaration, binding.node, home)
    return found


def _exported(resolver: Resolver, importer: str, imported: Import) -> list[_Part]:
    found = locate(resolver.modules, importer, imported)
    if not isinstance(found, Declared) or found.what is None:
        return []
    module, what = found.module, found.what
    if isinstance(what, Node):
        return _data(resolver, what, what, module.root)
    binding = module.outline.scope.names.get(what)
    return _variable(resolver, binding, module.root, None) if binding else []


def _data(resolver: Resolver, code: Node, name: Node, context: Context) -> list[_Part]:
    """`test` and `expect` are left out: they name every fixture and matcher, used or not."""
    value = present(resolver.value(name, context))
    is_code = isinstance(code, (Function, Class)) or isinstance(value, (TestApi, ExpectApi))
    return [] if is_code else [_Part(code, context)]

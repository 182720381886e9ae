"""Reads code for all the pieces that it might use."""

import os
from collections.abc import Iterable, Iterator, Mapping

from suitewise import wordlists
from suitewise.model.classified import ClassifiedScript
from suitewise.patterns import pattern
from suitewise.resolve.api_table import MEMBERS, RETRYING_MATCHERS
from suitewise.resolve.values import (
    UNKNOWN,
    Api,
    ClassValue,
    Closure,
    Either,
    External,
    Fixtures,
    Instance,
    Merged,
    Namespace,
    ObjectValue,
    Shape,
    TestApi,
    Value,
    World,
    is_known,
    present,
    sides,
)
from suitewise.syntax.modules import WHOLE_MODULE, required, specifier_of
from suitewise.syntax.nodes import (
    Assign,
    Await,
    Binary,
    Call,
    Loop,
    Member,
    Name,
    Node,
    Number,
    ObjectLiteral,
    Spread,
    Template,
    Text,
    This,
)
from suitewise.syntax.scopes import REST, Binding, Path, declared_as, unaliased
from suitewise.triage.unused.index import Index
from suitewise.triage.unused.pieces import Piece

_PATH = pattern(r"[\w@.-]*(?:/[\w@.-]+)+|[\w.-]+\.[cm]?[jt]s")
_LONGEST_CHAIN = 50
_LOCATOR_ONLY = [name for name in MEMBERS["Locator"] if name not in wordlists.STANDARD_METHODS]


class Mentions:
    """Of one script. `read` has all whose mentions count, and whether each is tied to the suite.

    `blind` collects the places at which a member is picked by a name that is worked out.
    """

    def __init__(self, script: ClassifiedScript, index: Index, read: Mapping[str, bool]) -> None:
        self._script, self._index, self._read = script, index, read
        self._module = script.module
        self.blind: list[Node] = []

    def within(self, top: Node) -> Iterator[Piece]:
        """Leaves out the code of the pieces that stand inside `top`."""
        pending: list[Node | None] = [top]
        while pending:
            node = pending.pop()
            if node and (node is top or node not in self._index.by_code):
                yield from self._at(node)
                pending += node.children()

    def _at(self, node: Node) -> Iterator[Piece]:
        if isinstance(node, Name) and node.binding:
            if node is node.binding.node:
                yield from self._unpacked(node.binding, node.binding.value, node.binding.path)
                return
            for write in node.binding.writes:
                if write.target is node:
                    yield from self._unpacked(None, write.value, write.path)
            if node not in self._index.handed_on:
                yield from self._index.bound(node.binding, self._module)
        elif isinstance(node, Member) and not _is_set(node):
            if node.name:
                yield from self._index.member(self._owner(node.object), node.name)
            else:
                yield from self._picked(node)
        elif isinstance(node, Text):
            yield from self._index.named(node.value)
            yield from () if required(node.parent) else self._file_named(node.value)
        if isinstance(node, (Name, Member, Call, This)) or _is_argument(node):
            value = present(self._script.value(node))
            if self._gets_out_of_sight(node, value):
                yield from self._index.within(value)

    def _unpacked(self, binding: Binding | None, value: Node | None, path: Path) -> Iterator[Piece]:
        is_parameter = binding is not None and binding.kind == "param"
        whole = UNKNOWN if is_parameter or value is None else self._owner(value)
        for step in path:
            if isinstance(step, str):
                yield from self._index.member(whole, step)
            elif step is None or step == REST:
                yield from self._index.within(whole)
            whole = self._script.resolver.follow(whole, (step,))

    def _owner(self, node: Node) -> Value:
        """What a helper's own file says of a parameter need not hold for its other callers."""
        value, root = present(self._script.value(node)), _root(node)
        binding = root.binding if isinstance(root, Name) else None
        if binding is None or binding.kind != "param" or self._is_fixture(binding):
            return value
        return value if type(value) is Api and binding.annotation else UNKNOWN

    def _is_fixture(self, binding: Binding) -> bool:
        call = binding.function.parent if binding.function else None
        return isinstance(call, Call) and isinstance(self._script.callee(call), TestApi)

    def _picked(self, node: Member) -> Iterator[Piece]:
        """`object[key]`. A key that is written out somewhere counts there, as a text."""
        owner, key = present(self._script.value(node.object)), unaliased(node.index or node)
        if _is_a_number(key) or not self._script.literals(key).unknown:
            return
        if any(
            isinstance(each, (Instance, ClassValue, Namespace, ObjectValue))
            for each in sides(owner)
        ):
            yield from self._index.within(owner)
        elif self._may_be_a_page_object(node.object, owner):
            start, end = (key.parts[0], key.parts[-1]) if isinstance(key, Template) else ("", "")
            if isinstance(key, Binary) and isinstance(key.left, Text):
                start = key.left.value
            if kinds := self._kinds_that_fit(node):
                self.blind += [] if start or end else [node]
                yield from (
                    piece
                    for piece in self._index.pieces
                    if piece.kind in kinds
                    and piece.name.startswith(start)
                    and piece.name.endswith(end)
                )

    def _may_be_a_page_object(self, node: Node, value: Value) -> bool:
        site = self._script.definition(node)
        made = site.node if site else unaliased(node)
        if isinstance(made, Call) and made.is_new and isinstance(made.callee, Name):
            if made.callee.binding is None and made.name != "Proxy":
                return False
        is_vague = not is_known(value) or isinstance(
            value, (Shape, Merged, Either, World, Fixtures)
        )
        return is_vague and self._read[self._module.path]

    def _kinds_that_fit(self, node: Member) -> tuple[str, ...]:
        """By what is done with it, here or under the name that it is given."""
        binding = declared_as(node)
        for use in binding.reads if binding else [node]:
            parent = use.parent
            if isinstance(parent, Call) and parent.callee is use:
                return "method", "field"
            if isinstance(parent, Member) and parent.name in (*_LOCATOR_ONLY, "call", "apply"):
                return "method", "field"
            if isinstance(parent, Call) and parent.name == "expect":
                matcher = parent.parent
                while isinstance(matcher, Member) and isinstance(matcher.parent, Member):
                    matcher = matcher.parent
                if isinstance(matcher, Member) and matcher.name in RETRYING_MATCHERS:
                    return "method", "field"
        return ()

    def _file_named(self, text: str) -> Iterable[Piece]:
        """Such as a config's `globalSetup` or reporter, which Playwright loads itself."""
        modules, path = self._script.resolver.modules, self._module.path
        if not _PATH.fullmatch(text):
            return ()
        found = modules.specifiers.resolve(os.path.join(os.path.dirname(path), text), path)
        module = modules.load_if_readable(found)
        return self._index.within(Namespace(module)) if module else ()

    def _gets_out_of_sight(self, node: Node, value: Value) -> bool:
        parent = node.parent
        if isinstance(parent, Spread) or (isinstance(parent, Loop) and parent.subject is node):
            return True
        if isinstance(parent, Call) and parent.callee is not node:
            if self._is_unread(parent):
                return True
        is_a_module = isinstance(value, Namespace) or (
            isinstance(value, ObjectValue)
            and value.node is value.context.module.outline.exports.get(WHOLE_MODULE)
        )
        if not is_a_module or isinstance(parent, Member):
            return False
        while isinstance(parent, Await):
            parent = parent.parent
        # Under a new name it is still known.
        return not (isinstance(parent, Assign) and parent.operator == "declare")

    def _is_unread(self, call: Call) -> bool:
        callee = present(self._script.callee(call))
        if isinstance(callee, (Closure, ClassValue)):
            return callee.context.module.path not in self._read
        root = _root(call.callee)
        is_imported = isinstance(root, Name) and root.binding and specifier_of(root.binding)
        return isinstance(callee, External) or bool(is_imported and not is_known(callee))


def _is_argument(node: Node) -> bool:
    return isinstance(node.parent, Call) and isinstance(node, ObjectLiteral)


def _is_set(member: Member) -> bool:
    write = member.parent
    is_target = isinstance(write, Assign) and write.target is member and write.operator == "="
    return is_target and isinstance(member.object, This)


def _root(node: Node) -> Node:
    """The `a` of `a.b().c`, through variables that only name such a thing."""
    for _ in range(_LONGEST_CHAIN):
        node = unaliased(node)
        if isinstance(node, Member):
            node = node.object
        elif isinstance(node, Call):
            node = node.callee
        elif isinstance(node, Await):
            node = node.value
        else:
            break
    return node


def _is_a_number(key: Node) -> bool:
    first = key.binding.value if isinstance(key, Name) and key.binding else key
    if isinstance(first, Binary):
        return first.operator in "-*/%" or (
            _is_a_number(first.right) and not isinstance(first.left, Text)
        )
    return isinstance(first, Number)

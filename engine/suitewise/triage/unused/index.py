"""Which pieces a name, an import or an object could stand for."""

from collections.abc import Iterable, Iterator

from suitewise.resolve.api_table import MEMBERS
from suitewise.resolve.classes import ancestry
from suitewise.resolve.exports import Declared, Packaged, imported_value, locate, own_export
from suitewise.resolve.modules import Module
from suitewise.resolve.playwright import is_playwright
from suitewise.resolve.resolver import Resolver
from suitewise.resolve.values import (
    Api,
    ClassValue,
    Instance,
    Items,
    Namespace,
    ObjectValue,
    Promise,
    Value,
    alternatives,
    sides,
)
from suitewise.syntax.modules import WHOLE_MODULE
from suitewise.syntax.nodes import Class, Name, Node, ObjectLiteral, Property
from suitewise.syntax.scopes import Binding, Import
from suitewise.triage.unused.pieces import Piece


class Index:
    """Where it cannot tell which of several pieces is meant, it answers with all of them."""

    def __init__(self, resolver: Resolver, pieces: list[Piece]) -> None:
        self._resolver = resolver
        self.pieces = pieces
        self.by_code = {node: piece for piece in pieces for node in piece.code}
        self._by_name: dict[str, list[Piece]] = {}
        self._heirs: dict[Class, list[Piece]] = {}
        # The names in an export statement, which hand a piece on without using it.
        self.handed_on: set[Node] = set()
        for piece in pieces:
            if piece.kind not in ("function", "class"):
                self._by_name.setdefault(piece.name, []).append(piece)
            elif isinstance(node := piece.code[0], Class):
                for each in ancestry(resolver, ClassValue(node, piece.module.root)):
                    self._heirs.setdefault(each.node, []).append(piece)
        for module in dict.fromkeys(piece.module for piece in pieces):
            for public, entry in _exports(module):
                if exported := self._declared(module, entry):
                    for name in {public, exported.name}:
                        self._by_name.setdefault(name, []).append(exported)
                    self.handed_on |= {entry} if isinstance(entry, Name) else set()

    def named(self, name: str) -> list[Piece]:
        """Members, fixtures and exports."""
        return self._by_name.get(name, [])

    def bound(self, binding: Binding, module: Module) -> list[Piece]:
        if binding.imported:
            return self.imported(module.path, binding.imported)
        piece = self.by_code.get(binding.value) if binding.value else None
        return [piece] if piece else []

    def member(self, owner: Value, name: str) -> Iterator[Piece]:
        for each in _parts(owner):
            if isinstance(each, (Instance, ClassValue)):
                of = each.of if isinstance(each, Instance) else each
                own = [piece for piece in self._family(of) if piece.name == name]
                # What no class of the family has may come from a mixin.
                yield from own if own or self._declares(of, name) else self.named(name)
            elif isinstance(each, Namespace):
                yield from self.imported(each.module.path, own_export(each.module, name))
            elif not (type(each) is Api and name in MEMBERS.get(each.name, ())):
                yield from self.named(name)

    def within(self, whole: Value, seen: set[object] | None = None) -> Iterator[Piece]:
        """All that code could get at if it were handed this."""
        seen = set() if seen is None else seen
        for each in _parts(whole):
            of = each.of if isinstance(each, Instance) else each
            if of in seen:
                continue
            seen.add(of)
            if isinstance(of, ClassValue):
                yield from filter(None, [self.by_code.get(of.node)])
                yield from self._family(of)
                names = {name for up in ancestry(self._resolver, of) for name in up.node.fields}
                inner = [self._resolver.member(Instance(of), name) for name in sorted(names)]
            elif isinstance(each, ObjectValue):
                entries = [item for item in each.node.items if isinstance(item, Property)]
                yield from filter(
                    None, (self._declared(each.context.module, e.value) for e in entries)
                )
                inner = [self._resolver.value(entry.value, each.context) for entry in entries]
            elif isinstance(each, Namespace):
                inner = list(self._exported_values(each.module))
                for public, _ in _exports(each.module):
                    yield from self.imported(each.module.path, own_export(each.module, public))
            else:
                inner = [each.inner] if isinstance(each, (Items, Promise)) else []
            for value in inner:
                yield from self.within(value, seen)

    def _exported_values(self, module: Module) -> Iterator[Value]:
        modules = self._resolver.modules
        for public in module.outline.exports:
            yield imported_value(self._resolver, module, own_export(module, public))
        for star in module.outline.star_exports:
            if other := modules.load_if_readable(modules.target(star, module.path).path):
                yield Namespace(other)

    def imported(self, importer: str, imported: Import) -> list[Piece]:
        found = locate(self._resolver.modules, importer, imported)
        if isinstance(found, Declared) and found.what is not None:
            return list(filter(None, [self._declared(found.module, found.what)]))
        is_playwrights = isinstance(found, Packaged) and is_playwright(found.package)
        return [] if is_playwrights else self.named(imported.name)

    def _declared(self, module: Module, what: str | Node | Import) -> Piece | None:
        if isinstance(what, str):
            binding = module.outline.scope.names.get(what)
        else:
            binding = what.binding if isinstance(what, Name) else None
        return self.by_code.get(binding.value) if binding and binding.value else None

    def _family(self, of: ClassValue) -> Iterator[Piece]:
        """The members of its class, of those above it, and of those that may stand in for it."""
        above = filter(None, (self.by_code.get(up.node) for up in ancestry(self._resolver, of)))
        for piece in dict.fromkeys((*above, *self._heirs.get(of.node, ()))):
            yield from piece.members

    def _declares(self, of: ClassValue, name: str) -> bool:
        fields = (up.node.fields.get(name) for up in ancestry(self._resolver, of))
        return any(each and (each.method or each.assigned or each.parameter) for each in fields)


def _parts(value: Value) -> list[Value]:
    return [side for option in alternatives(value) for side in sides(option)]


def _exports(module: Module) -> Iterable[tuple[str, str | Node | Import]]:
    """With the entries of `module.exports = { … }`."""
    exports = dict(module.outline.exports)
    whole = exports.pop(WHOLE_MODULE, None)
    for item in whole.items if isinstance(whole, ObjectLiteral) else ():
        if isinstance(item, Property):
            exports[item.name] = item.value
    return exports.items()

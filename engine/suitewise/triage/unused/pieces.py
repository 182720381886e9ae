"""The pieces of a suite file that could be unused, each with the code that runs once it is used."""

from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.model.fixtures import defined_fixtures, runs_only_on_request
from suitewise.patterns import pattern
from suitewise.resolve.api_table import FIXTURES
from suitewise.resolve.classes import ancestry, base_of
from suitewise.resolve.modules import Module
from suitewise.resolve.playwright import is_api
from suitewise.resolve.values import ClassValue, Closure, Instance, present
from suitewise.syntax.nodes import Call, Class, Function, Group, Node, Property
from suitewise.syntax.tokens import normalised

# The language calls these without naming them.
_IMPLICIT = ("", "constructor", "then", "toJSON", "toString", "valueOf")
_DECORATOR = pattern(r"(?:^| )@ ([\w$]+)")


class Piece:
    """A part of the suite that may be unused.

    `kind` is function, class, method, field or fixture. A member has an `owner`. One that
    `is_exempt` is used as soon as its owner is, since what calls it is out of sight.
    """

    def __init__(
        self,
        kind: str,
        name: str,
        module: Module,
        start: int,
        code: list[Node],
        owner: "Piece | None" = None,
    ) -> None:
        self.kind, self.name, self.module, self.start = kind, name, module, start
        self.code, self.owner = code, owner
        self.members: list[Piece] = []
        self.is_exempt = False


def pieces_in(file: SuiteFile) -> Iterator[Piece]:
    module = file.module
    for binding in module.contents.scope.names.values():
        node = binding.sole_value
        if isinstance(node, Function):
            yield Piece("function", binding.name, module, binding.node.start, [node])
        # The class of a constructor function has no items: its methods stand outside it.
        elif isinstance(node, Class) and node.items:
            piece = Piece("class", binding.name, module, binding.node.start, [node])
            piece.members = list(_members(file, node, piece))
            piece.is_exempt = _has_unknown_decorator(file, node) or _runs_on_load(node)
            yield from (piece, *piece.members)
    for entry, _ in defined_fixtures(file):
        is_playwrights = entry.name in FIXTURES or entry.name.startswith("_")
        if runs_only_on_request(entry.value) and not is_playwrights:
            yield Piece("fixture", entry.name, module, entry.start, [entry])


def _members(file: SuiteFile, node: Class, owner: Piece) -> Iterator[Piece]:
    """A field has no code: its value is worked out with the object, used or not."""
    of = ClassValue(node, file.module.root)
    # A base class that is not read may call any of them, and so may a decorator.
    has_unseen_caller = base_of(file.resolver, list(ancestry(file.resolver, of))[-1]) is not None
    has_unseen_caller |= _has_unknown_decorator(file, node)
    for name, field in (*node.fields.items(), *node.statics.items()):
        values = [value for value, _ in field.assigned]
        written = (item.value if isinstance(item, Property) else item for item in node.items)
        code: list[Node] = [
            each for each in written if isinstance(each, Function) and each.name == name
        ]
        if name in _IMPLICIT or (name in node.fields and field is not node.fields[name]):
            continue
        if code:
            piece = Piece("method", name, file.module, code[0].start, code, owner)
        elif parameter := field.parameter:
            if parameter.reads or not (
                parameter.value and _is_part_of_a_page(file, parameter.value)
            ):
                continue
            piece = Piece("field", name, file.module, parameter.node.start, [], owner)
        elif values and all(_is_part_of_a_page(file, v) for v in values):
            start = values[0].start if field.position is None else field.position
            piece = Piece("field", name, file.module, start, [], owner)
        else:
            continue
        piece.is_exempt = has_unseen_caller
        yield piece


def _runs_on_load(node: Class) -> bool:
    """A static block does, and so does the value of a static field."""
    values = (value for field in node.statics.values() for value, _ in field.assigned)
    return any(isinstance(item, Group) and item.kind != "decorator" for item in node.items) or any(
        isinstance(each, Call) for value in values for each in value.walk(into_functions=False)
    )


def _is_part_of_a_page(file: SuiteFile, node: Node) -> bool:
    """Plain data is left alone: it may be sent or compared as a whole."""
    value = present(file.value(node))
    return isinstance(value, (Instance, Closure)) or is_api(value, "Locator", "FrameLocator")


def _has_unknown_decorator(file: SuiteFile, node: Class) -> bool:
    """Those of the class may stand before `export`, and those of its members are not lowered."""
    whole = node.parent if isinstance(node.parent, Group) else node
    names = _DECORATOR.findall(normalised(file.source.slice(whole)))
    return any(not _wraps_in_a_step(file, name) for name in set(names))


def _wraps_in_a_step(file: SuiteFile, name: str) -> bool:
    binding = file.module.contents.scope.names.get(name)
    value = present(file.value(binding.node)) if binding else None
    return isinstance(value, Closure) and ".step(" in value.context.module.script.source.slice(
        value.node
    )

"""What an edit did to a script: which names it changed, and whether it did more."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from suitewise.model.file import SuiteFile
from suitewise.model.reached import ReachedCode
from suitewise.resolve.modules import Module
from suitewise.syntax.nodes import (
    Assign,
    Branch,
    Class,
    Function,
    Member,
    Name,
    Node,
    Property,
    Statement,
    This,
)
from suitewise.syntax.tokens import without_layout


class Edit(NamedTuple):
    """The functions, variables and members whose code differs, less the new and the deleted ones.

    No test is known to reach those that are `unreached`. With `changes_loading`, something differs
    that runs for every test once the file is imported.
    """

    names: frozenset[str]
    unreached: frozenset[str]
    changes_loading: bool


def edit_of(earlier: SuiteFile, later: SuiteFile, then: ReachedCode, now: ReachedCode) -> Edit:
    before, after = earlier.module, later.module
    old: dict[str, set[str]] = {}
    for name, node in _named(before.script.root):
        old.setdefault(name, set()).add(_text(before, node))
    changed = [
        (name, node)
        for name, node in _named(after.script.root)
        if name in old and _text(after, node) not in old[name]
    ]
    was = before.outline.scope.names
    imported = {
        name
        for name, binding in after.outline.scope.names.items()
        if name in was and binding.imported != was[name].imported
    }
    unreached = {name for name, node in changed if not _is_reached(after, node, now)}
    return Edit(
        frozenset(imported | {name for name, _ in changed}),
        frozenset(imported | unreached),
        _loading_print(earlier, then) != _loading_print(later, now),
    )


def _named(root: Node) -> Iterator[tuple[str, Node]]:
    """A class, or an object with functions, stands for nothing: its members do."""
    for node in root.walk(into_functions=False):
        if isinstance(node, Function) and node.owner and node.owner.constructor is node:
            for inner in node.walk(into_functions=False):
                match inner:
                    case Assign(target=Member(object=This(), name=name)):
                        yield name, inner
        elif isinstance(node, (Function, Property)) and node.name:
            yield node.name, node
        elif isinstance(node, Assign) and isinstance(node.target, Name) and node.value:
            if not any(isinstance(each, (Function, Class)) for each in node.value.walk(False)):
                yield node.target.name, node


def _loading_print(file: SuiteFile, reached: ReachedCode) -> list[str]:
    return [_text(file.module, node) for node in loading(file, reached)]


def loading(file: SuiteFile, reached: ReachedCode) -> list[Node]:
    """The statements and conditions around its tests, but for those that a test reaches."""
    declaring = file.declarations.holders() | {each.function for each in file.describes}
    parts = (
        node.test if isinstance(node, Branch) else node
        for node in _around_tests(file.script.root, declaring)
        if isinstance(node, Branch) or _is_effect(node)
    )
    return [node for node in parts if not _is_reached(file.module, node, reached)]


def _around_tests(top: Node, declaring: Container[Node | None]) -> Iterator[Node]:
    for node in top.walk(into_functions=False):
        yield node
        if node is not top and node in declaring:
            yield from _around_tests(node, declaring)


def _is_effect(node: Node) -> bool:
    if not isinstance(node, Statement):
        return False
    parts = list(node.walk(into_functions=False))
    names = {each.name for each in parts if isinstance(each, (Name, Member))}
    return "exports" not in names and not any(isinstance(each, Function) for each in parts)


def _is_reached(module: Module, node: Node, reached: ReachedCode) -> bool:
    """By its last character, which the function or the value in it shares."""
    inner = node.value if isinstance(node, (Assign, Property, Statement)) and node.value else node
    return reached.holds(module.path, module.script.source.position(inner.end - 1))


def _text(module: Module, node: Node) -> str:
    return without_layout(module.script.source.slice(node))

"""Where a function hands one of its arguments on."""

from collections.abc import Iterator

from suitewise.syntax.nodes import Binary, Branch, Function, Node, Spread
from suitewise.syntax.scopes import REST, declared_as


def uses_of_argument(function: Function, index: int) -> Iterator[Node]:
    """The expressions that may stand for an argument: its name, `a ?? b`, an alias, `...rest`."""
    names = [
        each
        for place, bindings in enumerate(function.params[: index + 1])
        for each in bindings
        if each.path == (REST,) or (place == index and not each.path)
    ]
    for binding in names:
        for read in binding.reads:
            node: Node = read
            if binding.path:
                if isinstance(read.parent, Spread):
                    yield read.parent
                continue
            while _may_come_to(node.parent, node):
                assert node.parent is not None
                node = node.parent
            alias = declared_as(node)
            if alias is None:
                yield node
            elif alias not in names:
                names.append(alias)


def _may_come_to(whole: Node | None, part: Node) -> bool:
    if isinstance(whole, Branch):
        return whole.test is not part
    return isinstance(whole, Binary) and whole.operator in ("??", "||")

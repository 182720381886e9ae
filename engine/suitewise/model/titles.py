"""The titles of a file's tests, describes and steps, and the tags that are known of them."""

from typing import NamedTuple

from suitewise.model.declarations import Declaration, tags_in
from suitewise.model.file import SuiteFile
from suitewise.resolve.constants import Expansion
from suitewise.syntax.nodes import ArrayLiteral, Call, Node, Template

_COMPUTED = "\0"


class Title(NamedTuple):
    """`kind` is "test", "describe" or "step". `text` is None for a title that is computed."""

    kind: str
    node: Node
    text: str | None


def titles_in(file: SuiteFile) -> list[Title]:
    given = [("test", each.title_node) for each in file.tests]
    given += (("describe", each.title_node) for each in file.describes)
    given += (("step", call.args[0]) for call in step_calls(file))
    known = ((kind, node, file.constant(node)) for kind, node in given if node)
    return [
        Title(kind, node, text if isinstance(text, str) else None) for kind, node, text in known
    ]


def step_calls(file: SuiteFile) -> list[Call]:
    """Each `test.step(title, body)`."""
    modifiers = file.declarations.modifiers
    return [call for call, path in modifiers if path[0] == "step" and len(call.args) > 1]


def own_tags(declaration: Declaration) -> tuple[list[tuple[Node, str]], bool]:
    """Each with the place that gives it, and whether it may have others, which are computed."""
    file, title, details = declaration.file, declaration.title_node, declaration.details
    found: list[tuple[Node, str]] = []
    has_more = declaration.wrapped is not None and not declaration.wrapped.keeps_title
    if isinstance(title, Template):
        holes = (str(file.constant(hole) or _COMPUTED) for hole in title.holes)
        text = title.parts[0] + "".join(map(str.__add__, holes, title.parts[1:]))
        computed = [word for word in text.split() if "@" in word and _COMPUTED in word]
        known = " ".join(word for word in text.split() if word not in computed)
        found += ((title, tag) for tag in tags_in(known))
        has_more |= bool(computed)
    elif title:
        written = file.constant(title)
        found += ((title, tag) for tag in tags_in(str(written)))
        has_more |= written is None
    if details:
        given = file.literals(details, "tag")
        has_more |= given.unknown
        for each in given.found:
            for item in each.node.items if isinstance(each.node, ArrayLiteral) else (each.node,):
                sole = Expansion(file.resolver).forms(each.at(item)).sole
                is_here = each.module is file.module and details.contains(item)
                if sole and isinstance(sole.constant, str):
                    found.append((item if is_here else details, sole.constant))
                else:
                    has_more = True
    return found, has_more

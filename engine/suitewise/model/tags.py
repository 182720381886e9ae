"""The tags that a test or a describe gives itself, in its title and under `tag` in its details."""

from typing import TYPE_CHECKING, NamedTuple

from suitewise.model.titles import title_parts
from suitewise.patterns import pattern
from suitewise.resolve.constants import Expansion
from suitewise.syntax.nodes import ArrayLiteral, Node, Template

if TYPE_CHECKING:
    from suitewise.model.declarations import Declaration
    from suitewise.model.file import SuiteFile

_TAG = pattern(r"(?<!\w)@[\w:.-]+")
_COMPUTED = "\0"


class Tag(NamedTuple):
    """One tag. `node` is the place in this file that gives it."""

    node: Node
    text: str
    is_conditional: bool = False


class Tags(NamedTuple):
    """The tags that are known. With `has_more`, there may be others, which are computed."""

    found: list[Tag]
    has_more: bool = False


def tags_of(declaration: "Declaration") -> Tags:
    file, title, details = declaration.file, declaration.title_node, declaration.details
    titled = _in_title(file, title) if title else Tags([])
    listed = _in_details(file, details) if details else Tags([])
    is_retitled = declaration.wrapped is not None and not declaration.wrapped.keeps_title
    return Tags(titled.found + listed.found, titled.has_more or listed.has_more or is_retitled)


def tags_in(title: str) -> list[str]:
    return _TAG.findall(title) if "@" in title else []


def _in_title(file: "SuiteFile", title: Node) -> Tags:
    parts = title_parts(file, title)
    if len(parts) > 1 and not isinstance(title, Template):
        # A title such as `numbered(12, 'pays @smoke')` shows its tags as it is written.
        text, has_more = file.source.slice(title), True
    else:
        words = _COMPUTED.join(parts).split()
        computed = [word for word in words if "@" in word and _COMPUTED in word]
        text, has_more = " ".join(word for word in words if word not in computed), bool(computed)
    return Tags([Tag(title, tag) for tag in tags_in(text)], has_more)


def _in_details(file: "SuiteFile", details: Node) -> Tags:
    given = file.literals(details, "tag")
    is_conditional = len(given.found) > 1 or given.unset
    found, has_more = [], given.unknown
    for each in given.found:
        for item in each.node.items if isinstance(each.node, ArrayLiteral) else [each.node]:
            sole = Expansion(file.resolver).forms(each.at(item)).sole
            is_here = each.module is file.module and details.contains(item)
            if sole and isinstance(sole.constant, str):
                found.append(Tag(item if is_here else details, sole.constant, is_conditional))
            else:
                has_more = True
    return Tags(found, has_more)

"""What the title of a test, a describe or a step comes to."""

from typing import TYPE_CHECKING, NamedTuple

from suitewise.syntax.nodes import Call, Node, Template, Text

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile


class Title(NamedTuple):
    """A title.

    `kind` is "test", "describe" or "step". `text` is None for a title that is computed.
    """

    kind: str
    node: Node
    text: str | None


def title_parts(file: "SuiteFile", node: Node) -> list[str]:
    """The text around each thing that is computed. A title that is known has just one part."""
    if not isinstance(node, Template):
        text = node.value if isinstance(node, Text) else _constant(file, node)
        return [text] if isinstance(text, str) else ["", ""]
    parts = [node.parts[0]]
    for hole, after in zip(node.holes, node.parts[1:], strict=False):
        known = _constant(file, hole)
        if isinstance(known, (str, float)):
            parts[-1] += (known if isinstance(known, str) else f"{known:.16g}") + after
        else:
            parts.append(after)
    return parts


def _constant(file: "SuiteFile", node: Node) -> str | float | bool | None:
    forms = file.literals(node)
    return forms.sole.constant if forms.sole and not forms.unset else None


def known_title(file: "SuiteFile", node: Node) -> str | None:
    parts = title_parts(file, node)
    return parts[0] if len(parts) == 1 else None


def titles_in(file: "SuiteFile") -> list[Title]:
    given = [("test", each.title_node) for each in file.tests]
    given += (("describe", each.title_node) for each in file.describes)
    given += (("step", call.args[0]) for call in step_calls(file))
    return [Title(kind, node, known_title(file, node)) for kind, node in given if node]


def step_calls(file: "SuiteFile") -> list[Call]:
    """Each `test.step(title, body)`."""
    modifiers = file.declarations.modifiers
    return [call for call, path in modifiers if path[0] == "step" and len(call.args) > 1]

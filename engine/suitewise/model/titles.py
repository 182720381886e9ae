"""The titles of a file's tests, describes and steps."""

from typing import NamedTuple

from suitewise.model.file import SuiteFile
from suitewise.syntax.nodes import Call, Node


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

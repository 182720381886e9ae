"""Reads the selector strings that a file passes to Playwright."""

import re
from typing import NamedTuple

from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.resolve.api_table import TAKES_SELECTOR
from suitewise.resolve.constants import Expression
from suitewise.rule import Cause
from suitewise.syntax.nodes import Binary, Call, Node, Template, Text

# Stands for a part that is computed.
HOLE = "\ue000"

_METHODS = sorted({entry.partition(".")[2] for entry in TAKES_SELECTOR})
_QUOTED = pattern(r"""(['"])(?:\\.|(?!\1)[^\\])*+\1?""", re.DOTALL)
_ENGINE = pattern(r"\*?([\w:-]+)\s*=")


class Selector(NamedTuple):
    """`steps` has the engine and the body of each part between `>>`, with quoted text emptied."""

    argument: Node
    text: str
    steps: list[tuple[str, str]]
    causes: tuple[Cause, ...]


def selectors(file: SuiteFile) -> list[Selector]:
    return file.shared(_all_selectors)


def _all_selectors(file: SuiteFile) -> list[Selector]:
    found = []
    for api in file.api_calls(*_METHODS):
        argument = api.selector
        if argument is None or api.on("AndroidDevice"):
            continue
        source = argument
        if isinstance(source, Call) and source.name == "format" and source.args:
            source = source.args[0]
        written = (
            Expression(source, file.module)
            if isinstance(source, Text)
            else file.literals(source).sole
        )
        if written and (text := _text(written.node)).strip(HOLE):
            text = re.sub("%[sd]", HOLE, text) if source is not argument else text
            causes = file.cause(written, "The selector is written here.")
            found.append(Selector(argument, text, _steps(text), causes))
    return found


def _steps(text: str) -> list[tuple[str, str]]:
    steps = []
    for step in _QUOTED.sub('""', text).split(">>"):
        step = step.strip()
        if named := _ENGINE.match(step):
            steps.append((named[1], step[named.end() :].strip()))
        elif step.lstrip("(").startswith(("//", "..", ".//")):
            steps.append(("xpath", step))
        else:
            steps.append(("text" if step.startswith('"') else "css", step))
    return steps


def _text(node: Node) -> str:
    if isinstance(node, Text):
        return node.value
    if isinstance(node, Template):
        return HOLE.join(node.parts)
    if isinstance(node, Binary) and node.operator == "+":
        return _text(node.left) + _text(node.right)
    return HOLE

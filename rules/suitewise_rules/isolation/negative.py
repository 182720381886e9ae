"""Recognises tests that expect the application to refuse something."""

import re

from suitewise.model.declarations import Test
from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.syntax.nodes import Node

_REFUSAL = pattern(
    r"invalid|wrong|incorrect|reject|refus|duplicate|already|existing|mismatch|too short|weak"
    r"|unknown|unauthori|expired|\bbad\b|\bfails?\b|cannot|can't|not match",
    re.IGNORECASE,
)


def is_in_negative_test(file: SuiteFile, node: Node) -> bool:
    around = file.declarations.around(node)
    return any(isinstance(each, Test) and _REFUSAL.search(each.title) for each in around)

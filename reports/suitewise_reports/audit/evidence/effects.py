"""The kinds of thing that suite code does."""

from enum import IntEnum, auto
from typing import NamedTuple

from suitewise.model.file import SuiteFile
from suitewise.syntax.nodes import Node
from suitewise_reports.audit.evidence.location import Place, line_in


class Kind(IntEnum):
    # Each assertion is exactly one of these four.
    EXACT = auto()
    PRESENCE = auto()
    ABSENCE = auto()
    BOOLEAN = auto()

    SOFT = auto()
    BLOCK = auto()
    SOFT_BLOCK = auto()
    EXACT_SUM = auto()
    LOOSE_SUM = auto()
    FLAG = auto()
    TOLERANCE = auto()
    FOCUS = auto()
    ARIA = auto()
    ACCESSIBILITY_SCAN = auto()
    BASELINE = auto()
    HOSTED_BASELINE = auto()

    NAVIGATION = auto()
    ACTION = auto()
    KEYBOARD = auto()
    PASSWORD = auto()
    ACCOUNT = auto()
    SESSION = auto()
    API_WRITE = auto()
    MOCK = auto()
    PAYLOAD = auto()
    PROVIDER = auto()
    SCREENSHOT = auto()
    TRACE = auto()
    VIDEO = auto()
    SMALL_SCREEN = auto()
    TOUCH = auto()
    LAUNCH = auto()
    ADDRESS = auto()
    GIVEN_SLEEP = auto()
    FIXTURE = auto()


ASSERTIONS = (Kind.EXACT, Kind.PRESENCE, Kind.ABSENCE, Kind.BOOLEAN)


class Effect(NamedTuple):
    """Something that a call does and that the audit counts. It holds on to no syntax tree.

    `detail` is an account, a provider, an address, a baseline's name, a block's length or the like.
    """

    kind: Kind
    place: Place
    column: int
    detail: str = ""


def effect_at(kind: Kind, file: SuiteFile, node: Node, detail: str = "") -> Effect:
    line, column = file.source.position(node.start)
    return Effect(kind, line_in(file.path, line), column, detail)

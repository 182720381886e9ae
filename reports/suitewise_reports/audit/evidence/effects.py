"""The kinds of thing that suite code does."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple, TypeVar

from suitewise.model.file import SuiteFile
from suitewise.syntax.nodes import Node
from suitewise_reports.audit.evidence.location import Place, line_in


class Kind(IntEnum):
    # Each assertion is exactly one of these five.
    EXACT = auto()
    PRESENCE = auto()
    ABSENCE = auto()
    BOOLEAN = auto()
    # A package's function that the model takes for an assertion.
    UNSEEN_CHECK = auto()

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


ASSERTIONS = (Kind.EXACT, Kind.PRESENCE, Kind.ABSENCE, Kind.BOOLEAN, Kind.UNSEEN_CHECK)


class Effect(NamedTuple):
    """Something that a call does and that the audit counts. It holds on to no syntax tree.

    `detail` is an account, a provider, an address, a baseline's name, a block's length or the like.
    """

    kind: Kind
    place: Place
    column: int
    detail: str = ""

    def __reduce__(self) -> tuple[object, ...]:
        # Each batch from a worker would bring its own copy of what the page objects do.
        return _received, tuple(self)


_Value = TypeVar("_Value", str, tuple[Effect, ...], frozenset[Kind])


@lru_cache(maxsize=4096)
def shared(value: _Value) -> _Value:
    """An equal one from earlier: tests repeat their statements, hooks and fixtures."""
    return value


@lru_cache(maxsize=16_384)
def _received(kind: Kind, place: Place, column: int, detail: str) -> Effect:
    return Effect(kind, place, column, detail)


def effect_at(kind: Kind, file: SuiteFile, node: Node, detail: str = "") -> Effect:
    line, column = file.source.position(node.start)
    return Effect(kind, line_in(file.path, line), column, detail)

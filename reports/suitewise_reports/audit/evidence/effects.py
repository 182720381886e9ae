"""The kinds of thing that suite code does."""

from enum import Enum, auto
from typing import NamedTuple

from suitewise.model.file import SuiteFile
from suitewise.syntax.nodes import Call, Node
from suitewise_reports.audit.evidence.location import Place, place_of


class Kind(Enum):
    # Each assertion is exactly one of these four.
    EXACT = auto()
    PRESENCE = auto()
    ABSENCE = auto()
    BOOLEAN = auto()

    SOFT = auto()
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


ASSERTIONS = (Kind.EXACT, Kind.PRESENCE, Kind.ABSENCE, Kind.BOOLEAN)


class Effect(NamedTuple):
    """Something that a call does and that the audit counts.

    `detail` is an assertion's matcher, an account's name, a provider, or "sign-in".
    """

    kind: Kind
    file: SuiteFile
    call: Call
    detail: str = ""

    @property
    def place(self) -> Place:
        return place_of(self.file, self.call)

    @property
    def whole(self) -> Node:
        """The call, and for an assertion all up to the end of its matcher."""
        assertion = self.file.operation(self.call).assertion
        return assertion.whole if assertion else self.call

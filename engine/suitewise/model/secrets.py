"""Passwords and tokens that are written out in a suite."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise import wordlists
from suitewise.masking import is_a_value, names_a_secret
from suitewise.model.api_calls import TEXT_ENTRY
from suitewise.patterns import pattern
from suitewise.resolve.constants import Expression
from suitewise.resolve.values import UNKNOWN
from suitewise.source import Span
from suitewise.syntax.nodes import Call, Node, Property, Text

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

# Playwright's and WebdriverIO's.
TYPING = (*TEXT_ENTRY, "setValue", "addValue")
_FIELD_BYTES = 400
_ONLY_WORDS = pattern(r"[A-Za-z _-]+")
# A ticker or a pair of them, a plain word, or a contract's address.
_SYMBOL = pattern(r"(?:[A-Z][A-Z\d]{1,9}(?:[/.-]|$)){1,3}\w?|[A-Za-z]{1,15}|0x[\da-fA-F]{40}")
_VARIABLE = pattern(r"(?:process\.env\.|env[.:]|secrets\.)\w+|[A-Z][A-Z\d]*(?:_[A-Z][A-Z\d]*)+")


class Secret(NamedTuple):
    """A password or token, and the `use` at which it is handed to the application.

    Its `literal` may stand elsewhere, even in another file.
    """

    use: Node
    literal: Expression

    @property
    def value(self) -> str:
        return str(self.literal.constant)

    @property
    def is_plainly_wrong(self) -> bool:
        return wordlists.PLAINLY_WRONG.search(self.value) is not None

    @property
    def is_made_up(self) -> bool:
        return is_made_up(self.value)

    @property
    def names_a_variable(self) -> bool:
        """Or is its own name, as the entries of a table of keys are."""
        entry = self.literal.node.parent
        is_own_name = isinstance(entry, Property) and entry.name == self.value
        return is_own_name or _VARIABLE.fullmatch(self.value) is not None


def is_made_up(value: str) -> bool:
    """`my-test-token`, `changeme`, `PASSWORD`; with a digit or a sign it may be in use."""
    if not _ONLY_WORDS.fullmatch(value):
        return False
    rest = wordlists.spelled(value)
    for known in (wordlists.SECRETS, wordlists.MADE_UP):
        rest = re.sub(rf"\b{known.regex}\b|{wordlists.SECRETS.regex}", " ", rest)
    return not rest.strip()


def secrets_used(file: "SuiteFile") -> Iterator[Secret]:
    """Those that go to Playwright or to the suite's own functions under a secret's name."""
    for given in file.inputs:
        if names_a_secret(given.name, given.is_typed):
            found = _secret(file, given.value)
            yield from (each for each in found if not _is_a_symbol(given.name, each.value))


def _is_a_symbol(name: str, value: str) -> bool:
    """A token may be a coin or a colour too, as in `token: 'ETH'`, unless its name says more."""
    others = wordlists.spelled(name).replace("token", "")
    is_sure = wordlists.SECRETS.search(others) or wordlists.GIVING_ACCESS.among_spelled(others)
    return not is_sure and _SYMBOL.fullmatch(value) is not None


def secrets_guessed(file: "SuiteFile") -> Iterator[Secret]:
    """Those that only the names around a call show: another driver's, or one out of sight."""
    by_name = file.script.calls_by_name
    for call in (call for name in TYPING for call in by_name.get(name, ())):
        if call.args and not file.api(call) and names_a_secret(typed_field(file, call), True):
            yield from _secret(file, call.args[-1])
    for call in file.calls:
        if pair := literal_sign_in(file, call):
            yield from _secret(file, pair[1])


def typed_field(file: "SuiteFile", call: Call) -> str:
    """The code of a typing call that names its field: all but the value."""
    end = call.args[-1].start if call.args else call.end
    return file.source.slice(Span(max(call.start, end - _FIELD_BYTES), end))


def literal_sign_in(file: "SuiteFile", call: Call) -> tuple[Text, Text] | None:
    """The name and password of `login('…', '…')`, where the function itself is out of sight."""
    match call.args:
        case [Text() as name, Text() as password] if file.callee(call) is UNKNOWN:
            return (name, password) if wordlists.spelled(call.name) in wordlists.SIGN_IN else None
    return None


def _secret(file: "SuiteFile", use: Node) -> Iterator[Secret]:
    literal = file.literals(use).sole
    if literal and isinstance(literal.node, Text) and is_a_value(literal.node.value):
        yield Secret(use, literal)

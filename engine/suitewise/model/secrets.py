"""Passwords and tokens that are written out in a suite."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise.patterns import pattern
from suitewise.resolve.constants import Expression
from suitewise.source import Span
from suitewise.syntax.nodes import Node, Text
from suitewise.syntax.tokens import words

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_MAY_NAME_A_SECRET = pattern(r"pass|pwd|secret|token|key|authoriz", re.IGNORECASE)
_SECRET_NAME = pattern(
    r"\b(?:pass(?:word|wd|phrase|code)|pwd|secret|token|api key|apikey|authorization)\b"
)
_ABOUT_A_SECRET = pattern(
    r"\b(?:label|selector|locator|button|message|error|text|title|hint|url|path|type|name|id|policy"
    r"|placeholder|field|input|link|icon|file|tab|page|state|action|description|prefix|count)\b"
)
_NO_SECRET_VALUE = pattern(r"^\W*$|^[%<{$].*[%>}]$|^(?:Bearer|Basic)\s*$|\s\S+\s")
_PLAINLY_WRONG = pattern(
    r"wrong|invalid|incorrect|bad|fake|dummy|bogus|mismatch|different|short|weak|expired|mock|nope"
    r"|not.?(?:a|the|my|valid|real)|placeholder|example|x{4}",
    re.IGNORECASE,
)
_DISTINCTIVE_LENGTH = 6


class Secret(NamedTuple):
    """`use` is where it is handed over; `literal` may stand elsewhere, even in another file."""

    use: Node
    literal: Expression
    is_plainly_wrong: bool


def secrets_used(file: "SuiteFile") -> Iterator[Secret]:
    for given in file.inputs:
        if not _names_a_secret(given.name, given.is_typed):
            continue
        literal = file.literals(given.value).sole
        if literal and isinstance(node := literal.node, Text):
            if not _NO_SECRET_VALUE.search(node.value):
                yield Secret(given.value, literal, _PLAINLY_WRONG.search(node.value) is not None)


def secret_spans(file: "SuiteFile") -> list[Span]:
    """Every string of the file that is, or holds, one of its secrets, without its quotes."""
    values = {
        str(secret.literal.constant) for secret in file.secrets_used if not secret.is_plainly_wrong
    }
    for binding in file.module.contents.bindings:
        value = binding.value
        if isinstance(value, Text) and _names_a_secret(binding.name, False):
            if not _NO_SECRET_VALUE.search(value.value) and not value.value.startswith(
                tuple("#.[/")
            ):
                values.add(value.value)
    if not values:
        return []
    spans = []
    for node in file.script.root.walk():
        if isinstance(node, Text) and node.value in values:
            spans.append(Span(node.start + 1, node.end - 1))
    # A longer one can be told apart wherever it stands, in a URL or a comment too.
    for secret in values:
        if len(secret) >= _DISTINCTIVE_LENGTH and not secret.isalpha():
            found = re.finditer(re.escape(secret.encode()), file.source.data)
            spans += [Span(*match.span()) for match in found]
    return spans


def _names_a_secret(name: str, is_typed: bool) -> bool:
    """What is typed into a "password field" is a secret; a `passwordField` itself is none."""
    if not _MAY_NAME_A_SECRET.search(name):
        return False
    spelled = " ".join(words(name))
    found = _SECRET_NAME.search(spelled)
    if found is None or "public" in spelled.split():
        return False
    return is_typed or not _ABOUT_A_SECRET.search(spelled, found.end())

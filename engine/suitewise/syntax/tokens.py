"""Code as tokens that a formatter would leave alone."""

import re
from collections.abc import Iterator

from suitewise.patterns import pattern

_TOKEN = pattern(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)"""
    r"""|(?P<quote>['"`])(?P<text>(?:\\.|(?!(?P=quote))[^\\])*+)(?P=quote)?(?P<key>\s*:)?"""
    r"""|(?P<word>\\.|[\w$]+|[^\s\w(),;])""",
    re.DOTALL,
)
_ESCAPED_QUOTE = pattern(r"""\\(['"`])""")
_WORD = pattern(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def normalised(code: str) -> str:
    """Without comments, layout, quote style, parentheses, commas and semicolons."""
    return " ".join(_tokens(code))


def words(name: str) -> list[str]:
    """`verifyURLPath` is verify, url and path."""
    return [word.lower() for word in _WORD.findall(name)]


def _tokens(code: str) -> Iterator[str]:
    for token in _TOKEN.finditer(code):
        if token["word"]:
            yield token["word"]
        elif token["quote"]:
            text = " ".join(_ESCAPED_QUOTE.sub(r"\1", token["text"]).split())
            yield text if token["key"] and text.isidentifier() else f'"{text}"'
            if token["key"]:
                yield ":"

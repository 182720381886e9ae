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


def normalised(code: str) -> str:
    """Without comments, layout, quote style, parentheses, commas and semicolons."""
    return " ".join(_tokens(code))


def _tokens(code: str) -> Iterator[str]:
    for token in _TOKEN.finditer(code):
        if token["word"]:
            yield token["word"]
        elif token["quote"]:
            text = " ".join(_ESCAPED_QUOTE.sub(r"\1", token["text"]).split())
            yield text if token["key"] and text.isidentifier() else f'"{text}"'
            if token["key"]:
                yield ":"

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
_LAYOUT = pattern(r"[\s;]+|,(?=\s*[)\]}])")
_ESCAPED_QUOTE = pattern(r"""\\(['"`])""")


def normalised(code: str) -> str:
    """Without comments, layout, quote style, parentheses, commas and semicolons."""
    return " ".join(_tokens(code))


def without_layout(code: str) -> str:
    """For telling whether code has changed. Unlike `normalised`, it keeps all that matters."""

    def kept(token: re.Match[str]) -> str:
        if not token["quote"]:
            return token["word"] or ""
        # Spelled in hex, so that the spaces in a string outlive the others.
        text = _ESCAPED_QUOTE.sub(r"\1", token["text"]).encode(errors="replace").hex()
        return f'"{text}"{token["key"] or ""}'

    return _LAYOUT.sub("", _TOKEN.sub(kept, code))


def _tokens(code: str) -> Iterator[str]:
    for token in _TOKEN.finditer(code):
        if token["word"]:
            yield token["word"]
        elif token["quote"]:
            text = " ".join(_ESCAPED_QUOTE.sub(r"\1", token["text"]).split())
            yield text if token["key"] and text.isidentifier() else f'"{text}"'
            if token["key"]:
                yield ":"

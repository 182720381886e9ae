"""Code as tokens that a formatter would leave alone."""

import re
from collections.abc import Iterator

from suitewise.patterns import pattern

REGEX_LITERAL = r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}+\]){1,500}+/\w*"
# `import('…')`, with its specifier as a group.
IMPORT_CALL = rb"""import\s*\(\s*['"]([^'"\n]*)['"]\s*\)"""
_TOKEN = pattern(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)"""
    r"""|(?P<quote>['"]|(?P<tick>`))"""
    r"""(?P<text>(?:\\\r?.|(?!(?P=quote))(?(tick)[^\\]|[^\\\n]))*+)(?P=quote)?(?P<key>\s*:)?"""
    # After an operand a slash divides, or closes a tag. Anywhere else it opens a regex.
    r"""|(?P<word>(?<=[\w$)\]}'"`<])(?<!\breturn)\s*+/(?![/*])|\\.|[\w$]+|[^\s\w(),;/])"""
    rf"""|(?P<regex>{REGEX_LITERAL}|/)""",
    re.DOTALL,
)
_SUBSTITUTION = pattern(r"\$\{([^{}]*)\}")
_LAYOUT = pattern(r"[\s;]+|,(?=\s*[)\]}])")
_ESCAPED_QUOTE = pattern(r"""\\(['"`])""")


def normalised(code: str) -> str:
    """Without comments, layout, quote style, parentheses, commas and semicolons."""
    return " ".join(_tokens(code))


def without_layout(code: str) -> str:
    """For telling whether code has changed. Unlike `normalised`, it keeps all that matters."""

    def kept(token: re.Match[str]) -> str:
        # Spelled in hex, so that the spaces in a string or a regex outlive the others.
        if token["regex"]:
            return token["regex"].encode(errors="replace").hex()
        if not token["quote"]:
            return token["word"] or ""
        text = _ESCAPED_QUOTE.sub(r"\1", token["text"]).encode(errors="replace").hex()
        return f'"{text}"{token["key"] or ""}'

    return _LAYOUT.sub("", _TOKEN.sub(kept, code))


def code_only(code: str) -> str:
    """Without its comments and strings, but with the `${…}` of its templates."""

    def kept(token: re.Match[str]) -> str:
        parts = _SUBSTITUTION.findall(token["text"]) if token["tick"] else []
        return token["word"] or token["regex"] or f" {' '.join(parts)} {token['key'] or ''}"

    return _TOKEN.sub(kept, code)


def first_string(code: str) -> str:
    """What stands between its quotes, with escaped quotes as plain ones."""
    text = next((token["text"] for token in _TOKEN.finditer(code) if token["quote"]), "")
    return _ESCAPED_QUOTE.sub(r"\1", text)


def _tokens(code: str) -> Iterator[str]:
    for token in _TOKEN.finditer(code):
        if word := token["word"] or token["regex"]:
            yield word.lstrip()
        elif token["quote"]:
            text = " ".join(_ESCAPED_QUOTE.sub(r"\1", token["text"]).split())
            yield text if token["key"] and text.isidentifier() else f'"{text}"'
            if token["key"]:
                yield ":"

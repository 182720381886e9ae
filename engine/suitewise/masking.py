"""Keeps passwords and tokens out of everything that is shown."""

import re
from collections.abc import Iterable, Iterator

from suitewise import wordlists
from suitewise.patterns import pattern

_DISTINCTIVE_LENGTH = 6
_NEARBY = 200
_QUOTED = r"""(?:"([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`)"""
_REST_OF_NAME = pattern(r"\w{0,30}")
_VALUE_AFTER = pattern(
    rf"""["']?(?:\s?[:=]\s?|(?: field)?(?: (?:is|as|of|to|with))?:? ){_QUOTED}"""
    r"""|=(?![=>])([^\s"'`&]+)| ((?=\w{0,80}\d)[\w!@#%^*-]{6,})(?!\S)"""
)
_VALUE_BEFORE = pattern(rf"""{_QUOTED} (?:as|in|into|for) (?:the |my |a )?"?$""")
_IN_A_URL = pattern(r"""://[^\s:/@"'`]{1,80}:([^\s/"'`]{1,200})@""")
_PLACEHOLDER = pattern(
    r"\W*|[%<{$].*[%>}]|\$?[A-Z]+(?:_[A-Z]+)+|(?:Bearer|Basic)\s*|.*\s\S+\s.*|valid|correct",
    re.DOTALL,
)
_MAY_HOLD_A_SECRET = pattern(
    r"(?i)\bpass\b|passw|\bpin\b|credential|bearer|auth|log_?in|sign_?in|://[^/\s]*@|AKIA"
    r"|(access|private|signing)[-_]?key|\b(sk|pk|gh[pous]|xox\w)[-_]"
    r"|(?=[\w+/-]{0,200}\d)(?<![\w+/-])[\w+/-]{24}"
)


class Mask:
    """Stars the secrets in a text, character for character, so that columns still agree.

    It hides the `known` values, and any that the text itself shows to be one.
    """

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._known = set(known) - {""}

    def __call__(self, text: str) -> str:
        parts: list[str] = []
        done = 0
        for start, end in sorted((*named_secrets(text), *self._known_in(text))):
            if end > done:
                start = max(start, done)
                parts += text[done:start], re.sub(r"[^\r\n]", "*", text[start:end])
                done = end
        return "".join((*parts, text[done:]))

    def _known_in(self, text: str) -> Iterator[tuple[int, int]]:
        """A short or plain word is a secret only as a whole string, or as a cell of a table."""
        for value in self._known:
            is_distinctive = len(value) >= _DISTINCTIVE_LENGTH and not value.isalpha()
            end = 0
            while (start := text.find(value, end)) >= 0:
                end = start + len(value)
                before, after = text[max(0, start - 2) : start], text[end : end + _NEARBY]
                is_quoted = before[-1:] == after[:1] and after[:1] in ("'", '"', "`")
                is_cell = before == "| " and after.lstrip(" ").startswith("|")
                if is_distinctive or is_quoted or is_cell or text == value:
                    yield start, end


def named_secrets(text: str) -> Iterator[tuple[int, int]]:
    """Where a text gives a secret with its name: `token: 'x'`, `with password "x"`, a URL's."""
    return ((start, end) for start, end in named_values(text) if is_a_value(text[start:end]))


def named_values(text: str) -> Iterator[tuple[int, int]]:
    """The same, with the placeholders that stand for one."""
    found = list(_IN_A_URL.finditer(text)) if "://" in text else []
    for word in wordlists.SECRETS.search_all(text):
        near = max(0, word.start() - _NEARBY)
        rest = _REST_OF_NAME.match(text, word.end())
        assert rest is not None
        is_public = text[near : word.start()].lower().rstrip("_-").endswith("public")
        if not is_public and names_a_secret(word[0] + rest[0]):
            after = _VALUE_AFTER.match(text, rest.end(), rest.end() + 10 * _NEARBY)
            found += filter(None, [after or _VALUE_BEFORE.search(text, near, word.start())])
    return (match.span(match.lastindex or 0) for match in found)


def names_a_secret(name: str, is_typed_into: bool = False) -> bool:
    """What is typed into a "password field" is a secret; a `passwordField` itself is none."""
    found = wordlists.SECRETS.search(name) and wordlists.SECRETS.among(name)
    if not found or "public" in found.string.split():
        return False
    return is_typed_into or not wordlists.ABOUT_A_SECRET.among(found.string[found.end() :])


def is_a_value(text: str) -> bool:
    """False for what stands in a secret's place: `${TOKEN}`, a variable's name, a sentence."""
    return not _PLACEHOLDER.fullmatch(text[:_NEARBY])


def may_hold_a_secret(line: str) -> bool:
    """A wide guess, for code in a language whose values are not followed."""
    return bool(wordlists.SECRETS.search(line) or _MAY_HOLD_A_SECRET.search(line))

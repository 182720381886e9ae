"""Keeps passwords and tokens out of everything that is shown."""

import re
from collections.abc import Iterable, Iterator

from suitewise import wordlists
from suitewise.patterns import pattern

_DISTINCTIVE_LENGTH = 6
_NEARBY = 200
_QUOTED = r"""(?:"([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`)"""
_VALUE_AFTER = pattern(
    rf"""["']?(?:\s?[:=]\s?|(?: field)?(?: (?:is|as|of|to|with))?:? ){_QUOTED}"""
    r"""|=(?![=>])([^\s"'`&]+)| ((?=\w{0,80}\d)[\w!@#%^*-]{6,})(?!\S)"""
)
_VALUE_BEFORE = pattern(rf"""{_QUOTED} (?:as|in|into|for) (?:the |my |a )?"?$""")
_IN_A_URL = pattern(r"""://[^\s:/@"'`]{0,80}:([^\s/"'`]{1,200})@""")
_PLACEHOLDER = pattern(
    r"\W*|[%<{$].*[%>}]|\$?[A-Z]+(?:_[A-Z]+)+|(?:Bearer|Basic)\s*|.*\s\S+\s.*"
    r"|\$\w*[A-Z_]|\$\(.*|\$\{.*",
    re.DOTALL,
)
_MAY_HOLD_A_SECRET = pattern(
    r"(?i)://[^/\s]*@|AKIA|\b(sk|pk|gh[pous]|xox\w)[-_]"
    r"|(?=[\w+/-]{0,200}\d)(?<![\w+/-])[\w+/-]{24}"
)
_LINE_END = pattern(r"[ \t]*(?:[\r\n]|\Z)| +#")
_CUT = pattern(r"…|\.\.\.")
_SHORTEST_PART = 3
# What follows a secret's name in code, a shell or a sentence, beyond a plain `name = "value"`.
_LOOSELY_AFTER = pattern(
    # Aligned, typed or compared; then a fallback, in JavaScript and in a shell.
    rf"""["'\]]{{0,2}}!?[ \t]*(?:: ?string[ \t]*=|[:=]|[!=]==?|\?\?=?|\|\|=?)[ \t]*{_QUOTED}"""
    r"""|:[-=]([^\s}]++)\}"""
    # Typed into the field of that name, also in a comment or in code that did not parse.
    rf"""|[^()\n]{{0,60}}\)\s*\.(?:fill|type|pressSequentially|setValue)\(\s*{_QUOTED}"""
    # A variable as a list of `name` and `value`.
    r"""|["']?\s*,?\s+value: ["']?([^\s"',}]+)"""
)
_WORD_AFTER = pattern(r"""(?: (?:is|was|now|of))*(?::| =)? +([^\s"'`]+)""")
_SETTING = pattern(
    r"""(?m)^[ \t]*(?:- )?(?:(?:ENV|ARG) +([\w.-]+) +|["']?([\w.-]+)["']?:[ \t]+)"""
    r"""(?:[|>][+-]?\s+)?([^\s"'|>&*\[{#][^\r\n]*)"""
)
_SCHEME = pattern(r"""\b(?:Bearer|Basic) +((?=[^\s"'`]{0,80}[\d=])[\w.~+/=-]{6,})""")
_USER_FLAG = pattern(r"""\bcurl\b[^\n]{0,300}? (?:-u|--user)[ =]["']?[^\s:"']+:([^\s"']+)""")
_LOGIN_FLAG = pattern(r"""\b(?:login|sshpass)\b[^\n]{0,200}? -p ?["']?([^\s"']+)""")
_TOKEN_AS_USER = pattern(r"://([\w-]{20,200})@")
_TABLE = pattern(r"(?m)(?:^[ \t]*\|.*\n?)+")
_NOT_A_PASSWORD = pattern(r"[\s/\\\[\]<>(){}]|^[#.@-]|@.*\.|\.[a-z]{2,4}$|^[A-Z][A-Z\d]+-\d+$")
_LETTER, _DIGIT_OR_SIGN = pattern(r"[^\W\d_]"), pattern(r"[\d!@#$%^&*]")
_WORD = pattern(r"""[^\s"'`,;:/=()]+""")
_Places = Iterator[tuple[int, int]]


class Mask:
    """Stars the secrets in a text, character for character, so that columns still agree.

    It hides the `known` values, and any that the text itself shows to be one.
    """

    def __init__(self, known: Iterable[str] = ()) -> None:
        self.known = set(known) - {""}
        # A file's findings repeat their messages and titles.
        self._masked: dict[str, str] = {}

    def __call__(self, text: str) -> str:
        if text not in self._masked:
            self._masked[text] = self._starred(text)
        return self._masked[text]

    def _starred(self, text: str) -> str:
        parts: list[str] = []
        done = 0
        for start, end in sorted((*_secrets_in(text), *self._known_in(text), *self._cut_in(text))):
            if end > done:
                start = max(start, done)
                parts += text[done:start], re.sub(r"[^\r\n]", "*", text[start:end])
                done = end
        return "".join((*parts, text[done:]))

    def _known_in(self, text: str) -> Iterator[tuple[int, int]]:
        """A short or plain word is a secret only as a whole string, a cell or a setting's value."""
        for value in filter(text.__contains__, self.known):
            is_distinctive = _is_distinctive(value)
            end = 0
            while (start := text.find(value, end)) >= 0:
                end = start + len(value)
                before, after = text[max(0, start - 2) : start], text[end : end + _NEARBY]
                is_quoted = before[-1:] == after[:1] and after[:1] in ("'", '"', "`")
                is_cell = before == "| " and after.lstrip(" ").startswith("|")
                is_setting = before.endswith(" ") and _LINE_END.match(text, end)
                if is_distinctive or is_quoted or is_cell or is_setting or text == value:
                    yield start, end

    def _cut_in(self, text: str) -> _Places:
        """The start of a secret, where a message has shortened the code that it quotes."""
        for cut in _CUT.finditer(text) if self.known else ():
            end = cut.start()
            for value in filter(_is_distinctive, self.known):
                start = text.find(value[:_SHORTEST_PART], max(0, end - len(value)), end)
                if start >= 0 and value.startswith(text[start:end]):
                    yield start, end


def values_in_code(text: str) -> Iterator[str]:
    """The secrets that a text names, and that are also worth hiding where it does not."""
    return filter(_is_distinctive, (text[start:end] for start, end in _secrets_in(text)))


def values_in_prose(text: str) -> Iterator[str]:
    """Those of a comment, a title or a reason, which have no quotes: `the password is hunter2`."""
    for _, end in _secret_names(text):
        if found := _WORD_AFTER.match(text, end):
            yield from filter(looks_like_a_password, [found[1].rstrip(".,;)")])


def values_in_settings(text: str) -> Iterator[str]:
    """Those of YAML, a Dockerfile or a Gherkin table, which need no quotes either."""
    pairs = [(found[1] or found[2], found[3]) for found in _SETTING.finditer(text)]
    for table in _TABLE.findall(text):
        rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()]
        if any(map(may_name_a_secret, rows[0])):
            pairs += (pair for row in rows[1:] for pair in zip(rows[0], row, strict=False))
        pairs += ((row[0], row[1]) for row in rows if len(row) == 2)
    for name, rest in pairs:
        value = rest.partition(" #")[0].strip()
        if may_name_a_secret(name) and is_a_value(value) and "${" not in value:
            yield value


def looks_like_a_password(word: str) -> bool:
    """Letters with digits or signs, and no path, selector, address or ticket."""
    is_mixed = _LETTER.search(word) and _DIGIT_OR_SIGN.search(word)
    return len(word) >= _DISTINCTIVE_LENGTH and bool(is_mixed) and not _NOT_A_PASSWORD.search(word)


def words_like_passwords(text: str) -> Iterator[str]:
    return filter(looks_like_a_password, (word.rstrip(".") for word in _WORD.findall(text)))


def may_name_a_secret(name: str, is_typed_into: bool = False) -> bool:
    """Wider than `names_a_secret`: enough to hide a value, too little to report it."""
    last = wordlists.words(name[:_NEARBY])[-1:]
    if any(word in wordlists.SHORT_FOR_PASSWORD for word in last):
        return True
    return names_a_secret(name[: 3 * _NEARBY], is_typed_into)


def mentions_a_secret(text: str) -> bool:
    return bool(_secret_words(text))


def _is_distinctive(value: str) -> bool:
    return len(value) >= _DISTINCTIVE_LENGTH and not value.isalpha()


def _secrets_in(text: str) -> list[tuple[int, int]]:
    """All that a text by itself shows to be secret."""
    found = list(_SCHEME.finditer(text)) if "Bearer" in text or "Basic" in text else []
    found += _USER_FLAG.finditer(text) if "curl" in text else ()
    found += _IN_A_URL.finditer(text) if "://" in text else ()
    found += _TOKEN_AS_USER.finditer(text) if "://" in text else ()
    found += _LOGIN_FLAG.finditer(text) if " -p" in text else ()
    for start, end in _secret_words(text):
        if found and found[-1].start() < start and end < found[-1].end() - _NEARBY:
            # Inside a long value: to read on from each name in it would take quadratic time.
            continue
        loosely = _LOOSELY_AFTER.match(text, end, end + 10 * _NEARBY)
        if may_name_a_secret(text[start:end]) and not _is_public(text, start):
            found += filter(None, [_value_beside(text, start, end) or loosely])
        elif loosely and ")" in text[end : loosely.start(loosely.lastindex or 0)]:
            found.append(loosely)
    spans = (match.span(match.lastindex or 0) for match in found)
    return [(start, end) for start, end in spans if is_a_value(text[start:end])]


def _secret_words(text: str) -> list[tuple[int, int]]:
    """From a secret's word to the end of the name that it is in, `passwordField` too."""
    small = _lowered(text)
    starts = secret_word_starts(small)
    if not starts:
        return []
    secret, short = wordlists.SECRETS.regex, wordlists.SHORT_FOR_PASSWORD.regex
    name = re.compile(rf"({secret})\w{{0,30}}|{short}\b")
    found = []
    end = 0
    for start in starts:
        if start >= end and (word := name.match(small, start)):
            end = word.end()
            is_inside_a_word = text[start].islower() and text[start - 1 : start].isalpha()
            if word[1] or not is_inside_a_word:
                found.append((start, end))
    return found


def _lowered(text: str) -> str:
    """Letter for letter. To search that is several times quicker than to ignore case."""
    return text.replace("\N{LATIN CAPITAL LETTER I WITH DOT ABOVE}", "I").lower()


def secret_word_starts(small: str) -> list[int]:
    """Where a text in small letters has a secret's word, also inside another word."""
    return sorted(
        wordlists.SECRETS.starts_in(small) + wordlists.SHORT_FOR_PASSWORD.starts_in(small)
    )


def _secret_names(text: str) -> _Places:
    for start, end in _secret_words(text):
        if may_name_a_secret(text[start:end]) and not _is_public(text, start):
            yield start, end


def _is_public(text: str, name_start: int) -> bool:
    return text[max(0, name_start - 10) : name_start].lower().rstrip("_-").endswith("public")


def _value_beside(text: str, start: int, end: int) -> re.Match[str] | None:
    after = _VALUE_AFTER.match(text, end, end + 10 * _NEARBY)
    if after or text[start - 1 : start] not in ' "':
        return after
    return _VALUE_BEFORE.search(text, max(0, start - _NEARBY), start)


def named_values(text: str) -> _Places:
    """Where a text gives a secret or its placeholder by name: `token: 'x'`, `with password "x"`."""
    found = list(_IN_A_URL.finditer(text)) if "://" in text else []
    for start, end in _secret_names(text):
        if names_a_secret(text[start:end]):
            found += filter(None, [_value_beside(text, start, end)])
    return (match.span(match.lastindex or 0) for match in found)


def names_a_secret(name: str, is_typed_into: bool = False) -> bool:
    """What is typed into a "password field" is a secret; a `passwordField` itself is none."""
    found = wordlists.SECRETS.search(name) and wordlists.SECRETS.among(name)
    if not found or "public" in found.string.split():
        return False
    return is_typed_into or not wordlists.ABOUT_A_SECRET.among(found.string[found.end() :])


def is_a_value(text: str) -> bool:
    """False for what stands in a secret's place: `${TOKEN}`, a variable's name, a sentence."""
    return text not in wordlists.NO_SECRET and not _PLACEHOLDER.fullmatch(text[:_NEARBY])


def may_hold_a_secret(line: str) -> bool:
    """A wide guess, for code in a language whose values are not followed."""
    return bool(
        wordlists.SECRETS.search(line)
        or wordlists.NEAR_A_SECRET.search(line)
        or _MAY_HOLD_A_SECRET.search(line)
    )

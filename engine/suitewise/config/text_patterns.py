"""The config's patterns for text.

They run on Rust's `regex`, which pydantic-core brings. It never backtracks, so the time that a
match takes grows with the text alone, and no pattern can hang a check.
"""

import re
from collections.abc import Sequence

from pydantic_core import SchemaError, SchemaValidator, core_schema

from suitewise.config.spelling import quoted
from suitewise.patterns import pattern

# A match also takes longer with the size of the pattern, which a counted repeat multiplies.
_LONGEST = 2000
_TOKEN = pattern(r"\\[upPx]\{\w+\}|\\.|\[(?:\\.|[^\]\\])*\]|(\{[\s,]*\d[\d\s,]*\})|.", re.DOTALL)
_AS_IN_JAVASCRIPT = {r"\w": "[[:word:]]", r"\W": "[[:^word:]]", r"\d": "[0-9]", r"\D": "[^0-9]"}
_NO_QUOTES = str.maketrans("", "", "'\"")


class Regex:
    """Is looked for anywhere in a text. Raises ValueError for one that cannot be used."""

    def __init__(self, source: str) -> None:
        self.source = source
        if len(source) > _LONGEST or _size(source) > _LONGEST:
            why = f"with its repeats written out, it is longer than {_LONGEST:,} characters"
            raise ValueError(f"{quoted(source)} is not a valid pattern: {why}")
        literal = re.fullmatch(r"/(.+)/([gimsu]*)", source)
        body = f"(?{literal[2].replace('g', '')}:{literal[1]})" if literal else source
        body = re.sub(r"\\.", lambda escape: _AS_IN_JAVASCRIPT.get(escape[0], escape[0]), body)
        self._validator = _compiled(body, source)

    def matches(self, text: str) -> bool:
        return self._validator.isinstance_python(_encodable(text))


class Wildcards:
    """Whole texts in which `*` stands for anything. Quotes are of no account."""

    def __init__(self, sources: Sequence[str]) -> None:
        self.source = ", ".join(sources)
        parts = (source.translate(_NO_QUOTES).split("*") for source in sources)
        choices = "|".join(".*".join(map(_literal, each)) for each in parts)
        self._validator = _compiled(f"(?s)^(?:{choices})$", self.source)

    def matches(self, text: str) -> bool:
        return self._validator.isinstance_python(_encodable(text.translate(_NO_QUOTES)))


def _size(source: str) -> int:
    """About its length with each `{n,m}` written out."""
    sizes, last = [0], 1
    for token in _TOKEN.finditer(source):
        if token[1]:
            repeated = last * max(1, *map(int, re.findall(r"\d+", token[1])))
            sizes[-1] += repeated - last
            last = repeated
        elif token[0] == "(":
            sizes.append(0)
        else:
            last = max(sizes.pop(), 1) if token[0] == ")" and sizes[1:] else 1
            sizes[-1] += last
    return sum(sizes)


def _compiled(body: str, source: str) -> SchemaValidator:
    try:
        return SchemaValidator(core_schema.str_schema(pattern=body, regex_engine="rust-regex"))
    except SchemaError as error:
        cause = str(error).rpartition("rror: ")[2].strip().rstrip(".")
        problem = f"{quoted(source)} is not a valid pattern: {cause[:1].lower()}{cause[1:]}"
        raise ValueError(problem) from None


def _literal(text: str) -> str:
    return re.sub(r"[\\.+?()|\[\]{}^$]", r"\\\g<0>", text)


def _encodable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()

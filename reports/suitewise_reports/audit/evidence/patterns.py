"""The patterns of step definitions, compiled so that none can run for ever."""

import math
import re
from typing import NamedTuple

import regex
from cucumber_expressions import errors, expression, parameter_type, parameter_type_registry  # type: ignore[import-untyped]

_LONGEST = 2000
# Counted repeats are unrolled when a pattern is compiled, and nested ones multiply.
_MOST_REPEATS = 100_000
_SECONDS = 0.2


class Pattern(NamedTuple):
    """`word` is in every text that matches, which rules most texts out at once."""

    compiled: "regex.Pattern[str]"
    word: str = ""

    def matches(self, text: str) -> bool:
        """Raises `TimeoutError`."""
        return self.compiled.search(text, timeout=_SECONDS) is not None


def from_literal(literal: str) -> Pattern | None:
    """From `/…/flags`. None for one that cannot be used."""
    body, _, flags = literal[1:].rpartition("/")
    return _compiled(body, regex.IGNORECASE if "i" in flags else 0)


def from_expression(text: str) -> Pattern | None:
    """A parameter type of the suite's own matches any text."""
    if len(text) > _LONGEST:
        return None
    registry = parameter_type_registry.ParameterTypeRegistry()
    try:
        for name in set(re.findall(r"\{([^{}]+)\}", text)):
            if registry.lookup_by_type_name(name) is None:
                anything = parameter_type.ParameterType(name, ".*", str, str, False, False)
                registry.define_parameter_type(anything)
        pattern = _compiled(expression.CucumberExpression(text, registry).regexp, 0)
    except (errors.CucumberExpressionError, re.error, RecursionError):
        return None
    fixed = filter(str.isalnum, re.sub(r"\([^()]*\)|\{[^{}]*\}|\\.", "/", text).split())
    return pattern and pattern._replace(word=max(fixed, key=len, default=""))


def _compiled(body: str, flags: int) -> Pattern | None:
    if len(body) > _LONGEST:
        return None
    if math.prod(max(1, int(n)) for n in re.findall(r"\{(\d+)[,}]", body)) > _MOST_REPEATS:
        return None
    try:
        return Pattern(regex.compile(body, flags))
    except (regex.error, RecursionError, OverflowError, ValueError):
        return None

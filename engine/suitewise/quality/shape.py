"""The shape of a `quality` value. Importing this loads pydantic, so wait until there is one."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from suitewise.quality.formula import HIGHEST, LOWEST
from suitewise.quality.json_spans import Flaw, Member, shortened, string_at
from suitewise.source import Span

_Level = Annotated[int, Field(ge=LOWEST, le=HIGHEST)]
# More digits than this are out of range whatever they are, and Python refuses thousands.
_DIGITS_READ = 10


class Quality(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    impact: _Level
    coverage: _Level
    criticality: _Level
    diagnostic: _Level
    score: Annotated[int, Field(ge=0, le=100)]
    note: str


KEYS = tuple(Quality.model_fields)
_WANTED = {"score": "an integer from 0 to 100", "note": "a string"}


class Shape(NamedTuple):
    """What was read of a `quality` value.

    `values` and `spans` hold only the keys that are there once, with a valid value.
    """

    values: dict[str, int | str]
    spans: dict[str, Span]
    flaws: list[Flaw]


def read_shape(data: bytes, members: Sequence[Member], name: Span) -> Shape:
    """Missing keys are reported at `name`."""
    by_key: dict[str, Member] = {}
    repeated: dict[str, Member] = {}
    for member in members:
        if by_key.setdefault(member.key, member) is not member:
            repeated.setdefault(member.key, member)
    flaws = [
        Flaw(member.key_span, f"`{key}` is repeated. Leave one.")
        for key, member in repeated.items()
        if key in KEYS
    ]
    values = {key: _value(data, member.value) for key, member in by_key.items()}
    try:
        Quality.model_validate(values)
        errors = {}
    except ValidationError as error:
        errors = {str(found["loc"][0]): found["type"] for found in error.errors()}
    if missing := [f"`{key}`" for key, kind in errors.items() if kind == "missing"]:
        flaws.append(Flaw(name, f"The quality value lacks {', '.join(missing)}."))
    # A value with thousands of unknown keys must not bury the report.
    unknown = [by_key[key] for key in errors if key not in KEYS]
    flaws += [_unknown(member) for member in unknown[: len(KEYS)]]
    flaws += [_invalid(data, by_key[key]) for key in KEYS if key in errors and key in by_key]
    valid = {
        key: value
        for key, value in values.items()
        if value is not None and key not in errors and key not in repeated
    }
    return Shape(valid, {key: by_key[key].value for key in valid}, flaws)


def _value(data: bytes, span: Span) -> int | str | None:
    """None stands for all that is neither a string nor spelled as an integer."""
    text = data[span.start : span.end]
    if text.startswith(b'"'):
        return string_at(data, span)
    return int(text[:_DIGITS_READ]) if text.removeprefix(b"-").isdigit() else None


def _unknown(member: Member) -> Flaw:
    message = f"`{shortened(member.key)}` is not a quality key. The keys are {', '.join(KEYS)}."
    return Flaw(member.key_span, message)


def _invalid(data: bytes, member: Member) -> Flaw:
    wanted = _WANTED.get(member.key, f"an integer from {LOWEST} to {HIGHEST}")
    found = shortened(data[member.value.start : member.value.end].decode())
    return Flaw(member.value, f"`{member.key}` must be {wanted}, not `{found}`.")

"""Says what pydantic found wrong in the words of someone who writes JSON."""

import json
import re

from pydantic_core import ErrorDetails

from suitewise.config.model import Audit, CategoryOverride, Config, RuleOverride, Section
from suitewise.config.spelling import nearest, quoted, unknown
from suitewise.files.jsonc import Location

_EXPECTED = {
    "model_type": "an object",
    "dict_type": "an object",
    "list_type": "a list",
    "string_type": "a string",
    "string_unicode": "valid text",
    "int_type": "a whole number",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
}
# By the length of the path to one of their keys.
_SECTIONS: dict[int, type[Section]] = {1: Config, 2: Audit, 3: RuleOverride, 4: CategoryOverride}


def error_message(error: ErrorDetails) -> tuple[Location, str]:
    """Where the problem is, and what it is."""
    kind, location, given = error["type"], error["loc"], error["input"]
    context = error.get("ctx", {})
    if kind == "extra_forbidden":
        keys = (field.alias or "" for field in _SECTIONS[len(location)].model_fields.values())
        return location, unknown("key", str(location[-1]), keys)
    if kind == "missing":
        return location[:-1], f"{describe(location[:-1])} needs {quoted(str(location[-1]))}"
    if kind == "value_error":
        if location[-1] == "[key]":
            return location[:-1], str(context["error"])
        return location, f"{describe(location)}: {context['error']}"
    subject = describe(location)
    if kind == "too_short":
        return location, f"{subject} is empty"
    if kind == "literal_error":
        choices = str(context["expected"]).replace("'", '"')
        problem = f"{subject} must be {choices}, not {_shown(given)}"
        if isinstance(given, str):
            meant = nearest(given, re.findall(r"\w+(?=\")", choices))
            problem += f"; did you mean {quoted(meant or '')}?"
        return location, problem
    if kind in _EXPECTED:
        expected = _EXPECTED[kind].format(**context)
        return location, f"{subject} must be {expected}, not {_shown(given)}"
    return location, f"{subject}: {error['msg']}"


def describe(location: Location) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in location)
    return quoted("".join(steps).removeprefix(".")) if location else "the config"


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return quoted(value) if isinstance(value, str) else json.dumps(value)[:20]

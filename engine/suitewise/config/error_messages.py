"""Says what pydantic-core found wrong in the words of someone who writes JSON."""

import json
import re

from pydantic_core import ErrorDetails

from suitewise.config.settings import BadSetting
from suitewise.config.spelling import describe, nearest, quoted
from suitewise.files.jsonc import Location

_EXPECTED = {
    "dict_type": "an object",
    "list_type": "a list",
    "string_type": "a string",
    "string_unicode": "valid text",
    "bool_type": "true or false",
    "float_type": "a number",
    "int_type": "a whole number",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
}


def error_message(error: ErrorDetails, location: Location) -> tuple[Location, str]:
    """Where the problem is, and what it is. `location` is the nearest place that the file has."""
    kind, given, context = error["type"], error["input"], error.get("ctx", {})
    subject = describe(location)
    if kind == "missing":
        return location, f"{subject} needs {quoted(str(error['loc'][-1]))}"
    if kind == "value_error":
        cause = context["error"]
        if isinstance(cause, BadSetting):
            return (*location, cause.key), str(cause)
        return location, str(cause) if error["loc"][-1:] == ("[key]",) else f"{subject}: {cause}"
    if kind == "too_short":
        return location, f"{subject} is empty"
    if kind == "literal_error":
        choices = str(context["expected"]).replace("'", '"')
        problem = f"{subject} must be {choices}, not {_shown(given)}"
        if isinstance(given, str):
            meant = nearest(given, re.findall(r'"([^"]+)"', choices))
            problem += f"; did you mean {quoted(meant or '')}?"
        return location, problem
    if kind in _EXPECTED:
        expected = _EXPECTED[kind].format(**context)
        return location, f"{subject} must be {expected}, not {_shown(given)}"
    return location, f"{subject}: {error['msg']}"


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return quoted(value) if isinstance(value, str) else json.dumps(value)[:20]

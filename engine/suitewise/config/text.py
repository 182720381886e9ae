"""One config file, validated, which can say on what line each of its values stands."""

import json
from typing import Any

from pydantic_core import CoreSchema, SchemaValidator, ValidationError

from suitewise.config.shape import CONFIG
from suitewise.config.spelling import describe
from suitewise.errors import ConfigError, Unreadable
from suitewise.files.base import Files
from suitewise.files.jsonc import Location, locations, parse_jsonc
from suitewise.source import Source


class ConfigText:
    """Raises `ConfigError`. `data` has only the keys that the file sets."""

    def __init__(self, path: str, files: Files) -> None:
        self.path = path
        try:
            self._text = Source(files.read(path)).data.decode()
            given = parse_jsonc(self._text)
        except Unreadable as error:
            raise ConfigError(path, str(error)) from None
        except json.JSONDecodeError as error:
            raise self._failure_at(error.pos, _syntax_problem(error)) from None
        self._offsets: dict[Location, int] = {}
        for location, offset in locations(self._text):
            if location in self._offsets:
                raise self._failure_at(offset, f"{describe(location)} is given twice")
            self._offsets[location] = offset
        self.data: dict[str, Any] = self.validated(given, CONFIG, ())

    def validated(self, value: object, shape: CoreSchema, location: Location) -> Any:
        try:
            return SchemaValidator(shape).validate_python(value, strict=True)
        except ValidationError as error:
            from suitewise.config.error_messages import error_message

            problems = [
                error_message(each, self._written((*location, *each["loc"])))
                for each in error.errors(include_url=False)
            ]
        raise self.failure(*min(problems, key=lambda each: self._offsets.get(each[0], 0)))

    def failure(self, location: Location, problem: str) -> ConfigError:
        return self._failure_at(self._offsets.get(self._written(location), 0), problem)

    def _written(self, location: Location) -> Location:
        """A short form, such as one path for a list of them, lacks the last steps."""
        while location and location not in self._offsets:
            location = location[:-1]
        return location

    def _failure_at(self, offset: int, problem: str) -> ConfigError:
        line = self._text.count("\n", 0, offset) + 1
        return ConfigError(self.path, f"line {line}: {problem}", line)


def _syntax_problem(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "the file is empty; write {} for the defaults"
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON: {cause[0].lower()}{cause[1:]} at column {error.colno}"

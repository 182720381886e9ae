"""Reads the project's own JSON files, such as tsconfig.json and package.json."""

import json
from contextlib import suppress
from typing import Any

from suitewise.files.base import Files
from suitewise.files.jsonc import parse_jsonc


class JsonFiles:
    """Parses each file once. One that is missing or broken reads as empty."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._read: dict[str, dict[str, Any]] = {}

    def read(self, path: str) -> dict[str, Any]:
        if path not in self._read:
            self._read[path] = parse_table(self.files.text(path))
        return self._read[path]


def parse_table(text: str) -> dict[str, Any]:
    """A JSON object, with or without comments; empty if the text is anything else."""
    # Most files are plain JSON, which is read many times as fast.
    for parse in (json.loads, parse_jsonc) if text else ():
        with suppress(ValueError, RecursionError):
            return table(parse(text))
    return {}


def table(value: Any, *keys: str) -> dict[str, Any]:
    """The object that `keys` lead to in `value`; empty if anything else is there."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def strings(value: Any) -> list[str]:
    """A string or a list of them, as a list."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str) and "\0" not in item]

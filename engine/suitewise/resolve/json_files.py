"""The project's own JSON files: tsconfig.json and package.json."""

import json
from typing import Any

from suitewise.config.jsonc import parse_jsonc
from suitewise.errors import Unreadable
from suitewise.files.base import Files
from suitewise.source import Source


class JsonFiles:
    """A file that is missing or broken reads as empty: what it would have resolved is unknown."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._read: dict[str, dict[str, Any]] = {}

    def read(self, path: str) -> dict[str, Any]:
        if path not in self._read:
            self._read[path] = table(self._parse(path)) if self.files.is_file(path) else {}
        return self._read[path]

    def _parse(self, path: str) -> Any:
        try:
            text = Source(self.files.read(path)).text
            try:
                return json.loads(text)
            except ValueError:
                return parse_jsonc(text)
        except (Unreadable, ValueError, RecursionError):
            return None


def table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def strings(value: Any) -> list[str]:
    """A string or a list of them, as a list."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str) and "\0" not in item]


def substitute(patterns: dict[str, Any], name: str) -> tuple[Any, str] | None:
    """The entry for `name` and what its `*` stands for. The longest prefix wins."""
    if name in patterns:
        return patterns[name], ""
    for pattern in sorted(patterns, key=lambda key: -key.find("*")):
        prefix, star, suffix = pattern.partition("*")
        rest = name[len(prefix) :]
        if star and name.startswith(prefix) and rest.endswith(suffix):
            return patterns[pattern], rest.removesuffix(suffix)
    return None

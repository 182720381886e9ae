"""The package.json files that a pipeline's commands lead to."""

import json
import os
from collections.abc import Iterator
from typing import Any

from suitewise.config.jsonc import parse_jsonc
from suitewise.errors import Unreadable
from suitewise.files.base import Files
from suitewise.source import Source

# pnpm lists its members in another file. A wrong place does no harm, since the name must match.
_USUAL_MEMBERS = ("packages/*", "apps/*", "*")


class Packages:
    def __init__(self, files: Files | None) -> None:
        self._files = files
        self._read: dict[str, dict[str, Any]] = {}

    def script(self, folder: str, name: str) -> str:
        scripts = self._package(folder).get("scripts")
        script = scripts.get(name) if isinstance(scripts, dict) else None
        return script if isinstance(script, str) else ""

    def member(self, top: str, name: str) -> str | None:
        """The folder of the workspace member with this path or name."""
        by_path = os.path.normpath(os.path.join(top, name))
        if self._package(by_path):
            return by_path
        named = (one for one in self._members(top) if self._package(one).get("name") == name)
        return next(named, None)

    def _members(self, top: str) -> Iterator[str]:
        listed = self._package(top).get("workspaces")
        listed = listed.get("packages") if isinstance(listed, dict) else listed
        for pattern in map(str, listed if isinstance(listed, list) else _USUAL_MEMBERS):
            folder = os.path.normpath(os.path.join(top, pattern.rstrip("*")))
            if self._files and pattern.endswith("*"):
                yield from (os.path.join(folder, name) for name in self._files.names(folder))
            else:
                yield folder

    def _package(self, folder: str) -> dict[str, Any]:
        if folder not in self._read:
            path = os.path.join(folder, "package.json")
            try:
                package = parse_jsonc(Source(self._files.read(path)).text) if self._files else None
            except (Unreadable, json.JSONDecodeError):
                package = None
            self._read[folder] = package if isinstance(package, dict) else {}
        return self._read[folder]

"""Reads package.json files, and finds the members of an npm, Yarn or pnpm workspace."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from suitewise.files.base import Files, ancestors
from suitewise.files.globs import matching_folders
from suitewise.files.json_files import JsonFiles, strings, table

Manifest = dict[str, Any]
DEPENDENCY_KEYS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


class Manifests:
    """The package.json of each folder. One that is missing or broken reads as empty."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._json = JsonFiles(files)
        self._members: dict[tuple[str, ...], dict[str, str]] = {}

    def read(self, folder: str) -> Manifest:
        return self._json.read(os.path.join(folder, "package.json"))

    def above(self, folder: str) -> Iterator[tuple[str, Manifest]]:
        """Each one at or above `folder`, nearest first, with its folder."""
        return ((one, manifest) for one in ancestors(folder) if (manifest := self.read(one)))

    def members(self, top: str, default: Sequence[str] = ()) -> dict[str, str]:
        """The folders of the workspace at `top`, by name. `default` serves if it lists none."""
        key = top, *default
        if key not in self._members:
            listed = self.read(top).get("workspaces")
            patterns = strings(table(listed).get("packages", listed)) + self._pnpm_patterns(top)
            self._members[key] = {
                name: folder
                for pattern in patterns or default
                if not pattern.startswith("!")
                for folder in matching_folders(self.files, top, pattern)
                for name in strings(self.read(folder).get("name"))
            }
        return self._members[key]

    def _pnpm_patterns(self, top: str) -> list[str]:
        text = self.files.text(os.path.join(top, "pnpm-workspace.yaml"))
        # Many hold only settings, and the import would slow the hook.
        if "packages" not in text:
            return []
        import yaml

        try:
            return strings(table(yaml.load(text, yaml.BaseLoader)).get("packages"))
        except (yaml.YAMLError, ValueError, RecursionError):
            return []


def dependencies(manifest: Manifest, keys: Sequence[str] = DEPENDENCY_KEYS) -> dict[str, Any]:
    """The version that is asked of each package, by name."""
    return {name: version for key in keys for name, version in table(manifest, key).items()}


def scripts(manifest: Manifest) -> dict[str, str]:
    """The command of each script, by name."""
    listed = table(manifest, "scripts").items()
    return {name: command for name, command in listed if isinstance(command, str)}

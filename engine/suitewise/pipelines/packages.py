"""Finds the package.json scripts that a pipeline's commands lead to."""

import os

from suitewise.files.base import Files
from suitewise.files.manifests import Manifests, scripts

# With no list, pnpm takes any package below. A wrong place does no harm: the name must match.
_USUAL_MEMBERS = ("*", "apps/*", "packages/*")


class Packages:
    """Scripts and workspace members as a command names them."""

    def __init__(self, files: Files) -> None:
        self._manifests = Manifests(files)

    def script(self, folder: str, name: str) -> str:
        return scripts(self._manifests.read(folder)).get(name, "")

    def member(self, top: str, name: str) -> str | None:
        """The folder of the workspace member with this path or name."""
        by_path = os.path.normpath(os.path.join(top, name))
        if self._manifests.read(by_path):
            return by_path
        return self._manifests.members(top, _USUAL_MEMBERS).get(name)

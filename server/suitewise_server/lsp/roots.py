"""Which folder a file is checked from."""

import os
from collections.abc import Collection

from suitewise.files.base import ancestors, is_within


def root_of(path: str, folders: Collection[str]) -> str:
    """The innermost workspace folder; for a single file, its repository, package or folder."""
    inside = [folder for folder in folders if is_within(path, folder)]
    if inside:
        return max(inside, key=len)
    above = list(ancestors(os.path.dirname(path)))
    for marker in (".git", "package.json"):
        for folder in above:
            if os.path.exists(os.path.join(folder, marker)):
                return folder
    return above[0]

"""Which folder a file is checked from."""

import os
from collections.abc import Collection

from suitewise.files.base import is_within
from suitewise.files.disk import Disk
from suitewise.files.roots import package_roots, repository_root


def root_of(path: str, folders: Collection[str]) -> str:
    """The innermost workspace folder; for a single file, its repository, package or folder."""
    inside = [folder for folder in folders if is_within(path, folder)]
    if inside:
        return max(inside, key=len)
    files, folder = Disk(), os.path.dirname(path)
    return repository_root(files, folder) or [*package_roots(files, folder), folder][0]

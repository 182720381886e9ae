"""Paths where there are drives, whose letters come in either case and have no folder in common."""

import os
from collections.abc import Sequence


def absolute(path: str | os.PathLike[str]) -> str:
    """With the drive's letter as the disk and git spell it: VS Code says `c:`, they say `C:`."""
    path = os.path.abspath(path)
    return path[0].upper() + path[1:] if path[1:2] == ":" else path


def relative(path: str, folder: str) -> str:
    """`path` from `folder`. One on another drive stays absolute."""
    try:
        return os.path.relpath(path, folder)
    except ValueError:
        return path


def common_folder(paths: Sequence[str]) -> str:
    """What the paths share; of those on several drives, what the ones on the first drive do."""
    drives = [os.path.splitdrive(path)[0].lower() for path in paths]
    return os.path.commonpath(
        [path for path, drive in zip(paths, drives, strict=True) if drive == drives[0]]
    )

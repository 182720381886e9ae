"""Reads the lists of files that Sokrates writes and that a user gives."""

import os
import re
from collections import defaultdict

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.disk import Disk
from suitewise.source import Source
from suitewise_reports.output.plain import relative_path
from suitewise_reports.scan.path_roles import joined

_COMPONENT_LIST = re.compile(r"aspect_component_([^_]+)_(.+)\.txt")
_LARGEST_LIST = 64 * 1024 * 1024


def read_file_list(path: str, root: str) -> list[str]:
    """One path a line. A header, `#` comments and the columns after a tab are ignored."""
    try:
        lines = Source(Disk().read(path, _LARGEST_LIST)).data.decode().split("\n")
    except Unreadable as error:
        raise SuitewiseError(f"{path}: {error}") from None
    names = [line.partition("\t")[0].strip().replace("\\", "/") for line in lines]
    if names[0].lower() == "path":
        del names[0]
    return [
        relative_path(name, root) if os.path.isabs(name) else joined(name)
        for name in dict.fromkeys(names)
        if name and not name.startswith("#")
    ]


def read_component_lists(folder: str, root: str) -> dict[str, list[str]]:
    """The primary decomposition, or else the first."""
    if not os.path.isdir(folder):
        raise SuitewiseError(f"{folder}: no such folder")
    lists: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for holder in (os.path.join(folder, "text"), folder):
        for name in Disk().names(holder):
            if found := _COMPONENT_LIST.fullmatch(name):
                lists[found[1]].setdefault(found[2], os.path.join(holder, name))
    if not lists:
        raise SuitewiseError(
            f"{folder}: no text/aspect_component_*.txt; give the folder of Sokrates' unzipped data"
        )
    chosen = lists.get("primary") or lists[min(lists)]
    return {name: read_file_list(path, root) for name, path in chosen.items()}

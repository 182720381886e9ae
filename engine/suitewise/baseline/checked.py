"""Remembers reports, since a comparison comes back to the same files."""

import os
from collections.abc import Iterable

from suitewise.errors import Unreadable
from suitewise.files.base import Files
from suitewise.findings import FileReport
from suitewise.parallel import check_files
from suitewise.source import Source
from suitewise.workspace import Workspace


class Checked:
    """A workspace that checks each file at most once, by default on all cores."""

    def __init__(self, workspace: Workspace, jobs: int | None = None) -> None:
        self.workspace = workspace
        self.jobs = jobs or os.cpu_count() or 1
        self.known: dict[str, FileReport] = {}

    def reports(self, paths: Iterable[str]) -> list[FileReport]:
        wanted = sorted(set(paths))
        missing = [path for path in wanted if path not in self.known]
        reports = check_files(self.workspace, missing, self.jobs)
        self.known.update(zip(missing, reports, strict=True))
        return [self.known[path] for path in wanted]


def text_of(files: Files, path: str) -> str:
    """Empty for a file that cannot be read. Each line ends in LF or CRLF."""
    try:
        return Source(files.read(path)).data.decode(errors="replace")
    except Unreadable:
        return ""

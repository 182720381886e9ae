"""Checks many files, on several cores where that pays."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from suitewise.findings import FileReport

if TYPE_CHECKING:
    from suitewise.workspace import Workspace

Progress = Callable[[int, int], None]


def check_files(
    workspace: "Workspace", paths: Sequence[str], jobs: int, progress: Progress | None
) -> list[FileReport]:
    """One report for each path, in the same order."""
    reports = []
    for path in paths:
        reports.append(workspace.check_file(path))
        if progress:
            progress(len(reports), len(paths))
    return reports

"""Checks many files, on several cores where that pays."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from suitewise.findings import FileReport

if TYPE_CHECKING:
    from suitewise.workspace import Workspace

# Each worker reads the shared fixtures and page objects anew, so few files are not worth one.
_FILES_PER_WORKER = 12


def check_files(
    workspace: "Workspace",
    paths: Sequence[str],
    jobs: int,
    progress: Callable[[int, int], None] | None = None,
) -> list[FileReport]:
    """One report for each path, in the same order, on any number of cores."""
    reports: dict[int, FileReport] = {}

    def deliver(index: int, report: FileReport) -> None:
        reports[index] = report
        if progress:
            progress(len(reports), len(paths))

    workers = min(jobs, len(paths) // _FILES_PER_WORKER)
    if workers > 1 and _can_fork():
        from suitewise.workers import run_workers

        run_workers(workspace.check_file, paths, workers, deliver)
    # All of them for a small input; otherwise those for which no process could be started.
    for index, path in enumerate(paths):
        if index not in reports:
            deliver(index, workspace.check_file(path))
    return [reports[index] for index in range(len(paths))]


def _can_fork() -> bool:
    """A lock that another thread holds would stay locked in the child for ever."""
    threading = sys.modules.get("threading")
    return hasattr(os, "fork") and (threading is None or threading.active_count() == 1)

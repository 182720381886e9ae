"""Reads many files with the engine's workers, where the answer is not a check's report."""

import os
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import TypeVar, cast

from suitewise.findings import FileReport, Skipped
from suitewise.parallel import check_files
from suitewise.workspace import Workspace

T = TypeVar("T")
Progress = Callable[[int, int], None]


def read_files(
    read: Callable[[str], T],
    paths: Sequence[str],
    jobs: int | None,
    progress: Progress | None = None,
) -> list[T | Skipped]:
    """One answer for each path, in order. `read` may run in a forked process, so it returns all
    that it learns, in a form that can be pickled. A file whose worker died is `Skipped`.
    With no `jobs`, all cores are used.
    """
    # The workers call nothing else of a workspace, and pass its answers on unread.
    answers: Sequence[object] = check_files(
        cast(Workspace, SimpleNamespace(check_file=read)),
        paths,
        jobs or os.cpu_count() or 1,
        progress,
    )
    return [each.skipped[0] if isinstance(each, FileReport) else cast(T, each) for each in answers]

"""Checks many files, on several cores where that pays."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from suitewise.findings import FileReport, Skipped

Progress = Callable[[int, int], None]
_Answer = TypeVar("_Answer")

# Each worker reads the shared fixtures and page objects anew, so few files are not worth one.
_FILES_PER_WORKER = 12
_WORTH_COLLECTING = 5_000


def check_files(
    check: Callable[[str], FileReport],
    paths: Sequence[str],
    jobs: int | None,
    progress: Progress | None = None,
) -> list[FileReport]:
    """One report for each path, in the same order, on any number of cores."""
    answers = read_files(check, paths, jobs, progress)
    return [
        FileReport(each.path, skipped=(each,)) if isinstance(each, Skipped) else each
        for each in answers
    ]


def read_files(
    read: Callable[[str], _Answer],
    paths: Sequence[str],
    jobs: int | None,
    progress: Progress | None = None,
) -> list[_Answer | Skipped]:
    """One answer for each path, in order; with no `jobs`, on all cores.

    `read` may run in a forked process, so it returns all that it learns, in a form that can be
    pickled. A file whose worker died is `Skipped`.
    """
    answers: dict[int, _Answer | Skipped] = {}

    def deliver(index: int, answer: _Answer | Skipped) -> None:
        answers[index] = answer
        if progress:
            progress(len(answers), len(paths))

    def read_at(index: int) -> _Answer:
        # The last file's model is garbage now, and quickest to free while the processor has it.
        if index and gc.isenabled() and gc.get_count()[0] > _WORTH_COLLECTING:
            gc.collect(0)
        return read(paths[index])

    def unanswered() -> list[int]:
        return [index for index in range(len(paths)) if index not in answers]

    workers = min(jobs or _cores(), len(paths) // _FILES_PER_WORKER)
    if workers > 1 and _can_fork():
        from suitewise.workers import run_pool

        # The system may refuse a process, a thread or a semaphore.
        with suppress(OSError, RuntimeError):
            while unanswered():
                # A death breaks the whole pool. A lone worker then finds the file that causes it.
                for count in (workers, 1):
                    if left := unanswered():
                        run_pool(read_at, left, count, deliver)
                for index in unanswered()[:1]:
                    deliver(index, Skipped(paths[index], "the process that was checking it died"))
    # All of them for a small input; otherwise those for which no process could be started.
    for index in unanswered():
        deliver(index, read_at(index))
    return [answers[index] for index in range(len(paths))]


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _can_fork() -> bool:
    """A lock that another thread holds would stay locked in the child for ever."""
    threading = sys.modules.get("threading")
    return hasattr(os, "fork") and (threading is None or threading.active_count() == 1)

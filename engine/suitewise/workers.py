"""Reads files in a pool of forked processes, which inherit what has been loaded so far."""

import gc
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, as_completed
from contextlib import suppress
from multiprocessing import active_children, get_context, parent_process
from threading import Thread
from typing import Any

# In a repository nearly all the work lies in one folder, which must not fit in one batch.
_LARGEST_BATCH = 32
# Ends a worker, but only while it reads: the pool would wait for ever on half an answer.
_STOP = signal.SIGUSR1
_read: Callable[[int], object]


def run_pool(
    read: Callable[[int], object],
    indexes: Sequence[int],
    count: int,
    deliver: Callable[[int, Any], None],
) -> None:
    """Delivers answers until all are in or a worker dies. Raises OSError if one cannot start.

    A lone worker gets one file at a time, so after its death the first one unanswered is the cause.
    """
    others = set(active_children())
    futures: list[Future[dict[int, object]]] = []
    with ProcessPoolExecutor(count, get_context("fork"), _start, (read,)) as pool:
        # The workers inherit the mask: Ctrl-C is the parent's to handle.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, _STOP})
        try:
            with suppress(BrokenExecutor):
                for batch in _batches(indexes, count):
                    futures.append(pool.submit(_read_batch, batch))
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            for future in as_completed(futures):
                with suppress(BrokenExecutor):
                    for index, answer in future.result().items():
                        deliver(index, answer)
        finally:
            for worker in set(active_children()) - others:
                if not futures:  # The pool did not get as far as managing them.
                    worker.kill()
                elif worker.pid:
                    with suppress(ProcessLookupError):
                        os.kill(worker.pid, _STOP)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _batches(indexes: Sequence[int], count: int) -> Iterator[Sequence[int]]:
    """Long runs first, since neighbours share page objects; short ones last, to finish together."""
    while indexes:
        size = min(_LARGEST_BATCH, len(indexes) // (count * 2) + 1) if count > 1 else 1
        yield indexes[:size]
        indexes = indexes[size:]


def _start(read: Callable[[int], object]) -> None:
    global _read
    _read = read
    # The collector would otherwise write to, and so copy, every inherited page.
    gc.freeze()
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The pool's workers would outlive a parent that is killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _read_batch(batch: Sequence[int]) -> dict[int, object]:
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {_STOP})
    try:
        return {index: _read(index) for index in batch}
    finally:
        signal.pthread_sigmask(signal.SIG_BLOCK, {_STOP})

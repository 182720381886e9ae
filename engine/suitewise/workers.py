"""Forked processes that check files.

Each works through its own stretch of the sorted paths, since neighbours share page objects, and
then takes over half of the longest stretch that is left.
"""

import gc
import mmap
import os
import pickle
import selectors
import signal
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from suitewise.errors import SuitewiseError
from suitewise.findings import Skipped

Check = Callable[[str], object]

_LARGEST_BATCH = 32
_INDEX_BYTES = 8


class _Worker:
    def __init__(self, check: Check, paths: Sequence[str], others: Iterable["_Worker"]) -> None:
        self.stretch: deque[int] = deque()
        self.batch: list[int] = []
        # Shared memory, which still says after a crash which file was being checked.
        self._current = mmap.mmap(-1, _INDEX_BYTES)
        orders, order_end = os.pipe()
        result_end, results = os.pipe()
        self._orders = open(order_end, "wb")  # noqa: SIM115
        self.results = open(result_end, "rb")  # noqa: SIM115
        try:
            self.pid = os.fork()
            if not self.pid:
                self._serve(check, paths, (self, *others), orders, results)
        except OSError:
            self._close()
            raise
        finally:
            os.close(orders)
            os.close(results)

    def order(self, batch: list[int]) -> None:
        self.batch = batch
        self._current[:] = batch[0].to_bytes(_INDEX_BYTES)
        # The death of a worker shows at the other pipe.
        with suppress(BrokenPipeError):
            pickle.dump(batch, self._orders)
            self._orders.flush()

    @property
    def current(self) -> int:
        return int.from_bytes(self._current[:])

    def stop(self) -> str:
        """Returns how the process ended."""
        code = 0
        with suppress(ProcessLookupError, ChildProcessError):
            os.kill(self.pid, signal.SIGKILL)
            code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        self._close()
        return (signal.strsignal(-code) or "").lower() if code < 0 else f"exit status {code}"

    def _close(self) -> None:
        self.results.close()
        with suppress(BrokenPipeError):
            self._orders.close()

    def _serve(
        self,
        check: Check,
        paths: Sequence[str],
        all: Iterable["_Worker"],
        orders: int,
        results: int,
    ) -> NoReturn:
        """Runs in the child, until its parent closes the pipe or dies."""
        try:
            for worker in all:
                os.close(worker._orders.fileno())
                os.close(worker.results.fileno())
            parent = os.getppid()
            with open(orders, "rb") as incoming, open(results, "wb") as outgoing:
                while True:
                    answer: list[object] = []
                    for index in pickle.load(incoming):
                        if os.getppid() != parent:
                            os._exit(1)
                        self._current[:] = index.to_bytes(_INDEX_BYTES)
                        try:
                            answer.append(check(paths[index]))
                        except SuitewiseError as error:
                            answer.append(error)
                    pickle.dump(answer, outgoing, pickle.HIGHEST_PROTOCOL)
                    outgoing.flush()
        finally:
            # Not through Python's exit, which would run the parent's handlers and flush its output.
            os._exit(1)


def run_workers(
    check: Check, paths: Sequence[str], count: int, deliver: Callable[[int, Any], None]
) -> None:
    """Delivers an answer for each index, unless the system refuses more processes."""
    workers: list[_Worker] = []
    selector = selectors.DefaultSelector()

    def start(stretch: Iterable[int]) -> None:
        # The child keeps SIGINT blocked: Ctrl-C is the parent's to handle, and it stops them all.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            worker = _Worker(check, paths, workers)
            workers.append(worker)
        except OSError:
            return
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        worker.stretch.extend(stretch)
        selector.register(worker.results, selectors.EVENT_READ, worker)
        assign(worker)

    def assign(worker: _Worker) -> None:
        stretch = worker.stretch
        if not stretch:
            longest = max((other.stretch for other in workers), key=len)
            stretch.extendleft([longest.pop() for _ in range((len(longest) + 1) // 2)])
        if stretch:
            size = max(1, min(_LARGEST_BATCH, len(stretch) // 8))
            worker.order([stretch.popleft() for _ in range(size)])
        else:
            retire(worker)

    def retire(worker: _Worker) -> str:
        selector.unregister(worker.results)
        workers.remove(worker)
        return worker.stop()

    def collect(worker: _Worker) -> None:
        batch = worker.batch
        try:
            answer = pickle.load(worker.results)
        except (EOFError, pickle.UnpicklingError):
            lost = worker.current
            reason = f"the process that was checking it died ({retire(worker)})"
            deliver(lost, Skipped(paths[lost], reason))
            start(index for index in (*batch, *worker.stretch) if index != lost)
            return
        assign(worker)
        for index, report in zip(batch, answer, strict=True):
            if isinstance(report, SuitewiseError):
                raise report
            deliver(index, report)

    # The collector would otherwise write to, and so copy, every page that the children inherit.
    gc.freeze()
    try:
        for number in range(count):
            start(range(len(paths) * number // count, len(paths) * (number + 1) // count))
        while workers:
            for key, _ in selector.select():
                collect(key.data)
    finally:
        for worker in workers:
            worker.stop()
        selector.close()
        gc.unfreeze()

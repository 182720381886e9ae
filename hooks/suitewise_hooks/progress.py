"""Shows on stderr how far a long run has come. A short run shows nothing."""

import sys
from collections.abc import Callable
from time import monotonic

from suitewise_hooks.streams import is_terminal
from suitewise_reports.output.plain import counted

# Seconds until the first report, and between the later ones.
_ON_A_TERMINAL = (0.5, 0.1)
_IN_A_LOG = (10.0, 10.0)
_BAR_CELLS = 24
_ERASE_LINE = "\r\x1b[K"


class Progress:
    """A context manager that gives the callback for `Workspace.check`."""

    def __init__(
        self, activity: str, clock: Callable[[], float] = monotonic, unit: str = "file"
    ) -> None:
        self._unit = unit
        self._activity = activity
        self._clock = clock
        self._redraws = is_terminal(sys.stderr)
        delay, self._interval = _ON_A_TERMINAL if self._redraws else _IN_A_LOG
        self._due = clock() + delay
        self._drawn = False

    def __enter__(self) -> Callable[[int, int], None]:
        return self._update

    def __exit__(self, *_: object) -> None:
        if self._drawn:
            print(_ERASE_LINE, end="", file=sys.stderr, flush=True)

    def _update(self, done: int, total: int) -> None:
        now = self._clock()
        if now < self._due or done >= total:
            return
        self._due = now + self._interval
        count = f"{done:,} of {counted(total, self._unit)}"
        if self._redraws:
            self._drawn = True
            bar = "=" * (done * _BAR_CELLS // total)
            line = f"{_ERASE_LINE}{self._activity} [{bar:<{_BAR_CELLS}}] {count}"
        else:
            line = f"{self._activity}: {count}\n"
        print(line, end="", file=sys.stderr, flush=True)

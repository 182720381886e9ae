"""Standard output and error that survive any encoding, a closed pipe and a full disk."""

import io
import os
import sys
from typing import Any, TextIO

from suitewise.errors import SuitewiseError


class _Outlet(io.FileIO):
    """Drops what nobody reads any more, so that `check | head` keeps its exit code."""

    def write(self, data: Any, /) -> int:
        try:
            while (written := super().write(data)) is None:
                # Node leaves the pipes that it shares with a hook non-blocking.
                import select

                select.select([], [self], [])
        except BrokenPipeError:
            return len(data)
        except OSError as error:
            raise SuitewiseError(f"cannot write the output: {error.strerror}") from None
        return written


def prepare_streams(outlive_reader: bool) -> None:
    """A server must notice that its client has gone, so it does not outlive its reader."""
    sys.stdout = _prepared(sys.stdout, outlive_reader)
    sys.stderr = _prepared(sys.stderr, outlive_reader=True)


def pipe_exact_text() -> None:
    """For output that must hold a file's own bytes, even in a locale that asks for ASCII."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")


def wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR", "0") not in ("", "0"):
        return True
    return is_terminal(stream)


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _prepared(stream: TextIO | None, outlive_reader: bool) -> TextIO:
    if stream is None:
        return open(os.devnull, "w", encoding="utf-8", errors="backslashreplace")
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty() or not outlive_reader:
        stream.reconfigure(errors="backslashreplace")
        return stream
    outlet = io.BufferedWriter(_Outlet(stream.fileno(), "w", closefd=False))
    # Windows would give a pipe its ANSI code page and CRLF, which git and CI runners misread.
    encoding = "ascii" if stream.encoding == "ascii" else "utf-8"
    return io.TextIOWrapper(
        outlet, encoding, "backslashreplace", newline="\n", line_buffering=stream.line_buffering
    )

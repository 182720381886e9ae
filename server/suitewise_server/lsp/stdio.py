"""The main loop. One thread answers the client and, when nothing is waiting, checks files.

No edit waits for a timer. Whatever is queued is applied first, so a burst of keystrokes is checked
once, and a result that an edit overtook is dropped before it is published.
"""

import logging
import sys
import threading
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from queue import Empty, SimpleQueue
from types import SimpleNamespace
from typing import Any, BinaryIO

from pygls import io_

from suitewise_server.lsp.collector import GarbageCollector
from suitewise_server.lsp.server import Server


def serve() -> int:
    """Serves one client on standard input and output. Returns the exit code."""
    # pygls logs a traceback for each refused request; `Server` logs the real faults.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server = Server()
    server.protocol.set_writer(io_.StdoutWriter(sys.stdout.buffer))
    inbox: SimpleQueue[object] = SimpleQueue()
    # A stream of its own: Python aborts at exit if a thread is blocked on `sys.stdin`.
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    threading.Thread(target=_read_ahead, args=(stream, inbox), daemon=True).start()
    collector = GarbageCollector()
    with redirect_stdout(sys.stderr), suppress(EOFError, BrokenPipeError):
        while not server.has_exited:
            wait = server.idle_seconds()
            if wait != 0:
                collector.collect_if_due()
            for message in _waiting(inbox, wait):
                server.receive(message)
                if server.has_exited:
                    break
            else:
                server.step()
    return 0 if server.is_shut_down or not server.has_exited else 1


def _read_ahead(stream: BinaryIO, inbox: SimpleQueue[object]) -> None:
    """Runs pygls's reader, which queues each message as plain JSON instead of handling it."""
    # An editor may send the bytes of a Latin-1 buffer as they are.
    reader = SimpleNamespace(
        readline=stream.readline,
        read=lambda length: stream.read(length).decode(errors="replace").encode(),
    )
    queuing: Any = SimpleNamespace(structure_message=dict, handle_message=inbox.put)
    try:
        io_.run(threading.Event(), reader, queuing, error_handler=lambda error, _: inbox.put(error))
    finally:
        inbox.put(EOFError)


def _waiting(inbox: SimpleQueue[object], wait: float | None) -> Iterator[object]:
    """Every queued message, after up to `wait` seconds for a first one. Raises `EOFError`."""
    with suppress(Empty):
        message = inbox.get(timeout=wait)
        while message is not EOFError:
            yield message
            message = inbox.get_nowait()
        raise EOFError

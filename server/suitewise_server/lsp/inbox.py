"""The client's messages, read ahead on a thread, so that the server can see what is waiting."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import BinaryIO


class Inbox:
    def __init__(self, stream: BinaryIO) -> None:
        self._bodies: SimpleQueue[bytes | None] = SimpleQueue()
        threading.Thread(target=self._read, args=(stream,), daemon=True).start()

    @property
    def is_empty(self) -> bool:
        return self._bodies.empty()

    def drain(self, wait: float | None) -> Iterator[bytes]:
        """Every waiting message, after up to `wait` seconds for a first one. Raises `EOFError`."""
        with suppress(Empty):
            body = self._bodies.get(timeout=wait)
            while body is not None:
                yield body
                body = self._bodies.get_nowait()
            raise EOFError

    def _read(self, stream: BinaryIO) -> None:
        try:
            length = 0
            for header in stream:
                name, _, value = header.partition(b":")
                if name.lower().endswith(b"content-length") and value.strip().isdigit():
                    length = int(value)
                elif length and not header.strip():
                    self._bodies.put(stream.read(length))
                    length = 0
        finally:
            self._bodies.put(None)

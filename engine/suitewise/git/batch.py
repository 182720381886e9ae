"""The git processes that stay up and answer one question at a time."""

import os
from contextlib import suppress
from typing import IO, cast

from suitewise.errors import Unreadable
from suitewise.files.base import MAX_FILE_BYTES
from suitewise.files.disk import too_large
from suitewise.git.repository import Repository, Running

MISSING_OBJECT = "its content is not in this clone"


class _Batch:
    """A git process that stays up. Each forked worker starts its own, so answers never cross."""

    _command: tuple[str, ...]

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._by_process: dict[int, Running] = {}

    def start(self) -> Running:
        if os.getpid() not in self._by_process:
            self._by_process[os.getpid()] = self._repository.start(*self._command)
        return self._by_process[os.getpid()]

    def close(self) -> None:
        if running := self._by_process.pop(os.getpid(), None):
            running.stop()

    def _ask(self, question: bytes) -> IO[bytes]:
        """Returns the stream that the answer comes on. It is at its end if git has died."""
        process = self.start().process
        with suppress(BrokenPipeError):
            os.write(cast(IO[bytes], process.stdin).fileno(), question)
        return cast(IO[bytes], process.stdout)


class Blobs(_Batch):
    """File contents by object id."""

    _command = ("cat-file", "--batch")

    def read(self, object_id: bytes, limit: int = MAX_FILE_BYTES) -> bytes:
        answer = self._ask(object_id + b"\n")
        header = answer.readline().split()
        if len(header) != 3:
            self.close()
            raise Unreadable(MISSING_OBJECT)
        size = int(header[2])
        if size > limit:
            self.close()  # The only way to decline content that git has begun to send.
            raise Unreadable(too_large(limit))
        data = answer.read(size)
        if answer.read(1) != b"\n":
            self.close()
            raise Unreadable("git's copy of it is damaged")
        return data


class Ignores(_Batch):
    """Which untracked files git ignores."""

    _command = ("check-ignore", "--stdin", "-z", "--verbose", "--non-matching")

    def covers(self, name: bytes) -> bool:
        # After "./", a leading colon is part of the name.
        answer = self._ask(b"./" + name + b"\0")
        said = b""
        while said.count(b"\0") < 4:
            more = os.read(answer.fileno(), 4096)
            if not more:
                self.close()  # Git gives up on a path inside a submodule or behind a link.
                return False
            said += more
        _source, _line, pattern, _name, _ = said.split(b"\0")
        return bool(pattern) and not pattern.startswith(b"!")

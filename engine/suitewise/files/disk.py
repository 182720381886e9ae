"""The files as they are on disk."""

import os
import stat
from collections.abc import Callable, Hashable, Iterator

from suitewise.errors import Unreadable
from suitewise.files.base import MAX_FILE_BYTES, TOO_LARGE, Files

# Without O_NONBLOCK, a file swapped for a FIFO after it was looked at would hang the open.
_READ_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Disk(Files):
    """Reads the real file system, and never blocks on a special file."""

    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        try:
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("not a regular file")
            if status.st_size > limit:
                raise Unreadable(too_large(limit))
            with open(os.open(path, _READ_FLAGS), "rb", buffering=0) as file:
                return file.readall()
        except FileNotFoundError:
            dangling = os.path.islink(path)
            raise Unreadable("a broken symbolic link" if dangling else "no such file") from None
        except OSError as error:
            raise Unreadable(f"cannot be read: {cause_of(error)}") from None
        except ValueError:
            raise Unreadable("not a possible file name") from None

    def is_file(self, path: str) -> bool:
        try:
            mode = os.lstat(path).st_mode
        except (OSError, ValueError):
            return False
        return not (os.path.isdir(path) if stat.S_ISLNK(mode) else stat.S_ISDIR(mode))

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(path)

    def names(self, folder: str) -> list[str]:
        try:
            return sorted(os.listdir(folder))
        except (OSError, ValueError):
            return []

    def walk(self, folder: str, prune: Callable[[str], bool]) -> Iterator[str]:
        from suitewise.files.walking import walk

        return walk(folder, prune)

    def stamp(self, path: str) -> Hashable:
        try:
            status = os.stat(path)
        except (OSError, ValueError):
            return os.path.islink(path)
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def is_link(self, path: str) -> bool:
        return os.path.islink(path)

    def real(self, path: str) -> str:
        try:
            return _real_by_kernel(path) or os.path.realpath(path)
        except (OSError, ValueError):
            return path


def _real_by_kernel(path: str) -> str | None:
    """Linux answers in three calls, where `realpath` makes one for each folder on the way."""
    try:
        descriptor = os.open(path, os.O_PATH)
        try:
            return os.readlink(f"/proc/self/fd/{descriptor}")
        finally:
            os.close(descriptor)
    except (AttributeError, OSError):
        return None


def too_large(limit: int) -> str:
    return TOO_LARGE if limit == MAX_FILE_BYTES else f"larger than {limit:,} bytes"


def cause_of(error: OSError) -> str:
    return (error.strerror or type(error).__name__).lower()

"""Replaces a file so that it is, at every moment, either the old one or the new one."""

import os
import stat
from contextlib import suppress

from suitewise.errors import SuitewiseError
from suitewise.files.disk import cause_of


def replace_file(path: str, data: bytes) -> None:
    """Keeps the mode, follows a symbolic link, and creates the file if it is missing."""
    target = os.path.realpath(path)
    try:
        old = os.stat(target) if os.path.lexists(target) else None
        if old and not stat.S_ISREG(old.st_mode):
            raise SuitewiseError(f"{path}: cannot be written: not a regular file")
        # A rename would succeed regardless, and the superuser has access to everything.
        if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise SuitewiseError(f"{path}: cannot be written: the file is read-only")
        _replace(target, data, old)
    except OSError as error:
        raise SuitewiseError(f"{path}: cannot be written: {cause_of(error)}") from None


def _replace(target: str, data: bytes, old: os.stat_result | None) -> None:
    folder = os.path.dirname(target)
    temporary = os.path.join(folder, f".suitewise-{os.urandom(6).hex()}.tmp")
    mode = 0o600 if old else 0o666
    try:
        if not _write_unnamed(temporary, data, mode, old):
            flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
            with open(os.open(temporary, flags, mode), "wb") as file:
                _fill(file.fileno(), data, old)
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise


def _write_unnamed(name: str, data: bytes, mode: int, old: os.stat_result | None) -> bool:
    """On Linux a file can get its name once it is complete, so a kill leaves nothing behind."""
    try:
        descriptor = os.open(os.path.dirname(name), os.O_TMPFILE | os.O_WRONLY, mode)
    except (AttributeError, OSError):
        return False
    try:
        _fill(descriptor, data, old)
        try:
            # Any src_dir_fd selects linkat, which can follow the link; the path is absolute.
            os.link(f"/proc/self/fd/{descriptor}", name, src_dir_fd=descriptor)
        except OSError:
            return False
        return True
    finally:
        os.close(descriptor)


def _fill(descriptor: int, data: bytes, old: os.stat_result | None) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]
    if old and os.name == "posix":
        with suppress(OSError):
            os.fchown(descriptor, old.st_uid, old.st_gid)
        os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
    os.fsync(descriptor)

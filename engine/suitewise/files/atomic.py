"""Replaces a file so that it is, at every moment, either the old one or the new one."""

import os
import stat
import tempfile
from contextlib import suppress

from suitewise.errors import SuitewiseError
from suitewise.files.disk import cause_of


def replace_file(path: str, data: bytes) -> None:
    """Keeps the mode, follows a symbolic link, and creates a missing file with its folder."""
    target = os.path.realpath(path)
    try:
        old = os.stat(target) if os.path.lexists(target) else None
        if old and not stat.S_ISREG(old.st_mode):
            raise SuitewiseError(f"{path}: cannot be written: not a regular file")
        # A rename would succeed regardless, and the superuser has access to everything.
        if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise SuitewiseError(f"{path}: cannot be written: the file is read-only")
        os.makedirs(os.path.dirname(target), exist_ok=True)
        _replace(target, data, old)
    except OSError as error:
        raise SuitewiseError(f"{path}: cannot be written: {cause_of(error)}") from None


def _replace(target: str, data: bytes, old: os.stat_result | None) -> None:
    # In a folder of its own, a new file gets the usual mode, and nobody else can open it early.
    with tempfile.TemporaryDirectory(".tmp", ".suitewise-", os.path.dirname(target)) as folder:
        with open(os.path.join(folder, "new"), "wb") as file:
            file.write(data)
            file.flush()
            if old and os.name == "posix":
                with suppress(OSError):
                    os.fchown(file.fileno(), old.st_uid, old.st_gid)
                os.fchmod(file.fileno(), stat.S_IMODE(old.st_mode))
            os.fsync(file.fileno())
        os.replace(file.name, target)

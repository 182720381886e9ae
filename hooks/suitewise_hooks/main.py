"""The `suitewise` program, and the one place where failures become exit codes."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from suitewise_hooks.commands import SERVERS

FAILED = 2
INTERRUPTED = 130
# The model is many small objects that live until their file is done, so Python's default of a
# collection every 700 allocations finds nothing. It stays on to bound memory on a large suite.
_ALLOCATIONS_PER_COLLECTION = 300_000


def main() -> NoReturn:
    """Owns the process. Anything that shares one, such as a test, calls `run`."""
    try:
        from suitewise_hooks.streams import prepare_streams

        arguments = sys.argv[1:]
        is_server = bool(arguments) and arguments[0] in SERVERS
        if not is_server:
            gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        prepare_streams(outlive_reader=not is_server)
        code = run(arguments)
    except KeyboardInterrupt:
        code = INTERRUPTED
    # Freeing every tree and model one by one would only delay the exit.
    os._exit(code)


def run(arguments: Sequence[str]) -> int:
    """Runs a command line and returns its exit code, with all output flushed."""
    from suitewise.errors import SuitewiseError

    try:
        # Not in a `finally`: after Ctrl-C, a flush could wait for ever on a full pipe.
        code = _dispatch(arguments)
        sys.stdout.flush()
        sys.stderr.flush()
        return code
    except SuitewiseError as error:
        return _fail(_with_short_path(str(error)))
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}")
    except Exception as error:
        if os.environ.get("SUITEWISE_DEBUG"):
            raise
        cause = f"{type(error).__name__}: {error}"
        return _fail(f"internal error: {cause} (SUITEWISE_DEBUG=1 shows where)")


def _dispatch(arguments: Sequence[str]) -> int:
    from suitewise_hooks.parser import parse

    try:
        command, args = parse(arguments)
        return command(args)
    except SystemExit as stop:
        # --help and --version end this way, and so does a server that is told to exit.
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)


def _with_short_path(cause: str) -> str:
    """The engine's paths are absolute, while all other output is relative."""
    try:
        folder = os.getcwd()
    except OSError:
        return cause
    return cause.removeprefix(folder + os.sep)


def _fail(cause: str) -> int:
    from contextlib import suppress

    from suitewise.errors import SuitewiseError
    from suitewise_reports.output.plain import printable

    with suppress(OSError, SuitewiseError):
        sys.stdout.flush()
    with suppress(OSError, SuitewiseError):
        print(f"suitewise: {printable(cause)}", file=sys.stderr, flush=True)
    return FAILED

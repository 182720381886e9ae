"""The main loop. One thread answers the client and, when nothing is waiting, checks files.

There is no debounce. Whatever is queued is applied first, so a burst of keystrokes is checked
once, and a result that an edit overtook is dropped before it is published.
"""

import json
import logging
import sys
from contextlib import redirect_stdout, suppress
from typing import Any

from lsprotocol import types
from pygls import exceptions
from pygls.io_ import StdoutWriter

from suitewise_server.lsp.collector import Collector
from suitewise_server.lsp.inbox import Inbox
from suitewise_server.lsp.server import Server


def serve() -> int:
    """Serves one client on standard input and output. Returns the exit code."""
    # pygls logs a traceback for each refused request; `Server` logs the real faults.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server = Server()
    server.protocol.set_writer(StdoutWriter(sys.stdout.buffer))
    # A reader of its own: Python aborts at exit if a thread is blocked on `sys.stdin`.
    inbox = Inbox(open(sys.stdin.fileno(), "rb", closefd=False))  # noqa: SIM115
    collector = Collector()
    with redirect_stdout(sys.stderr), suppress(EOFError, BrokenPipeError):
        while not server.has_exited:
            wait = server.idle_seconds()
            if wait != 0:
                collector.tidy()
            for body in inbox.drain(wait):
                dispatch(server, body)
                if server.has_exited:
                    break
            else:
                server.step()
    return 0 if server.is_shut_down or not server.has_exited else 1


def dispatch(server: Server, body: bytes) -> None:
    try:
        message = json.loads(body.decode(errors="replace"))
    except (ValueError, RecursionError):
        server.log("Ignored a message that is not JSON.")
        return
    if not isinstance(message, dict):
        server.log("Ignored a message that is not a JSON object.")
        return
    method = message.get("method")
    if method == types.EXIT:
        server.has_exited = True
    elif server.is_shut_down:
        _refuse(server, message, exceptions.JsonRpcInvalidRequest("The server was shut down."))
    elif not server.is_initialized and method != types.INITIALIZE:
        _refuse(server, message, exceptions.JsonRpcServerNotInitialized())
    else:
        try:
            server.protocol.handle_message(server.protocol.structure_message(message))
        except BrokenPipeError:
            raise
        except Exception:
            server.log(f"Could not read a {method!r} message.")
            _refuse(server, message, exceptions.JsonRpcInvalidParams())


def _refuse(server: Server, message: dict[str, Any], error: exceptions.JsonRpcException) -> None:
    """pygls would leave these requests unanswered, and the client waiting."""
    if "id" in message and "method" in message:
        server.protocol._send_response(message["id"], error=error.to_response_error())

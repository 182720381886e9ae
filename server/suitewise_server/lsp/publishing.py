"""Keeps what the editor shows in step with the analyses."""

import math
import time

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from suitewise.errors import ConfigError
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.diagnostics import buffer_diagnostics, config_diagnostic
from suitewise_server.lsp.markup import one_line
from suitewise_server.lsp.session import Analysis, Session

# The seconds without a key after which a draft gives way to the whole file's findings.
_TYPING_PAUSE = 0.25


class Publisher:
    """Checks buffers and sends their diagnostics, in steps so small that no message waits long."""

    def __init__(self, server: LanguageServer, session: Session) -> None:
        self._server = server
        self._session = session
        self._awaited: dict[Buffer, None] = {}
        self._analyses: dict[Buffer, Analysis] = {}
        self._shown: dict[str, list[types.Diagnostic]] = {}
        self._broken_configs: set[str] = set()
        self._announced: set[str] = set()
        # The buffer that shows a draft, and when it is to be checked as a whole.
        self._drafted: Buffer | None = None
        self._due = 0.0

    def expect(self, buffer: Buffer) -> None:
        """The user acted on this buffer: it comes first, and is published even if unchanged."""
        self._awaited.pop(buffer, None)
        self._awaited[buffer] = None

    def clear(self, buffer: Buffer) -> None:
        self._awaited.pop(buffer, None)
        self._analyses.pop(buffer, None)
        self._send(buffer.uri, [])

    def step(self) -> bool:
        """Checks or publishes one buffer. Returns False when nothing was left to do."""
        if not self.seconds_left():
            self._drafted = None
        buffer = next(reversed(self._awaited), None) or self._next_outdated()
        if buffer is None:
            self._publish_config_errors()
            self._refresh_hints()
        elif buffer in self._awaited and (draft := self._session.draft(buffer)):
            self._publish(buffer, draft)
            self._drafted, self._due = buffer, time.monotonic() + _TYPING_PAUSE
        elif analysis := self._session.current(buffer):
            self._publish(buffer, analysis)
        else:
            self._session.analysis(buffer)
        return buffer is not None

    def seconds_left(self) -> float:
        """Until `step` has work again by itself."""
        return max(0, self._due - time.monotonic()) if self._drafted else math.inf

    def _refresh_hints(self) -> None:
        """An editor asks again when a buffer changes, but knows nothing of its helpers."""
        if self._session.are_hints_outdated and self._session.client.refreshes_hints:
            self._server.workspace_inlay_hint_refresh(None)
        self._session.are_hints_outdated = False

    def _next_outdated(self) -> Buffer | None:
        others = ((b, seen) for b, seen in self._analyses.items() if b is not self._drafted)
        return next((b for b, seen in others if self._session.current(b) is not seen), None)

    def _publish(self, buffer: Buffer, analysis: Analysis) -> None:
        is_awaited = buffer in self._awaited
        self._awaited.pop(buffer, None)
        self._analyses[buffer] = analysis
        diagnostics = buffer_diagnostics(self._session, buffer, analysis)
        if is_awaited or diagnostics != self._shown.get(buffer.uri, []):
            self._send(buffer.uri, diagnostics, buffer.version)

    def _publish_config_errors(self) -> None:
        """An open config has its own analysis; the others get their diagnostic here."""
        found = (analysis.config_error for analysis in self._analyses.values())
        errors = {error.path: error for error in found if error}
        broken = set()
        for path, error in errors.items():
            uri, positions = self._session.locate(path)
            if uri not in self._session.buffers:
                broken.add(uri)
                diagnostics = [config_diagnostic(error, positions)]
                if diagnostics != self._shown.get(uri):
                    self._send(uri, diagnostics)
            self._announce(error)
        for uri in self._broken_configs - broken - self._session.buffers.keys():
            self._send(uri, [])
        self._broken_configs = broken
        # A config that is being typed breaks and mends with each key.
        self._announced = {
            path for path in self._announced if path in errors or self._is_being_typed(path)
        }

    def _is_being_typed(self, path: str) -> bool:
        buffer = self._session.buffer_at(path)
        return bool(buffer and buffer.edited)

    def _announce(self, error: ConfigError) -> None:
        if error.path not in self._announced:
            self._announced.add(error.path)
            # VS Code renders `[text](target)` in a notification as a link.
            message = one_line(f"suitewise cannot use {error}").replace("](", "] (")
            self._server.window_show_message(
                types.ShowMessageParams(type=types.MessageType.Error, message=message)
            )

    def _send(
        self, uri: str, diagnostics: list[types.Diagnostic], version: int | None = None
    ) -> None:
        self._shown[uri] = diagnostics
        if not diagnostics:
            del self._shown[uri]
        self._server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri=uri, diagnostics=diagnostics, version=version)
        )

"""The protocol's methods, each handed to the module that does the work."""

import os
import time
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

from lsprotocol import types
from pygls.exceptions import (
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcServerNotInitialized,
)
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCRequestMessage

from suitewise import __version__
from suitewise.errors import SuitewiseError
from suitewise_server.lsp import commands
from suitewise_server.lsp.actions import FIX_ALL, QUICK_FIX, code_actions
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.client import Client, read_client
from suitewise_server.lsp.completion import TRIGGERS, completions
from suitewise_server.lsp.converter import lenient_converter
from suitewise_server.lsp.hints import inlay_hints
from suitewise_server.lsp.hover import hover
from suitewise_server.lsp.publishing import Publisher
from suitewise_server.lsp.session import Session
from suitewise_server.lsp.uris import uri_of
from suitewise_server.lsp.watching import WATCHERS, Poll

_WITHOUT_PYGLS_HANDLER = (
    # These keep a second copy of each buffer, and leak a future for each message.
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    # After this one, pygls would answer no request, not even with an error.
    types.SHUTDOWN,
)
_REFUSE = "suitewise/refuse"
_REFUSALS = (JsonRpcInvalidParams, JsonRpcInvalidRequest, JsonRpcServerNotInitialized)


class Server(LanguageServer):
    """Answers one editor. The main loop calls `receive` for each message, and `step` between."""

    def __init__(self) -> None:
        # Full sync: a check reads the whole text anyway, and the two sides cannot drift apart.
        sync = types.TextDocumentSyncKind.Full
        super().__init__("suitewise", __version__, sync, converter_factory=lenient_converter)
        self._is_initialized = self.is_shut_down = self.has_exited = False
        self._begin(Client())
        self._register()

    def receive(self, message: object) -> None:
        if not isinstance(message, dict):
            self.log("Ignored a message that is not a JSON object.")
        elif (method := message.get("method")) == types.EXIT:
            self.has_exited = True
        elif self.is_shut_down:
            self._refuse(message, JsonRpcInvalidRequest("The server was shut down."))
        elif not self._is_initialized and method != types.INITIALIZE:
            self._refuse(message, JsonRpcServerNotInitialized())
        else:
            try:
                self.protocol.handle_message(self.protocol.structure_message(message))
            except BrokenPipeError:
                raise
            except Exception:
                self.log(f"Could not read a {method!r} message.")
                self._refuse(message, JsonRpcInvalidParams())

    def idle_seconds(self) -> float | None:
        """How long to wait for a message before the next `step`; None for as long as it takes."""
        if self.is_shut_down:
            return None
        if self._has_work:
            return 0
        due = min(self._poll.seconds_left(), self._publisher.seconds_left())
        return due if self._session.buffers else None

    def step(self) -> None:
        """Does one piece of the work that no message is waiting for."""
        if self.is_shut_down:
            return
        try:
            self._has_work = self._publisher.step()
            if not self._has_work and self._poll.seconds_left() == 0:
                started = time.process_time()
                self._session.look_at_disk()
                self._session.refresh()
                self._poll.postpone(time.process_time() - started)
                self._has_work = True
        except BrokenPipeError:
            raise
        except Exception:
            self._has_work = False
            self._poll.postpone()
            self.log(traceback.format_exc())

    def log(self, message: str) -> None:
        self.window_log_message(types.LogMessageParams(types.MessageType.Warning, message))

    def report_server_error(self, error: Exception, source: object) -> None:
        """To the log: pygls would show a pop-up for each. A refusal is in its response already."""
        if not isinstance(error, _REFUSALS):
            self.log("".join(traceback.format_exception(error)))

    def _refuse(self, message: dict[str, Any], error: Exception) -> None:
        """pygls sends an error only for a handler that raises it, so the request goes to one."""
        if "id" in message and "method" in message:
            request = JsonRPCRequestMessage(message["id"], _REFUSE, self.protocol.VERSION, error)
            self.protocol.handle_message(request)

    def _begin(self, client: Client) -> None:
        self._session = Session(client)
        self._publisher = Publisher(self, self._session)
        self._poll = Poll()
        self._has_work = False

    def _register(self) -> None:
        action_options = types.CodeActionOptions(code_action_kinds=[QUICK_FIX, FIX_ALL])
        completion_options = types.CompletionOptions(trigger_characters=TRIGGERS)
        features: list[tuple[str, Any, object]] = [
            (types.INITIALIZE, self._initialize, None),
            (types.INITIALIZED, self._initialized, None),
            (types.SHUTDOWN, self._shut_down, None),
            (_REFUSE, _raise, None),
            (types.TEXT_DOCUMENT_DID_OPEN, self._opened, None),
            (types.TEXT_DOCUMENT_DID_CHANGE, self._changed, None),
            (types.TEXT_DOCUMENT_DID_SAVE, self._saved, None),
            (types.TEXT_DOCUMENT_DID_CLOSE, self._closed, None),
            (types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, self._folders_changed, None),
            (types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._disk_changed, None),
            (types.WORKSPACE_DID_CHANGE_CONFIGURATION, self._disk_changed, None),
            (types.TEXT_DOCUMENT_HOVER, self._for_buffer(hover), None),
            (types.TEXT_DOCUMENT_CODE_ACTION, self._for_buffer(code_actions), action_options),
            (types.TEXT_DOCUMENT_COMPLETION, self._for_buffer(completions), completion_options),
            (types.TEXT_DOCUMENT_INLAY_HINT, self._for_buffer(inlay_hints), None),
        ]
        for method in _WITHOUT_PYGLS_HANDLER:
            self.protocol.fm.builtin_features.pop(method, None)
        # pygls sets attributes on each handler, which a bound method does not take.
        for method, handler, options in features:
            self.feature(method, options)(partial(handler))
        self.command(commands.SUPPRESS)(_refusing(self._suppress))
        self.command(commands.CHECK_REASON)(_refusing(commands.check_reason))
        self.command(commands.LIST_TESTS)(_refusing(self._list_tests))

    def _initialize(self, params: types.InitializeParams) -> None:
        self._begin(read_client(params))
        root = params.root_uri or (params.root_path and uri_of(os.path.abspath(params.root_path)))
        folders = [folder.uri for folder in params.workspace_folders or ()]
        self._session.change_folders(folders or ([root] if root else []))
        self._is_initialized = True

    def _initialized(self, params: types.InitializedParams) -> None:
        if self._session.client.watches_files:
            self.client_register_capability(WATCHERS)

    def _shut_down(self, params: None) -> None:
        self.is_shut_down = True

    def _opened(self, params: types.DidOpenTextDocumentParams) -> None:
        if replaced := self._session.close(params.text_document.uri):
            self._publisher.clear(replaced)
        self._publisher.expect(self._session.open(params.text_document))

    def _changed(self, params: types.DidChangeTextDocumentParams) -> None:
        buffer = self._session.buffers.get(params.text_document.uri)
        if buffer and params.content_changes:
            text = buffer.text_after(params.content_changes)
            self._session.edit(buffer, text, params.text_document.version)
            self._publisher.expect(buffer)

    def _saved(self, params: types.DidSaveTextDocumentParams) -> None:
        self._session.look_at_disk()
        if buffer := self._session.buffers.get(params.text_document.uri):
            buffer.edited = False
            self._publisher.expect(buffer)

    def _closed(self, params: types.DidCloseTextDocumentParams) -> None:
        if buffer := self._session.close(params.text_document.uri):
            self._publisher.clear(buffer)

    def _folders_changed(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        self._session.change_folders(
            added=(folder.uri for folder in params.event.added),
            removed=(folder.uri for folder in params.event.removed),
        )

    def _disk_changed(self, params: object) -> None:
        self._session.look_at_disk()

    def _for_buffer(
        self, answer: Callable[[Session, Buffer, Any], object]
    ) -> Callable[[Any], object]:
        def handle(params: Any) -> object:
            buffer = self._session.buffers.get(params.text_document.uri)
            return answer(self._session, buffer, params) if buffer else None

        return handle

    def _suppress(self, arguments: tuple[Any, ...]) -> None:
        edit = commands.suppression(self._session, arguments)
        self.workspace_apply_edit(edit, self._edit_answered)

    def _list_tests(self, arguments: tuple[Any, ...]) -> object:
        return commands.list_tests(self._session, arguments)

    def _edit_answered(self, result: types.ApplyWorkspaceEditResult) -> None:
        if not result.applied:
            message = "The editor did not apply the suppression. Try the quick fix again."
            self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))


def _raise(error: Exception) -> None:
    raise error


def _refusing(command: Callable[[tuple[Any, ...]], object]) -> Callable[..., object]:
    def run(*arguments: Any) -> object:
        try:
            return command(arguments)
        except SuitewiseError as error:
            raise JsonRpcInvalidParams(str(error)) from None

    return run

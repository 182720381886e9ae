"""What the editor said that it can do."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.capabilities import ServerCapabilitiesBuilder


class Client(NamedTuple):
    """The capabilities and options that change what the server sends."""

    encoding: str = "utf-16"
    markdown_hover: bool = False
    prompts_for_reason: bool = False
    refreshes_hints: bool = False
    versioned_edits: bool = False
    watches_files: bool = False


def read_client(params: types.InitializeParams) -> Client:
    offered, options = params.capabilities, params.initialization_options
    encoding = ServerCapabilitiesBuilder.choose_position_encoding(offered)
    formats: Iterable[str] = _get(offered, "text_document.hover.content_format") or ()
    return Client(
        encoding=types.PositionEncodingKind(encoding).value,
        markdown_hover=types.MarkupKind.Markdown in formats,
        prompts_for_reason=isinstance(options, dict) and bool(options.get("promptForReason")),
        refreshes_hints=bool(_get(offered, "workspace.inlay_hint.refresh_support")),
        versioned_edits=bool(_get(offered, "workspace.workspace_edit.document_changes")),
        watches_files=bool(
            _get(offered, "workspace.did_change_watched_files.dynamic_registration")
        ),
    )


def _get(capabilities: Any, path: str) -> Any:
    for name in path.split("."):
        capabilities = getattr(capabilities, name, None)
    return capabilities

"""Changes to a buffer as the protocol's edits."""

from lsprotocol import types

from suitewise.line_diff import LineMatcher
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.client import Client
from suitewise_server.lsp.positions import BOM, lines_with_ends


def workspace_edit(
    buffer: Buffer, edits: list[types.TextEdit], client: Client
) -> types.WorkspaceEdit:
    """Where the client can, it refuses the edit if the buffer has changed since."""
    if not client.versioned_edits:
        return types.WorkspaceEdit(changes={buffer.uri: edits})
    target = types.OptionalVersionedTextDocumentIdentifier(uri=buffer.uri, version=buffer.version)
    return types.WorkspaceEdit(
        document_changes=[types.TextDocumentEdit(text_document=target, edits=edits)]
    )


def edits_towards(buffer: Buffer, text: str) -> list[types.TextEdit]:
    """Replaces only the lines that differ, which leaves the cursor, marks and folds alone."""
    old, new = (lines_with_ends(each.removeprefix(BOM)) for each in (buffer.text, text))
    position = buffer.positions.position
    return [
        types.TextEdit(
            range=types.Range(start=position(start + 1, 1), end=position(end + 1, 1)),
            new_text="".join(new[new_start:new_end]),
        )
        for change, start, end, new_start, new_end in LineMatcher(old, new).get_opcodes()
        if change != "equal"
    ]

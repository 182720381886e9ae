"""A file that is open in the editor."""

import os
from collections.abc import Iterable

from lsprotocol import types

from suitewise.files.overlay import encodable
from suitewise_server.lsp.positions import Positions


class Buffer:
    """One open document's text. If `untitled`, its `path` is made up; if `deleted`, it is gone."""

    def __init__(self, item: types.TextDocumentItem, path: str, untitled: bool, encoding: str):
        self.uri = item.uri
        self.path = path
        self.untitled = untitled
        self.deleted = False
        self._was_on_disk = os.path.lexists(path)
        self._encoding = encoding
        self.replace(item.text, item.version)
        self.edited = False

    def replace(self, text: str, version: int) -> None:
        self.text = encodable(text)
        self.version = version
        self.positions = Positions(self.text, self._encoding)
        self.edited = True
        # Typing in the buffer of a deleted file makes it a new file.
        if self.deleted:
            self.deleted = self._was_on_disk = False

    def text_after(self, changes: Iterable[types.TextDocumentContentChangeEvent]) -> str:
        """Whole texts are asked for, but a client that sends ranges must not look clean."""
        text = self.text
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                index = Positions(text, self._encoding).index
                text = (
                    text[: index(change.range.start)]
                    + change.text
                    + text[index(change.range.end) :]
                )
            else:
                text = change.text
        return text

    def look_at_disk(self) -> bool:
        """Returns whether the file was deleted, or came back, since the last look."""
        on_disk = os.path.lexists(self.path)
        was_deleted = self.deleted
        self._was_on_disk |= on_disk
        self.deleted = self._was_on_disk and not on_disk
        return self.deleted != was_deleted

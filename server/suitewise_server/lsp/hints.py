"""The score of each `quality` field, shown beside it."""

from lsprotocol import types

from suitewise.quality.field import quality_fields
from suitewise_reports.quality.explaining import inlay_label
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.session import Session


def inlay_hints(
    session: Session, buffer: Buffer, params: types.InlayHintParams
) -> list[types.InlayHint]:
    # Editors ask after each edit and scroll, and few files hold such a field.
    document = session.document(buffer) if "quality" in buffer.text else None
    if document is None:
        return []
    hints = []
    for field in quality_fields(document):
        # Before the value: a note is long, and the end of its line is often off the screen.
        position = buffer.positions.position(*document.source.position(field.value.start))
        label = inlay_label(field)
        if label and params.range.start.line <= position.line <= params.range.end.line:
            hints.append(types.InlayHint(position=position, label=label, padding_right=True))
    return hints

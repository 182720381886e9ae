"""Inlay hints: the score of each `quality` field, and what each test inherits from its helpers."""

from collections.abc import Iterator

from lsprotocol import types

from suitewise.findings import Severity
from suitewise.model.file import SuiteFile
from suitewise.quality.field import quality_fields
from suitewise_reports.quality.explaining import inlay_label
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.inherited import describe_inherited, inherited_findings, tally
from suitewise_server.lsp.markup import Markup
from suitewise_server.lsp.session import Session


def inlay_hints(
    session: Session, buffer: Buffer, params: types.InlayHintParams
) -> list[types.InlayHint]:
    lines = range(params.range.start.line, params.range.end.line + 1)
    return [*_scores(session, buffer, lines), *_inheritances(session, buffer, lines)]


def _scores(session: Session, buffer: Buffer, lines: range) -> Iterator[types.InlayHint]:
    # Editors ask after each edit and scroll, and few files hold such a field.
    document = session.document(buffer) if "quality" in buffer.text else None
    if document is None:
        return
    for field in quality_fields(document):
        # Before the value: a note is long, and the end of its line is often off the screen.
        position = buffer.positions.position(*document.source.position(field.value.start))
        label = inlay_label(field)
        if label and position.line in lines:
            yield types.InlayHint(position=position, label=label, padding_right=True)


def _inheritances(session: Session, buffer: Buffer, lines: range) -> Iterator[types.InlayHint]:
    document = session.document(buffer) if session.analysis(buffer).report.tests else None
    for test in document.tests if isinstance(document, SuiteFile) else ():
        if test.line - 1 not in lines:
            continue
        findings = inherited_findings(session, buffer, test)
        if loud := [each for each in findings if each.severity is not Severity.INFO]:
            tooltip = Markup(session.client.markdown_hover)
            describe_inherited(tooltip, session, findings)
            yield types.InlayHint(
                position=buffer.positions.whole_line(test.line).end,
                label=f"inherits {tally(loud)}",
                tooltip=tooltip.content(),
                padding_left=True,
            )

"""An analysis as the protocol's diagnostics."""

import os
from collections.abc import Callable
from functools import cache

from lsprotocol import types

from suitewise.errors import ConfigError
from suitewise.findings import Finding, Range, Related, Severity
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.markup import one_line
from suitewise_server.lsp.positions import Positions
from suitewise_server.lsp.session import Analysis, Session

Locate = Callable[[str], tuple[str, Positions]]

SOURCE = "suitewise"
_UNUSED_DIRECTIVE = "SUP-102"
_FILE_START = Range(1, 1, 1, 1)
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    # Editors draw `Information` as loudly as a warning, and list it among the problems.
    Severity.INFO: types.DiagnosticSeverity.Hint,
}


def buffer_diagnostics(
    session: Session, buffer: Buffer, analysis: Analysis
) -> list[types.Diagnostic]:
    report, error = analysis
    positions, locate = buffer.positions, cache(session.locate)
    if error and session.buffer_at(error.path) is buffer:
        return [config_diagnostic(error, positions)]
    if error:
        # Without this, a file that was not checked would look clean.
        cause = Related(error.path, Range(error.line, 1, error.line, 1), error.problem)
        message = f"Not checked until {os.path.basename(error.path)} is mended."
        return [_skipped(message, positions, related=[_related(cause, locate)])]
    diagnostics = [finding_diagnostic(finding, positions, locate) for finding in report.findings]
    for entry in report.skipped:
        # Half-typed code is partly read most of the time, so that is told of saved text only.
        if not (entry.partly and buffer.edited):
            message = f"Not {'fully ' if entry.partly else ''}checked ({entry.reason})."
            diagnostics.append(_skipped(message, positions, entry.partly))
    return diagnostics


def finding_diagnostic(finding: Finding, positions: Positions, locate: Locate) -> types.Diagnostic:
    return types.Diagnostic(
        range=positions.range(finding.range),
        message=one_line(finding.message),
        severity=_SEVERITIES[finding.severity],
        code=finding.rule_id,
        source=SOURCE,
        tags=[types.DiagnosticTag.Unnecessary] if finding.rule_id == _UNUSED_DIRECTIVE else None,
        related_information=[_related(related, locate) for related in finding.related] or None,
    )


def config_diagnostic(error: ConfigError, positions: Positions) -> types.Diagnostic:
    return types.Diagnostic(
        range=positions.whole_line(error.line),
        message=one_line(error.problem),
        severity=types.DiagnosticSeverity.Error,
        code="config",
        source=SOURCE,
    )


def _skipped(
    message: str,
    positions: Positions,
    partly: bool = False,
    related: list[types.DiagnosticRelatedInformation] | None = None,
) -> types.Diagnostic:
    return types.Diagnostic(
        range=positions.range(_FILE_START),
        message=one_line(message),
        severity=types.DiagnosticSeverity.Hint if partly else types.DiagnosticSeverity.Information,
        code="skipped",
        source=SOURCE,
        related_information=related,
    )


def _related(related: Related, locate: Locate) -> types.DiagnosticRelatedInformation:
    uri, positions = locate(related.path)
    return types.DiagnosticRelatedInformation(
        location=types.Location(uri=uri, range=positions.range(related.range)),
        message=one_line(related.message),
    )

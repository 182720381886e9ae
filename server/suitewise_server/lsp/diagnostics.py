"""An analysis as the protocol's diagnostics."""

import os
from collections.abc import Callable
from functools import cache

from lsprotocol import types

from suitewise.errors import ConfigError
from suitewise.findings import Finding, Range, Related, Severity, Skipped
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.markup import one_line
from suitewise_server.lsp.positions import Positions
from suitewise_server.lsp.session import Session

Locate = Callable[[str], tuple[str, Positions]]

SOURCE = "suitewise"
_UNUSED_DIRECTIVE = "SUP-102"
_FILE_START = Range(1, 1, 1, 1)
_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.INFO: types.DiagnosticSeverity.Information,
}


def buffer_diagnostics(session: Session, buffer: Buffer) -> list[types.Diagnostic]:
    report, error = session.analysis(buffer)
    positions, locate = buffer.positions, cache(session.locate)
    if error and session.buffer_at(error.path) is buffer:
        return [config_diagnostic(error, positions)]
    if error:
        return [_unchecked(error, positions, locate)]
    # Half-typed code is partly read most of the time, so that is told of saved text only.
    skipped = [entry for entry in report.skipped if not (entry.partly and buffer.edited)]
    return [
        *(finding_diagnostic(finding, positions, locate) for finding in report.findings),
        *(_skipped(entry, positions) for entry in skipped),
    ]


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


def _unchecked(error: ConfigError, positions: Positions, locate: Locate) -> types.Diagnostic:
    """Without this, a file that was not checked would look clean."""
    cause = Related(error.path, Range(error.line, 1, error.line, 1), error.problem)
    return types.Diagnostic(
        range=positions.range(_FILE_START),
        message=f"Not checked until {os.path.basename(error.path)} is mended.",
        severity=types.DiagnosticSeverity.Information,
        code="skipped",
        source=SOURCE,
        related_information=[_related(cause, locate)],
    )


def _skipped(entry: Skipped, positions: Positions) -> types.Diagnostic:
    levels = types.DiagnosticSeverity
    return types.Diagnostic(
        range=positions.range(_FILE_START),
        message=one_line(f"Not {'fully ' if entry.partly else ''}checked ({entry.reason})."),
        severity=levels.Hint if entry.partly else levels.Information,
        code="skipped",
        source=SOURCE,
    )


def _related(related: Related, locate: Locate) -> types.DiagnosticRelatedInformation:
    uri, positions = locate(related.path)
    return types.DiagnosticRelatedInformation(
        location=types.Location(uri=uri, range=positions.range(related.range)),
        message=one_line(related.message),
    )

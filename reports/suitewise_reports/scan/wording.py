"""The phrases and severities that findings share."""

from collections.abc import Iterable, Sequence

from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan.facts import Site, SourceFile

SEVERITIES = ("info", "low", "medium", "high", "critical")


def lowered(severity: str, is_mitigated: bool) -> str:
    """One rung, but a fault never becomes mere information."""
    return SEVERITIES[max(1, SEVERITIES.index(severity) - is_mitigated)]


def code(text: str) -> str:
    return "`" + text.replace("`", "'") + "`"


def files_listed(files: Iterable[SourceFile]) -> str:
    return listed((code(file.path) for file in files), 3)


def in_files(sites: Sequence[Site], noun: str) -> str:
    return f"{counted(len(sites), noun)} in {counted(len({s.path for s in sites}), 'file')}"

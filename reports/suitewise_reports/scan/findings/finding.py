"""A finding before its evidence is quoted, and the wording that the groups share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan.evidence import withheld
from suitewise_reports.scan.facts import Site, SourceFile

SCANNER = "testing-scan"
SEVERITIES = ("info", "low", "medium", "high", "critical")
MOST_LISTED = 200


class Finding(NamedTuple):
    """One statement of the scan. `key` is `group/slug`; up to three of `evidence` are quoted."""

    key: str
    severity: str
    title: str
    description: str
    evidence: Sequence[tuple[Site, str]]
    recommendation: str = ""
    attributes: Mapping[str, Any] = {}
    refs: Sequence[str] = ()
    confidence: str = "likely"

    @property
    def id(self) -> str:
        return f"{SCANNER}/{self.key}"

    @property
    def ref(self) -> str:
        return f"finding:{self.id}"


def lowered(severity: str, is_mitigated: bool) -> str:
    """One rung, but a fault never becomes mere information."""
    return SEVERITIES[max(1, SEVERITIES.index(severity) - is_mitigated)]


def code(text: str) -> str:
    return "`" + text.replace("`", "'") + "`"


def files_listed(files: Iterable[SourceFile], most: int = 3) -> str:
    return listed((code(file.path) for file in files), most)


def paths(files: Iterable[SourceFile]) -> list[str]:
    return [file.path for file in files][:MOST_LISTED]


def places(sites: Sequence[Site]) -> list[str]:
    return [f"{s.path}:{s.line} {withheld(s.detail)}".rstrip() for s in sites[:MOST_LISTED]]


def noted(sites: Iterable[Site], note: str) -> list[tuple[Site, str]]:
    return [(site, note) for site in sites]


def spread(*groups: Sequence[tuple[Site, str]]) -> list[tuple[Site, str]]:
    """The first of each group, then the second of each, and so on."""
    return [group[rank] for rank in range(5) for group in groups if rank < len(group)]


def in_files(sites: Sequence[Site], noun: str, plural: str = "") -> str:
    return f"{counted(len(sites), noun, plural)} in {counted(len({s.path for s in sites}), 'file')}"


def first_test(file: SourceFile) -> Site:
    return file.tests[0].site if file.tests else file.site

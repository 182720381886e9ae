"""A finding before its evidence is quoted, and the lists that it is made of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from suitewise_reports.scan.evidence import withheld
from suitewise_reports.scan.facts import Site, SourceFile

SCANNER = "testing-scan"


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


def ref(key: str) -> str:
    return f"finding:{SCANNER}/{key}"


def paths(files: Iterable[SourceFile]) -> list[str]:
    return [file.path for file in files]


def places(sites: Sequence[Site]) -> list[str]:
    return [f"{s.path}:{s.line} {withheld(s.detail)}".rstrip() for s in sites]


def noted(sites: Iterable[Site], note: str) -> list[tuple[Site, str]]:
    return [(site, note) for site in sites]


def first_test(file: SourceFile) -> Site:
    return file.tests[0].site if file.tests else file.site


def spread(*groups: Sequence[tuple[Site, str]]) -> list[tuple[Site, str]]:
    """The first of each group, then the second of each, and so on."""
    return [group[rank] for rank in range(5) for group in groups if rank < len(group)]

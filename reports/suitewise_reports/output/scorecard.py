"""The hygiene score."""

from collections import Counter
from typing import NamedTuple

from suitewise.findings import Report
from suitewise.rule import SCORED_DIMENSIONS
from suitewise.triage.score import dimension_score, tests_with_errors


class DimensionScore(NamedTuple):
    """One of the five scores. It is None where there was nothing to judge."""

    dimension: str
    score: int | None
    findings: int
    opportunities: int
    tests_with_errors: int = 0
    tests: int = 0


class Scorecard(NamedTuple):
    """A suite's scores. With any `unread` files, those skipped whole, they are incomplete."""

    dimensions: tuple[DimensionScore, ...]
    unread: int

    @property
    def measured(self) -> list[int]:
        return [entry.score for entry in self.dimensions if entry.score is not None]

    @property
    def headline(self) -> int | None:
        scores = self.measured
        return sum(scores) // len(scores) if scores else None


def scorecard(report: Report) -> Scorecard:
    opportunities: Counter[str] = Counter()
    for file in report.files:
        opportunities.update(file.opportunities)
    dimensions = []
    for name in SCORED_DIMENSIONS:
        findings = [found for found in report.findings if found.dimension == name]
        score = dimension_score(name, findings, opportunities[name], report.tests)
        share = tests_with_errors(name, report.tests)
        dimensions.append(DimensionScore(name, score, len(findings), opportunities[name], *share))
    unread = {entry.path for entry in report.skipped if not entry.partly}
    return Scorecard(tuple(dimensions), len(unread))

"""The hygiene score. Weights are counted in eighths, so that the arithmetic is exact."""

from collections import Counter
from typing import NamedTuple

from suitewise.findings import Finding, Report, Severity
from suitewise.rule import SCORED_DIMENSIONS

_EIGHTHS = {Severity.ERROR: 24, Severity.WARNING: 8, Severity.INFO: 2}
_NO_CONFIG = "CI-005"


class DimensionScore(NamedTuple):
    """One of the five scores. It is None where there was nothing to judge."""

    dimension: str
    score: int | None
    findings: int
    opportunities: int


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
    findings = report.findings
    dimensions = tuple(
        _score(name, [found for found in findings if found.dimension == name], opportunities[name])
        for name in SCORED_DIMENSIONS
    )
    return Scorecard(dimensions, len({entry.path for entry in report.skipped if not entry.partly}))


def _score(dimension: str, findings: list[Finding], opportunities: int) -> DimensionScore:
    if any(found.rule_id == _NO_CONFIG for found in findings):
        # Any other value could be higher than what the deleted config had scored.
        return DimensionScore(dimension, 0, len(findings), max(opportunities, 1))
    if not opportunities:
        return DimensionScore(dimension, None, len(findings), 0)
    whole = 8 * opportunities
    weight = sum(_EIGHTHS[found.severity] // (2 if found.heuristic else 1) for found in findings)
    rounded = (200 * max(0, whole - weight) + whole) // (2 * whole)
    score = min(rounded, 99) if findings else rounded
    return DimensionScore(dimension, score, len(findings), opportunities)

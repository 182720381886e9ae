"""The rubric's arithmetic."""

from typing import NamedTuple

LOWEST, HIGHEST = 1, 5
MAX_RISK = 32


class Grades(NamedTuple):
    """The four values that a person chooses, each from 1 to 5."""

    impact: int
    coverage: int
    criticality: int
    diagnostic: int

    @property
    def risk(self) -> int:
        return 3 * (self.impact - 1) + 3 * (self.criticality - 1) + 2 * (self.diagnostic - 1)

    @property
    def score(self) -> int:
        """100 × (coverage − 1)/4 × risk/32, in integers so that an exact half rounds up."""
        return (50 * (self.coverage - 1) * self.risk + 32) // 64

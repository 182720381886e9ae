"""The score of one dimension. Weights are counted in eighths, so that the arithmetic is exact."""

from collections.abc import Sequence

from suitewise.findings import Finding, Severity, TestOutline

_EIGHTHS = {Severity.ERROR: 24, Severity.WARNING: 8, Severity.INFO: 2}
_NO_CONFIG = "CI-005"


def weight(finding: Finding) -> int:
    return _EIGHTHS[finding.severity] // (2 if finding.heuristic else 1)


def dimension_score(
    dimension: str, findings: Sequence[Finding], opportunities: int, tests: Sequence[TestOutline]
) -> int | None:
    """None where there was nothing to judge."""
    if tests and not any(test.runs for test in tests):
        return None
    if any(found.rule_id == _NO_CONFIG for found in findings):
        # Any other value could be higher than what the deleted config had scored.
        return 0
    if not opportunities:
        # Or skipping the last test with a bad locator would take the dimension out of the mean.
        return 0 if findings and tests else None
    whole = 8 * opportunities
    score = (200 * max(0, whole - sum(map(weight, findings))) + whole) // (2 * whole)
    score = min(score, 99) if findings else score
    return min(score, ceiling(*tests_with_errors(dimension, tests)))


def ceiling(with_errors: int, tests: int) -> int:
    return 100 * (tests - with_errors) // tests if tests else 100


def tests_with_errors(dimension: str, tests: Sequence[TestOutline]) -> tuple[int, int]:
    """How many reach an error, and of how many. One that never runs counts only against."""
    has_error = [
        any(
            each.severity is Severity.ERROR and each.dimension == dimension
            for each in test.findings
        )
        for test in tests
    ]
    return sum(has_error), sum(bad or test.runs for test, bad in zip(tests, has_error, strict=True))

"""The order in which tests deserve attention."""

from suitewise.findings import Severity, TestOutline
from suitewise.rule import RUN_EVIDENCE
from suitewise.triage.score import weight


def risk(test: TestOutline) -> tuple[float, ...]:
    """A sort key: the greater, the riskier. What runs have shown outranks what the code suggests.

    Severities are compared one by one, or a page object full of info would outweigh an error.
    """
    counts = test.counts
    flaked, failed = (counts.flaked, counts.failed) if counts else (0, 0)
    proven = sum(weight(each) for each in test.findings if each.dimension == RUN_EVIDENCE)
    weights = (
        sum(weight(each) for each in test.findings if each.severity is severity)
        for severity in reversed(Severity)
    )
    share = flaked / counts.attempts if counts and flaked else 0
    return test.runs, flaked, share, proven, failed, *weights, test.sleep_ms

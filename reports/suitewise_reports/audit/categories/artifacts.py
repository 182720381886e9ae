"""18. Trace & Artifact Configuration."""

from suitewise_reports.audit.categories.diagnostics import (
    ADD_REPORTER,
    KEEP_ARTIFACTS,
    PUBLISH,
    artifact,
    published,
    reporter,
    switched_off,
    unpublished,
)
from suitewise_reports.audit.evidence import Suite
from suitewise_reports.audit.rubric import Fact, Readings, category

ANY = Fact("any-artifact", "A failure leaves a trace, a video or a screenshot", 1, KEEP_ARTIFACTS)
TRACE = Fact("trace", "A trace is kept", 3, KEEP_ARTIFACTS)
VIDEO = Fact("video", "A video is kept", 4, KEEP_ARTIFACTS)
SCREENSHOT = Fact("screenshot", "A screenshot is kept", 4, KEEP_ARTIFACTS)
REPORT = Fact("html-report", "An HTML report is made", 3, ADD_REPORTER)
PUBLISHED = Fact("artifacts-published", "CI publishes them after a failure", 3, PUBLISH)


@category(18, "Trace & Artifact Configuration", weight=2)
def measure(suite: Suite) -> Readings:
    """A failure in CI has to be reproduced locally before anyone can see what happened."""
    signals = (TRACE, VIDEO, SCREENSHOT) if suite.is_playwright else (VIDEO, SCREENSHOT)
    kept = {signal: artifact(suite, signal.id) for signal in signals}
    off = {signal: switched_off(suite, signal.id) for signal in signals}
    yield ANY.of(*kept.values(), instead=(place for each in off.values() for place in each))
    if any(kept.values()):
        yield from (signal.of(kept[signal], instead=off[signal]) for signal in signals)
    yield REPORT.of(reporter(suite, browsable=True))
    # With no pipeline there is nowhere to publish, which is category 9's matter.
    if suite.delivery.runs:
        yield PUBLISHED.of(published(suite), instead=unpublished(suite))

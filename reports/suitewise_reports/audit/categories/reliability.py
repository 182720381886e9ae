"""6. Reliability & Determinism."""

from suitewise_reports.audit.categories.recurring import (
    LIVE_SERVICES,
    SHARED_ACCOUNTS,
    SHARED_STATE,
    live_services,
    shared_accounts,
)
from suitewise_reports.audit.evidence import Kind, Suite
from suitewise_reports.audit.rubric import Action, Rate, Readings, category

_WAIT_FOR_STATE = Action(
    "Replace fixed sleeps with waits for a condition",
    "Wait for what the next step needs, with `await expect(locator).toBeVisible()` or"
    " `page.waitForResponse()`.",
    webdriverio="Wait for what the next step needs, with `waitForDisplayed()` or `waitUntil()`.",
)
_AWAIT = Action(
    "Await the dropped promises",
    "Run `suitewise check --fix`, which adds most of the missing `await`s, and mend the rest.",
)
_RETRY = Action(
    "Use assertions that retry",
    "Assert on the locator, not on a value read once. Start a wait for a response before the"
    " action, and do not wait for `networkidle`.",
)
SLEEPS = Rate(
    "sleeps",
    "Fixed sleeps",
    {5: 0, 4: 1, 3: 10, 2: 25, 1: None},
    _WAIT_FOR_STATE,
    rules=("WAIT-001",),
)
DROPPED = Rate(
    "dropped-promises",
    "Actions and assertions that are not awaited",
    {5: 0, 4: 1, 3: 10, 2: None},
    _AWAIT,
    rules=("WAIT-102", "ASR-004"),
)
RACES = Rate(
    "races",
    "Checks and waits that race the page",
    {5: 0, 4: 5, 3: 30, 2: None},
    _RETRY,
    rules=("WAIT-002", "WAIT-003", "WAIT-104", "ASR-106"),
)


@category(6, "Reliability & Determinism", weight=3)
def measure(suite: Suite) -> Readings:
    """Tests that fail for timing or for someone else's outage get retried and then ignored, and
    real failures with them.
    """
    sleeps = [place for script in suite.unchecked for place in script.sleeps]
    steps = [step for step in suite.gherkin_steps if step.sleeps]
    sleeps += (step.place for step in steps)
    # As with a wrapper, the sleep counts where it is asked for, and not again in the definition.
    asked_for = {e.place for step in steps for e in step.effects if e.kind is Kind.GIVEN_SLEEP}
    yield SLEEPS.of(suite, suite.unless_suppressed("WAIT-001", sleeps), but=asked_for)
    if suite.is_playwright:
        yield DROPPED.of(suite)
        yield RACES.of(suite)
        yield SHARED_STATE.of(suite)
    yield LIVE_SERVICES.of(suite, live_services(suite))
    yield SHARED_ACCOUNTS.of(shared_accounts(suite))

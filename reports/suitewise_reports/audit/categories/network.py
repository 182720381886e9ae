"""11. Network Interception & API Mocking."""

from suitewise_reports.audit.categories.recurring import LIVE_SERVICES, MOCK_SERVICES, live_services
from suitewise_reports.audit.evidence import Kind, Suite
from suitewise_reports.audit.rubric import ANY, Action, Fact, Reach, Readings, category

_ASSERT_PAYLOADS = Action(
    "Assert what the page sends",
    "For payments and orders, read `request.postDataJSON()` and compare it with what is expected.",
)
MOCKS = Reach(
    "mocks",
    "Tests that mock a request in the browser",
    {5: 20, 4: 5, 3: ANY, 2: None},
    MOCK_SERVICES,
)
PAYLOADS = Fact("payloads", "A request's payload is checked", 4, _ASSERT_PAYLOADS)


@category(11, "Network Interception & API Mocking", weight=1)
def measure(suite: Suite) -> Readings:
    """Without interception the tests share every outage of the services behind the page, and cannot
    bring about their errors.

    Which third-party services does the product call while these tests run?
    """
    mocks = MOCKS.of(suite, Kind.MOCK)
    yield mocks
    yield LIVE_SERVICES.of(suite, live_services(suite))
    if mocks.value and suite.is_playwright:
        yield PAYLOADS.of(*suite.places(Kind.PAYLOAD))

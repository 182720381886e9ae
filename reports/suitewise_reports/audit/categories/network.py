"""11. Network Interception & API Mocking."""

from collections.abc import Iterator

from suitewise_reports.audit.categories.recurring import LIVE_SERVICES, MOCK_SERVICES, live_services
from suitewise_reports.audit.evidence.effects import Kind
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.audit.rubric import ANY, Action, Category, Fact, Reach, Reading, at_least

_ASSERT_PAYLOADS = Action(
    "Assert what the page sends",
    "For payments and orders, read `request.postDataJSON()` and compare it with what is expected.",
)
MOCKS = Reach(
    "mocks", "Tests that mock a request", at_least({5: 20, 4: 5, 3: ANY}, 2), MOCK_SERVICES
)
PAYLOADS = Fact("payloads", "A request's payload is checked", 4, _ASSERT_PAYLOADS)


def measure(suite: Suite) -> Iterator[Reading]:
    mocks = MOCKS.of(suite, Kind.MOCK)
    yield mocks
    yield live_services(suite)
    if mocks.value and suite.is_playwright:
        yield PAYLOADS.of(*suite.places(Kind.PAYLOAD))


CATEGORY = Category(
    11,
    "Network Interception & API Mocking",
    weight=1,
    impact="Without interception the tests share every outage of the services behind the page,"
    " and cannot bring about their errors.",
    signals=(MOCKS, LIVE_SERVICES, PAYLOADS),
    measure=measure,
    question="Which third-party services does the product call while these tests run?",
)

"""Knows an untyped value by the Playwright-only methods that are used on it."""

from collections.abc import Iterable

from suitewise.resolve.api_table import MEMBERS, TAKES_SELECTOR
from suitewise.resolve.playwright import PAGE, api
from suitewise.resolve.values import UNKNOWN, Value, join
from suitewise.syntax.nodes import Await, Call, Member, Node, Template, Text

PLAYWRIGHT_ONLY = frozenset(
    """
    locator frameLocator getByRole getByLabel getByText getByTestId getByPlaceholder getByAltText
    getByTitle goto waitForTimeout waitForLoadState waitForURL waitForSelector waitForFunction
    waitForResponse waitForRequest waitForNavigation setViewportSize addInitScript newPage
    newContext setInputFiles pressSequentially scrollIntoViewIfNeeded allTextContents allInnerTexts
    $eval $$eval fulfill
    """.split()
)
_NEED_NO_ARGUMENT = frozenset(
    """
    waitForLoadState waitForNavigation newPage newContext scrollIntoViewIfNeeded allTextContents
    allInnerTexts
    """.split()
)
# A Frame or FrameLocator is assumed only where the commoner interface beside it does not fit.
_CANDIDATES = (
    ("Page", "Frame"),
    ("Locator", "FrameLocator"),
    ("BrowserContext",),
    ("Browser",),
    ("Route",),
)


def from_usage(name: str, uses: Iterable[Node]) -> Value:
    """`uses` are the places where a variable or field of this name is read."""
    accesses = [
        use.parent for use in uses if isinstance(use.parent, Member) and use.parent.object is use
    ]
    names = {access.name for access in accesses if access.name}
    calls = [a.parent for a in accesses if isinstance(a.parent, Call) and a.parent.callee is a]
    is_page = name.lstrip("_#") == "page" and names <= MEMBERS["Page"].keys()
    if not any(is_playwright_only(call) or (is_page and _suits_page(call)) for call in calls):
        return UNKNOWN
    if is_page:
        return PAGE
    fitting = [[each for each in kin if names <= MEMBERS[each].keys()] for kin in _CANDIDATES]
    return join([api(kin[0]) for kin in fitting if kin] or [UNKNOWN])


def is_playwright_only(call: Call) -> bool:
    return call.name in PLAYWRIGHT_ONLY and (bool(call.args) or call.name in _NEED_NO_ARGUMENT)


def _suits_page(call: Call) -> bool:
    """Weaker evidence, which is enough for something that is called `page`."""
    if f"Page.{call.name}" in TAKES_SELECTOR:
        first = call.arg(0)
        return isinstance(first, (Text, Template)) or bool(first and isinstance(call.parent, Await))
    result = MEMBERS["Page"].get(call.name, "")
    return isinstance(call.parent, Await) and result.startswith("()Promise")

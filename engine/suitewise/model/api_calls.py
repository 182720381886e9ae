"""A call of Playwright's own API, and the kinds of step that its methods are."""

from enum import StrEnum
from functools import cache

from suitewise.resolve.api_table import MEMBERS, RUNS_IN_BROWSER, TAKES_FORCE, TAKES_SELECTOR
from suitewise.resolve.values import ApiMethod, Either, Maybe, Promise, Value, alternatives
from suitewise.source import Span
from suitewise.syntax.flow import holder_of
from suitewise.syntax.nodes import Call, Member, Node, Statement, Text
from suitewise.syntax.scopes import unaliased

ELEMENT_OWNERS = ("Page", "Frame", "Locator", "ElementHandle")
_DEVICES = ("Keyboard", "Mouse", "Touchscreen", "FileChooser")
STATE_READS = ("isVisible", "isHidden", "isEnabled", "isDisabled", "isChecked", "isEditable")
ACTIONS = frozenset(
    """
    click dblclick tap hover fill clear type press pressSequentially check uncheck setChecked
    selectOption setInputFiles focus blur dragTo dragAndDrop drop dispatchEvent selectText
    setFiles scrollIntoViewIfNeeded down up move wheel insertText
    """.split()
)
TEXT_ENTRY = ("fill", "type", "pressSequentially")
POSITIONS = ("first", "last", "nth")
NAVIGATIONS = ("goto", "reload", "goBack", "goForward")
READS = frozenset(STATE_READS).union(
    """
    count textContent innerText innerHTML inputValue getAttribute all allTextContents allInnerTexts
    $ $$ url title
    """.split()
)
REQUESTS = ("get", "head", "post", "put", "patch", "delete", "fetch")
ROUTING = ("route", "routeWebSocket", "onMessage", "exposeFunction", "exposeBinding")
LISTENING = ("on", "once", "addListener", "prependListener", "addLocatorHandler", *ROUTING)
LOCATOR_METHODS = MEMBERS["Locator"].keys()
FINDERS = frozenset(name for name, result in MEMBERS["Locator"].items() if result == "()Locator")
# The names under which at least one of Playwright's interfaces returns a promise.
ASYNC_METHODS = frozenset(
    name
    for members in MEMBERS.values()
    for name in members
    if members[name].startswith("()Promise")
)
# What a page does with a selector, and a locator by the same name.
SELECTOR_ACTIONS = [
    name
    for name, result in MEMBERS["Locator"].items()
    if f"Page.{name}" in TAKES_SELECTOR and result.startswith("()Promise")
]
EVENT_WAITS = ("waitForEvent", "waitForResponse", "waitForRequest", "waitForNavigation")


class Kind(StrEnum):
    """What a step is."""

    NAVIGATION = "navigation"
    ACTION = "action"
    WAIT = "wait"
    SLEEP = "sleep"
    READ = "read"
    ASSERTION = "assertion"
    # A handler that is put in place, or a wait that is started and awaited only later.
    LISTENER = "listener"
    REQUEST = "request"
    # Playwright's other calls, such as `setViewportSize`, `screenshot` and `close`.
    OTHER = "other"
    # Code that is out of sight, and so may do any of the above.
    UNKNOWN = "unknown"


class ApiCall:
    """A call that is known to go to one of Playwright's methods.

    `owners` has several interfaces where the receiver may be, say, a Page or a Locator.
    """

    __slots__ = ("call", "name", "owners", "selector", "result")

    def __init__(self, call: Call, method: ApiMethod, owners: tuple[str, ...]) -> None:
        self.call = call
        self.name = method.name
        self.owners = owners
        self.selector: Node | None = call.args[0] if method.takes_selector and call.args else None
        self.result = method.result

    def on(self, *interfaces: str) -> bool:
        return _are_among(self.owners, interfaces)

    @property
    def span(self) -> Span:
        return method_span(self.call)

    @property
    def is_async(self) -> bool:
        return type(self.result) is Promise

    @property
    def takes_force(self) -> bool:
        return f"{self.owners[0]}.{self.name}" in TAKES_FORCE

    @property
    def kind(self) -> Kind | None:
        """None for a call that only builds or looks up an object, as `getByRole` does."""
        kind = _kind_of(self.name, self.owners, type(self.result) is Promise)
        if (
            self.name in RUNS_IN_BROWSER
            and kind is Kind.UNKNOWN
            and not isinstance(holder_of(self.call), Statement)
        ):
            # A script whose result is taken is there to read the page.
            return Kind.READ
        return kind


@cache
def _are_among(owners: tuple[str, ...], interfaces: tuple[str, ...]) -> bool:
    return all(owner in interfaces for owner in owners)


@cache
def _kind_of(name: str, owners: tuple[str, ...], is_async: bool) -> Kind | None:
    if name in LISTENING:
        return Kind.LISTENER
    if name in READS and _are_among(owners, ELEMENT_OWNERS):
        return Kind.READ
    if not is_async:
        return None
    if name.startswith("waitFor"):
        return Kind.SLEEP if name == "waitForTimeout" else Kind.WAIT
    if name in NAVIGATIONS:
        return Kind.NAVIGATION
    if name in ACTIONS and _are_among(owners, (*ELEMENT_OWNERS, *_DEVICES)):
        return Kind.ACTION
    if name in REQUESTS and _are_among(owners, ("APIRequestContext",)):
        return Kind.REQUEST
    return Kind.UNKNOWN if name in RUNS_IN_BROWSER and name != "addInitScript" else Kind.OTHER


def as_api_call(call: Call, callee: Value) -> ApiCall | None:
    if type(callee) is ApiMethod:
        return ApiCall(call, callee, (callee.owner,))
    if type(callee) not in (Either, Maybe):
        return None
    options = alternatives(callee)
    methods = [each for each in options if isinstance(each, ApiMethod)]
    if len(methods) != len(options) or len({method.name for method in methods}) != 1:
        return None
    shared = min(methods, key=lambda method: method.takes_selector)
    return ApiCall(call, shared, tuple(method.owner for method in methods))


def method_span(call: Call) -> Span:
    """From the method's name to the end of the call, leaving out a long receiver."""
    callee = call.callee
    start = callee.name_start if isinstance(callee, Member) and callee.index is None else call.start
    return Span(start, call.end)


def event_of(call: Call) -> str:
    """What an `on` or a `waitForEvent` listens for. Empty if that is not known."""
    given = unaliased(call.args[0]) if call.args else None
    return given.value if isinstance(given, Text) else ""

"""A call of Playwright's own API."""

from suitewise.resolve.values import ApiMethod, Value, alternatives
from suitewise.source import Span
from suitewise.syntax.nodes import Call, Member, Node

ELEMENT_OWNERS = ("Page", "Frame", "Locator", "ElementHandle")
STATE_READS = ("isVisible", "isHidden", "isEnabled", "isDisabled", "isChecked", "isEditable")
ACTIONS = frozenset(
    """
    click dblclick tap hover fill clear type press pressSequentially check uncheck setChecked
    selectOption setInputFiles focus blur dragTo dragAndDrop dispatchEvent selectText
    scrollIntoViewIfNeeded down up move wheel insertText
    """.split()
)
NAVIGATIONS = ("goto", "reload", "goBack", "goForward")


class ApiCall:
    """`owners` has several interfaces where the receiver may be, say, a Page or a Locator."""

    __slots__ = ("call", "name", "owners", "selector", "result")

    def __init__(self, call: Call, method: ApiMethod, owners: tuple[str, ...]) -> None:
        self.call = call
        self.name = method.name
        self.owners = owners
        self.selector: Node | None = call.args[0] if method.takes_selector and call.args else None
        self.result = method.result

    def on(self, *interfaces: str) -> bool:
        return all(owner in interfaces for owner in self.owners)


def as_api_call(call: Call, callee: Value) -> ApiCall | None:
    if type(callee) is ApiMethod:
        return ApiCall(call, callee, (callee.owner,))
    options = alternatives(callee)
    methods = [each for each in options if isinstance(each, ApiMethod)]
    if len(methods) != len(options) or len({method.name for method in methods}) != 1:
        return None
    shared = min(methods, key=lambda method: method.takes_selector)
    return ApiCall(call, shared, tuple(method.owner for method in methods))


def method_span(call: Call) -> Span:
    """From the method's name to the end of the call, leaving out a long receiver."""
    callee = call.callee
    is_dotted = isinstance(callee, Member) and callee.index is None
    return Span(
        callee.name_start if isinstance(callee, Member) and is_dotted else call.start, call.end
    )

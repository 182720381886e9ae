"""Turns selectors into locators, and finds what a read looks at."""

from typing import NamedTuple

from suitewise.model.api_calls import ApiCall
from suitewise.model.assertions import Assertion
from suitewise.model.file import SuiteFile
from suitewise.model.reads import Read
from suitewise.rewrites.text import receiver_text, text_of
from suitewise.rule import Change
from suitewise.syntax.nodes import Member, ObjectLiteral, Property, Spread

STATE_MATCHERS = {
    "isVisible": "toBeVisible",
    "isHidden": "toBeHidden",
    "isEnabled": "toBeEnabled",
    "isDisabled": "toBeDisabled",
    "isChecked": "toBeChecked",
    "isEditable": "toBeEditable",
}
# These do not wait for the element, so no time limit of theirs gives way to the assertion's.
INSTANT = ("isVisible", "isHidden", "count", "url", "all", "allTextContents", "allInnerTexts")


class Target(NamedTuple):
    """What a read looks at, with its own arguments and its `timeout: …` entry if it has one."""

    locator: str
    arguments: list[str]
    timeout: list[str]


def target_of(file: SuiteFile, api: ApiCall) -> Target | None:
    """None where the read has options that are out of sight, or that no matcher has."""
    locator, args = receiver_text(file, api.call), api.call.args[bool(api.selector) :]
    if locator is None or any(isinstance(arg, Spread) for arg in api.call.args):
        return None
    count = int(api.name == "getAttribute")
    own, options = args[:count], args[count:]
    if len(own) < count or options[1:] or not all(type(each) is ObjectLiteral for each in options):
        return None
    timeout, is_strict = [], False
    for entry in options[0].children() if options else ():
        if not isinstance(entry, Property):
            return None
        value = file.constant(entry.value)
        if entry.name == "strict" and isinstance(value, bool):
            is_strict = value
        elif entry.name != "timeout":
            return None
        elif value != 0 or api.name not in INSTANT:
            timeout = [text_of(file, entry)]
    if api.selector:
        # A page's methods take the first of several matches, where a locator fails.
        locator += f".locator({text_of(file, api.selector)}){'' if is_strict else '.first()'}"
    elif not api.on("Page" if api.name == "url" else "Locator"):
        return None
    return Target(locator, [text_of(file, arg) for arg in own], timeout)


def matcher_call(target: Target, matcher: str, expected: str = "", option: str = "") -> str:
    entries = ", ".join(filter(None, (option, *target.timeout)))
    arguments = (*target.arguments, expected, f"{{ {entries} }}" if entries else "")
    return f"{matcher}({', '.join(filter(None, arguments))})"


def restated(
    file: SuiteFile, assertion: Assertion, subject: str, matcher: str
) -> tuple[Change, ...]:
    """Keeps the `expect` and its message; replaces the subject and all after the parenthesis."""
    assert assertion.subject is not None
    old = file.script.outer_span(assertion.subject)
    return (
        Change(old.start, old.end, subject),
        Change(file.script.outer_span(assertion.expect).end, assertion.whole.end, f".{matcher}"),
    )


def asserting(file: SuiteFile, read: Read, matcher: str) -> tuple[Change, ...]:
    """Turns an awaited read into the assertion of what it asks."""
    call = read.call
    target = target_of(file, read.api) if read.is_direct and file.has_expect(call) else None
    if target is None:
        return ()
    text = f"expect({target.locator}).{matcher_call(target, matcher)}"
    return (Change(call.start, call.end, text),)


def through_locator(file: SuiteFile, api: ApiCall, rest: str) -> tuple[Change, ...] | None:
    """Turns `page.method(selector, …)` into `page.locator(selector)` followed by `rest`."""
    call, callee = api.call, api.call.callee
    if api.selector is None or not isinstance(callee, Member) or callee.index is not None:
        return None
    if call.type_args or isinstance(api.selector, Spread) or _sets_strict(file, api):
        return None
    if file.script.outer_span(callee).end != callee.end:
        return None
    text = f"locator({text_of(file, api.selector)}){rest}"
    return (Change(callee.name_start, call.end, text),)


def _sets_strict(file: SuiteFile, api: ApiCall) -> bool:
    """A locator's methods have no such option."""
    if "eval" in api.name:
        return False
    return any(file.literals(arg, "strict").found for arg in api.call.args[1:])

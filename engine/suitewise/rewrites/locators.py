"""Turns selectors into locators, and reads into assertions that retry."""

from typing import NamedTuple

from suitewise.model.api_calls import ApiCall
from suitewise.model.assertions import Assertion
from suitewise.model.file import SuiteFile
from suitewise.model.reads import Read
from suitewise.rewrites.awaits import awaiting
from suitewise.rewrites.text import has_await, receiver_text, text_of
from suitewise.rule import Change, Fix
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
_INSTANT = ("isVisible", "isHidden", "count", "allTextContents", "allInnerTexts")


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
        elif value != 0 or api.name not in _INSTANT:
            timeout = [text_of(file, entry)]
    if api.selector:
        # A page's methods take the first of several matches, where a locator fails.
        locator += f".locator({text_of(file, api.selector)}){'' if is_strict else '.first()'}"
    elif not api.on("Locator"):
        return None
    return Target(locator, [text_of(file, arg) for arg in own], timeout)


def _matcher_call(target: Target, matcher: str, expected: str = "", option: str = "") -> str:
    entries = ", ".join(filter(None, (option, *target.timeout)))
    arguments = (*target.arguments, expected, f"{{ {entries} }}" if entries else "")
    return f"{matcher}({', '.join(filter(None, arguments))})"


def _retries(api: ApiCall, target: Target) -> str:
    is_limit_new = api.name not in _INSTANT and not target.timeout
    return "retries within the expect timeout" if is_limit_new else "retries"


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


def _inline_target(file: SuiteFile, assertion: Assertion, read: Read) -> Target | None:
    """For a read that stands in the `expect`. What is expected will be worked out before it."""
    if not read.is_direct or read.call.parent is not assertion.subject:
        return None
    if not assertion.compares_once or has_await(assertion.expected):
        return None
    return target_of(file, read.api)


def retrying(file: SuiteFile, assertion: Assertion, read: Read, matcher: str) -> Fix | None:
    """Hands a web-first matcher the locator, in place of what was read from it."""
    target = _inline_target(file, assertion, read)
    if target is None:
        return None
    is_state = read.api.name in STATE_MATCHERS
    expected = "" if is_state or not assertion.expected else text_of(file, assertion.expected)
    option = "useInnerText: true" if "nnerText" in read.api.name else ""
    call = _matcher_call(target, matcher, expected, option)
    title = f"Use {matcher}, which {_retries(read.api, target)}"
    if matcher.endswith("Text") and assertion.matcher != "toMatch":
        title += " and normalizes whitespace"
    return Fix(
        title, (*awaiting(assertion.whole), *restated(file, assertion, target.locator, call))
    )


def polling(file: SuiteFile, assertion: Assertion, read: Read) -> Fix | None:
    """Keeps the read and the matcher as they are, and repeats them."""
    target, expect = _inline_target(file, assertion, read), assertion.expect
    if target is None or assertion.subject is None or assertion.is_soft or has_await(read.call):
        return None
    message = expect.arg(1)
    if message and target.timeout:
        return None
    options = f", {{ {target.timeout[0]} }}" if target.timeout else ""
    subject = file.script.outer_span(assertion.subject)
    callee_end = file.script.outer_span(expect.callee).end
    changes = (
        *awaiting(assertion.whole),
        Change(callee_end, callee_end, ".poll"),
        Change(subject.start, subject.end, f"() => {text_of(file, read.call)}{options}"),
    )
    return Fix(f"Use expect.poll, which {_retries(read.api, target)}", changes)


def asserting(file: SuiteFile, read: Read, matcher: str) -> tuple[Change, ...]:
    """Turns an awaited read into the assertion of what it asks."""
    call = read.call
    target = target_of(file, read.api) if read.is_direct and file.has_expect(call) else None
    if target is None:
        return ()
    text = f"expect({target.locator}).{_matcher_call(target, matcher)}"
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

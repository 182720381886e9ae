"""Turns an assertion on something that was read once into one that reads it until it is right."""

from suitewise.model.api_calls import READS
from suitewise.model.assertions import Assertion
from suitewise.model.file import SuiteFile
from suitewise.model.reads import Read
from suitewise.model.steps import Step
from suitewise.resolve.api_table import PLAIN_MATCHERS
from suitewise.rewrites.awaits import awaiting, can_await
from suitewise.rewrites.locators import (
    INSTANT,
    STATE_MATCHERS,
    Target,
    matcher_call,
    restated,
    target_of,
)
from suitewise.rewrites.text import has_await, text_of
from suitewise.rewrites.variables import CONSUMING, Inlined, inlined
from suitewise.rule import Change, Fix
from suitewise.syntax.nodes import Assign, Await, Call, Function, Member, Name, Node, Unary

_POLLABLE = PLAIN_MATCHERS - {"toMatchSnapshot", "toThrow", "toThrowError"}


def retrying(file: SuiteFile, assertion: Assertion, read: Read, matcher: str | None) -> Fix | None:
    """Hands a web-first matcher the locator in place of the read. Where none fits, it polls."""
    target = target_of(file, read.api) if read.is_direct else None
    subject = _subject(file, assertion, read) if target or not read.is_direct else None
    if subject is None:
        return None
    if target is None or matcher is None or not _fits(subject, assertion, read, matcher):
        return _polling(file, assertion, read, target, subject)
    is_state = read.api.name in STATE_MATCHERS
    expected = "" if is_state or not assertion.expected else text_of(file, assertion.expected)
    is_text = matcher.endswith("Text")
    option = "useInnerText: true" if is_text and "nnerText" in read.api.name else ""
    call = matcher_call(target, matcher, expected, option)
    title = f"Use {matcher}, which {_retries(read, target)}"
    if is_text and assertion.matcher != "toMatch":
        title += " and normalizes whitespace"
    return _fix(title, assertion, subject, restated(file, assertion, target.locator, call))


def _polling(
    file: SuiteFile, assertion: Assertion, read: Read, target: Target | None, subject: Inlined
) -> Fix | None:
    """Keeps the read, what is made of it and the matcher as they are, and repeats them."""
    expect = assertion.expect
    if assertion.is_soft or assertion.matcher not in _POLLABLE:
        return None
    if expect.arg(1) and target and target.timeout:
        return None
    parts = (subject.subject, *subject.values.values())
    if not all(_can_be_repeated(file, part) for part in parts):
        return None
    whole = subject.behind(subject.subject)
    if target and read.api.name.startswith("all") and _links(subject, read) == ["length"]:
        look = f"() => {target.locator}.count()"
    elif (
        isinstance(whole, Await) and whole.value.contains(read.call) and not has_await(whole.value)
    ):
        look = f"() => {text_of(file, whole.value)}"
    else:
        look = f"{'async ' if any(map(has_await, parts)) else ''}() => {subject.text(file)}"
    options = f", {{ {target.timeout[0]} }}" if target and target.timeout else ""
    old = file.script.outer_span(subject.subject)
    callee_end = file.script.outer_span(expect.callee).end
    changes = (Change(callee_end, callee_end, ".poll"), Change(old.start, old.end, look + options))
    return _fix(f"Use expect.poll, which {_retries(read, target)}", assertion, subject, changes)


def _fix(title: str, assertion: Assertion, subject: Inlined, changes: tuple[Change, ...]) -> Fix:
    if subject.kept:
        title += f", and read `{subject.kept}` after it"
    return Fix(title, (*awaiting(assertion.whole), *changes, *subject.changes))


def _retries(read: Read, target: Target | None) -> str:
    is_limit_new = target is None or (read.api.name not in INSTANT and not target.timeout)
    return "retries within the expect timeout" if is_limit_new else "retries"


def _subject(file: SuiteFile, assertion: Assertion, read: Read) -> Inlined | None:
    """What is expected will be worked out before the read, so it must not wait."""
    if assertion.call is None or not assertion.compares_once or not can_await(assertion.whole):
        return None
    if any(map(has_await, (*assertion.call.args, *assertion.expect.args[1:]))):
        return None
    subject = inlined(file, assertion, read.call)
    # What has not loaded lacks anything. Only the later checks of that same value show that it had.
    asks_for_a_lack = assertion.is_negated and assertion.matcher.startswith(
        ("toContain", "toMatch")
    )
    return None if subject and subject.kept and asks_for_a_lack else subject


def _links(subject: Inlined, read: Read) -> list[str] | None:
    """What is done to the value on its way to the check. None for what no matcher does."""
    node, links = subject.behind(subject.subject), []
    while node is not read.call:
        match node:
            case Await():
                inner = node.value
            case Unary(operator="!") if read.api.name in STATE_MATCHERS:
                inner = node.value
            case Member(name="length"):
                inner = node.object
                links.append("length")
            case Call(name="trim", callee=Member(object=inner)):
                links.append("trim")
            case _:
                return None
        node = subject.behind(inner)
    return links


def _fits(subject: Inlined, assertion: Assertion, read: Read, matcher: str) -> bool:
    links = _links(subject, read)
    if matcher.endswith("Count") and read.api.name != "count":
        return links == ([] if assertion.matcher == "toHaveLength" else ["length"])
    trims = matcher.endswith("Text") and assertion.matcher != "toMatch"
    return links == [] or (trims and links == ["trim"])


def _can_be_repeated(file: SuiteFile, expression: Node) -> bool:
    """Whether it only looks, itself and in its helpers."""
    code = {expression}
    for call in file.calls_within(expression):
        steps = file.steps_of(call)
        if not all(map(_only_looks, steps)):
            return False
        functions = (each.call.function for step in steps for each in step.stack[1:])
        code.update(filter(None, (file.helper(call), *functions)))
    return not any(_changes_something(node, part) for part in code for node in part.walk())


def _only_looks(step: Step) -> bool:
    api = step.operation.api
    return api is not None and (api.name in READS or api.name in ("waitFor", "waitForSelector"))


def _changes_something(node: Node, code: Node) -> bool:
    """Other than a helper's own variables."""
    if isinstance(node, Assign) and node.operator != "declare":
        changed: Node | None = node.target
    elif isinstance(node, Call) and node.name in CONSUMING:
        changed = node.receiver
    else:
        return False
    binding = changed.binding if isinstance(changed, Name) else None
    is_own = isinstance(code, Function) and binding and binding.function is code
    return not is_own or (binding is not None and binding.kind == "param")

"""Makes a wait of what only looked like one."""

from suitewise.model.api_calls import ApiCall
from suitewise.model.file import SuiteFile
from suitewise.model.idle_waits import has_misplaced_options
from suitewise.model.primitives import Primitive, primitive_of
from suitewise.model.promises import is_result_unused
from suitewise.patterns import pattern
from suitewise.rewrites.locators import target_of
from suitewise.rewrites.text import arguments_text, has_await, receiver_text, text_of
from suitewise.rule import Change, Fix
from suitewise.syntax.nodes import (
    Binary,
    Call,
    Constant,
    Function,
    Member,
    Name,
    Node,
    ObjectLiteral,
    Property,
    Spread,
)

_ASYNC = pattern(rb"async\s*")


def waiting_for_state(file: SuiteFile, read: ApiCall) -> Fix | None:
    """Gives the answer of `isVisible` or `isHidden` once it is yes, or once its time is up."""
    call, target = read.call, target_of(file, read)
    if target is None or not target.timeout or has_await(call):
        return None
    if not _has_a_sure_limit(file, call.args[-1]):
        return None
    state = read.name.removeprefix("is").lower()
    wait = f"{target.locator}.waitFor({{ state: '{state}', {target.timeout[0]} }})"
    if _falls_back_on_false(call):
        answer = "() => true"
    else:
        # A second look, and no plain `false`: an ambiguous locator must still fail the test.
        answer = f"() => true, () => {target.locator}.{read.name}()"
    title = f"Wait for it, which takes the whole timeout where it is never {state}"
    return Fix(title, (Change(call.start, call.end, f"{wait}.then({answer})"),))


def _has_a_sure_limit(file: SuiteFile, options: Node) -> bool:
    """With `undefined` for a limit, the wait would last until the test times out."""
    entry = options.get("timeout") if isinstance(options, ObjectLiteral) else None
    limit = entry.value if entry else None
    if isinstance(limit, Name) and (binding := limit.binding):
        is_parameter = binding.kind == "param" and not binding.path
        limit = (binding.value if is_parameter else binding.default) or limit
    if isinstance(limit, Binary) and limit.operator in ("??", "||"):
        limit = limit.right
    return primitive_of(file, limit) is Primitive.NUMBER


def _falls_back_on_false(call: Call) -> bool:
    link = call.parent
    catch = link.parent if isinstance(link, Member) and link.name == "catch" else None
    handler = catch.arg(0) if isinstance(catch, Call) else None
    answer = handler.body if isinstance(handler, Function) else None
    return isinstance(answer, Constant) and answer.word == "false"


def asking_again(file: SuiteFile, wait: ApiCall) -> Fix | None:
    """Has a `waitForFunction` with an async predicate ask until the answer is yes."""
    call, predicate = wait.call, wait.call.args[0]
    if isinstance(predicate, Function) and predicate.returns is None:
        keyword = _ASYNC.match(file.source.data, predicate.start)
        # Any other result may itself be a promise.
        are_plain = all(primitive_of(file, each) is Primitive.BOOLEAN for each in predicate.results)
        if keyword and are_plain and not has_await(predicate):
            change = Change(predicate.start, keyword.end(), "")
            return Fix("Remove `async`, so that it waits until the answer is true", (change,))
    if receiver_text(file, call) is None or any(type(arg) is Spread for arg in call.args):
        return None
    if has_await(call) or not (file.has_expect(call) and is_result_unused(file, call)):
        return None
    count = 1 if has_misplaced_options(file, wait) else 2
    own, options = call.args[:count], call.arg(count)
    if options is not None and not isinstance(options, ObjectLiteral):
        return None
    entries = []
    for entry in options.items if options else ():
        if isinstance(entry, Property) and entry.name == "timeout":
            entries.append(text_of(file, entry))
        elif not isinstance(entry, Property) or entry.name != "polling":
            return None
        elif isinstance(file.constant(entry.value), float):
            entries.append(f"intervals: [{text_of(file, entry.value)}]")
    if isinstance(own[-1], Constant) and own[-1].word == "undefined":
        own = own[:1]
    look = f"() => {receiver_text(file, call)}.evaluate({arguments_text(file, own)})"
    given = f", {{ {', '.join(entries)} }}" if entries else ""
    limit = "" if options and options.get("timeout") else " within the expect timeout"
    change = Change(call.start, call.end, f"expect.poll({look}{given}).toBeTruthy()")
    return Fix(f"Use expect.poll, which fails unless the answer is true{limit}", (change,))

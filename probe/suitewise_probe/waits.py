"""Writes the waits that may stand for what was seen: an address, an element, a response."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import yaml

from suitewise import wordlists
from suitewise.model.file import SuiteFile
from suitewise.rewrites import receiver_text
from suitewise.runs.probed import Replacement
from suitewise.syntax.flow import statement_of, statements_before
from suitewise.syntax.nodes import Call, Member, Name, Text
from suitewise_probe.sleep_sites import SleepSite
from suitewise_probe.timeline import Nap, Outcome, Request, general_path

_ENTRY = re.compile(r'(\w+)(?: ("(?:\\.|[^"\\])*"))?(?: \[.*\])?')
# The roles that tell how a page is doing, the most telling first. The others hold its data.
_SIGNALS = ("status", "alert", "dialog", "alertdialog", "heading", "progressbar", "button")
_PLAIN_TEXT = ("text", "paragraph")
_LONGEST_TEXT = 60
_MOST_OF_A_KIND = 2


class Element(NamedTuple):
    role: str
    name: str
    text: str


def waits_for(
    sleep: SleepSite,
    passages: Sequence[tuple[Outcome, Nap]],
    by_response: bool,
    taken: Collection[str],
) -> list[Replacement]:
    """Those that fit every passage through the sleep, the best first."""
    page = _page_at(sleep.file, sleep.call)
    if page is None or not passages:
        return []

    def common(found: list[list[Replacement]]) -> list[Replacement]:
        shared = [each for each in found[0] if all(each in other for other in found)]
        return list(dict.fromkeys(shared))[:_MOST_OF_A_KIND]

    naps = [nap for _, nap in passages]
    addresses = common([list(_address_waits(sleep.file, page, nap)) for nap in naps])
    shown = common([list(_element_waits(sleep, page, nap.before, nap.after)) for nap in naps])
    gone = common([list(_element_waits(sleep, page, nap.after, nap.before, True)) for nap in naps])
    responses = common([list(_response_waits(sleep, *each, taken)) for each in passages])
    responses = responses if by_response else []
    # What a page shows depends on the test, and a helper has to serve the next test too.
    is_shared = sleep.file.test_around(sleep.call) is None
    return [*addresses, *(responses + shown if is_shared else shown + responses), *gone]


def response_wait(
    file: SuiteFile, call: Call, outcome: Outcome, request: Request, taken: Collection[str] = ()
) -> Replacement | None:
    """A wait to stand at `call`. It starts before the statement that led to the request."""
    page, trigger = _page_at(file, call), outcome.trigger(request.start)
    calls = trigger.step.stack if trigger and trigger.step else ()
    own = [each.call for each in calls if each.context.module is file.module]
    earlier = enumerate(statements_before(call), 1)
    starts = next((number for number, one in earlier if any(map(one.contains, own))), None)
    if page is None or starts is None:
        return None
    code = (
        f"{page}.waitForResponse(\n  (response) =>\n"
        f"    response.request().method() === {_quoted(file, request.method)} &&\n"
        f"    {_is_path(file, 'new URL(response.url()).pathname', request.path)},\n)"
    )
    return Replacement(str(request), code, starts, _free_name(file, request.path, taken))


def _response_waits(
    sleep: SleepSite, outcome: Outcome, nap: Nap, taken: Collection[str]
) -> Iterator[Replacement]:
    """The last response first, since the earlier ones have come by then. Then the writes."""
    ended = [each for each in outcome.requests if nap.start < each.end <= nap.end and not each.cut]
    ended.sort(key=lambda each: -each.end)
    repeats = Counter(map(str, ended))
    for request in ended[:1] + sorted(ended[1:], key=lambda each: not each.writes):
        wait = response_wait(sleep.file, sleep.call, outcome, request, taken)
        if wait and repeats[str(request)] == 1:
            yield wait


def _address_waits(file: SuiteFile, page: str, nap: Nap) -> Iterator[Replacement]:
    if nap.before and nap.after:
        old, new = (general_path(file.mask(each["path"])) for each in (nap.before, nap.after))
        if old != new:
            code = f"{page}.waitForURL((url) => {_is_path(file, 'url.pathname', new)})"
            yield Replacement(f"the address {new}", code)


def _element_waits(
    sleep: SleepSite,
    page: str,
    without: dict[str, Any] | None,
    within: dict[str, Any] | None,
    is_gone: bool = False,
) -> Iterator[Replacement]:
    """For each element that one description of the page has once, and the other not at all."""
    if not (without and within and "outline" in without and "outline" in within):
        return
    absent, present = _elements_in(without["outline"]), _elements_in(within["outline"])
    found = [
        each
        for each in present
        if not any(_matches(each, other) for other in absent)
        and sum(_matches(each, other) for other in present) == 1
        and _is_stable(sleep, each)
    ]
    found.sort(key=lambda each: (*_SIGNALS, each.role).index(each.role))
    file = sleep.file
    for role, name, text in found:
        holders = sum(text.lower() in f"{one.name} {one.text}".lower() for one in absent + present)
        if name:
            locator = (
                f"getByRole({_quoted(file, role)}, {{ name: {_quoted(file, name)}, exact: true }})"
            )
        elif role == "text" and holders == 1:
            # It may share its element with other text, and then no exact match finds it.
            locator = f"getByText({_quoted(file, text)})"
        elif role in _PLAIN_TEXT:
            locator = f"getByText({_quoted(file, text)}, {{ exact: true }})"
        else:
            locator = (
                f"getByRole({_quoted(file, role)}).filter({{ hasText: {_quoted(file, text)} }})"
            )
        state = f"{{ state: {_quoted(file, 'hidden')} }}" if is_gone else ""
        what = f'the {"text" if role in _PLAIN_TEXT else role} "{name or text}"{" to go" * is_gone}'
        yield Replacement(what, f"{page}.{locator}.waitFor({state})")


def _matches(wanted: Element, other: Element) -> bool:
    """Whether the locator that is written for one element would find the other."""
    if wanted.name:
        return wanted[:2] == other[:2]
    if wanted.role in _PLAIN_TEXT:
        return wanted.text in other[1:]
    return wanted.role == other.role and wanted.text.lower() in f"{other.name} {other.text}".lower()


def _is_stable(sleep: SleepSite, element: Element) -> bool:
    """Whether its words will be the same tomorrow, and in a helper, for every test."""
    file, words = sleep.file, element.name or element.text
    if len(words) > _LONGEST_TEXT or not any(map(str.isalpha, words)) or file.mask(words) != words:
        return False
    test = file.test_around(sleep.call)
    if test and words in file.source.slice(test.call):
        return True
    if element.role not in (*_SIGNALS, *_PLAIN_TEXT) or re.search(r"[\d@]", words):
        return False
    return test is not None or not any(given in words for given in _data_of(sleep))


def _data_of(sleep: SleepSite) -> set[str]:
    """The texts that the tests type in, or hand to their helpers."""
    steps = (step for test in sleep.tests for step in test.steps)
    calls = {each.call for step in steps for each in step.stack if each.called or each.api}
    return {arg.value for call in calls for arg in call.args if isinstance(arg, Text)} - {""}


def _elements_in(outline: str) -> list[Element]:
    """Reads Playwright's ARIA snapshot."""
    try:
        pending = [yaml.load(outline, yaml.BaseLoader)]
    except yaml.YAMLError:
        return []
    found = []
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += reversed(node)
        for key, inner in node.items() if isinstance(node, dict) else [(node, "")]:
            if isinstance(key, str) and (entry := _ENTRY.fullmatch(key)):
                text = inner if isinstance(inner, str) else ""
                found.append(Element(entry[1], json.loads(entry[2] or '""'), text))
            if isinstance(inner, list):
                pending.append(inner)
    return found


def _page_at(file: SuiteFile, call: Call) -> str | None:
    """What the code around a call names its page."""
    if call.receiver and file.is_a(call.receiver, "Page"):
        return receiver_text(file, call)
    statement = statement_of(call)
    nearby = [node for one in (statement, *statements_before(call)) for node in one.walk(False)]
    names = [node for node in nearby if isinstance(node, (Name, Member))]
    for function in call.function.outward() if call.function else ():
        bindings = (binding.node for group in function.params for binding in group)
        names += (node for node in bindings if isinstance(node, Name))
    for interface, suffix in (("Page", ""), ("Locator", ".page()")):
        for node in names:
            text = file.source.slice(node)
            if re.fullmatch(r"[\w$#.]+", text) and file.is_a(node, interface):
                return text + suffix
    return None


def _is_path(file: SuiteFile, subject: str, path: str) -> str:
    if "*" not in path:
        return f"{subject} === {_quoted(file, path)}"
    escaped = re.sub(r"[^\w*%-]", lambda sign: f"\\{sign[0]}", path).replace("*", "[^/]+")
    return f"/^{escaped}$/.test({subject})"


def _free_name(file: SuiteFile, path: str, taken: Collection[str]) -> str:
    words = [word for word in wordlists.words(path) if word.isalpha()]
    stem = f"{words[-1]}Response" if words else "pageResponse"
    names = (f"{stem}{number if number > 1 else ''}" for number in count(1))
    return next(name for name in names if name not in taken and name not in file.source.text)


def _quoted(file: SuiteFile, text: str) -> str:
    """In the quotes that the file uses most, and in ASCII if it is not saved as UTF-8."""
    double = json.dumps(text, ensure_ascii=file.source.encoding != "utf-8")
    if file.source.text.count('"') > file.source.text.count("'"):
        return double
    return "'" + double[1:-1].replace('\\"', '"').replace("'", "\\'") + "'"

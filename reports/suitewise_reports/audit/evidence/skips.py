"""Why a test is switched off, and under which ticket."""

import re
from collections.abc import Sequence

from suitewise.model.file import SuiteFile
from suitewise.source import Span
from suitewise.syntax.nodes import Call, Member, Node, Property, Text
from suitewise_reports.audit.evidence.cases import Skip
from suitewise_reports.audit.evidence.location import Place, place_of
from suitewise_reports.audit.evidence.vocabulary import TICKET

_DIRECTIVE = re.compile(
    r"(?:eslint|suitewise|qaiq)-disable.*?(?: -- |$)|@ts-\S+|suitewise-quality.*"
)
_EXCUSE = re.compile(r"todo|fixme|skip|flak|because|broken|\bbug", re.IGNORECASE)
_MOST_COMMENTS = 8


def skip_in_code(
    file: SuiteFile, call: Call, about: Sequence[Node], given: Sequence[Node] = ()
) -> Skip:
    """`about` are titles and details, which may name a ticket. `given` may hold the reason."""
    reasons = [text for node in given if isinstance(text := file.constant(node), str)]
    reasons += _comments_at(file, call)
    annotating = (each for each in file.calls_within(call) if _annotates(each, call))
    about = [*about, *(arg for each in annotating for arg in each.args)]
    reasons += [
        node.value.value
        for each in about
        for node in each.walk()
        if isinstance(node, Property) and node.name == "description"
        if isinstance(node.value, Text)
    ]
    return skip_at(place_of(file, call), reasons, [file.source.slice(node) for node in about])


def skip_at(place: Place, reasons: Sequence[str], mentions: Sequence[str]) -> Skip:
    lines = (line.strip(" \t*/#") for reason in reasons for line in reason.splitlines())
    reason = " ".join(" ".join(_DIRECTIVE.sub("", line) for line in dict.fromkeys(lines)).split())
    ticket = TICKET.search(" ".join((*reasons, *mentions)))
    return Skip(place, reason, ticket[0].rstrip(".,;") if ticket else "")


def _annotates(call: Call, test: Call) -> bool:
    """`test.info().annotations.push(…)`, in that test's own body."""
    receiver = call.receiver
    is_push = call.name == "push" and call.function in test.args
    return is_push and isinstance(receiver, Member) and receiver.name == "annotations"


def _comments_at(file: SuiteFile, call: Call) -> list[str]:
    """Those right above a call, at the end of its line, or first in its callback."""
    source, script = file.source, file.script
    found: list[str] = []
    offset = call.start
    while (comment := script.comment_before(offset)) and len(found) < _MOST_COMMENTS:
        gap = source.data[comment.end : offset]
        line_start = source.line_starts[source.line_of(comment.start) - 1]
        if gap.strip() or gap.count(b"\n") > 1 or source.data[line_start : comment.start].strip():
            break
        found.insert(0, comment.text)
        offset = comment.start
    line = source.line_of(call.start)
    for number in range(line, min(line + 1, source.line_of(call.end)) + 1):
        start, end = source.line_span(number)
        comment = script.comment_before(end)
        if comment and comment.start > max(start, call.start) - 1:
            stands_alone = not source.slice(Span(start, comment.start)).strip()
            # The first comment of a body is most often about its first step.
            explains = _EXCUSE.search(comment.text) or TICKET.search(comment.text)
            if number == line or (stands_alone and explains):
                found.append(comment.text)
    return found

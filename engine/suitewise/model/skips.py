"""Why a test is switched off, and under which ticket."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from suitewise import wordlists
from suitewise.model.declarations import SKIPS, Declaration, title_of
from suitewise.patterns import pattern
from suitewise.reasons import reason_problem, ticket_in
from suitewise.syntax.flow import path_outward
from suitewise.syntax.nodes import Await, Branch, Call, Constant, Node, Property

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_DIRECTIVE = pattern(r"(\w+)-\S+.*?(?:--|$)", re.DOTALL)
_NO_PROSE = pattern(r"suitewise-.*|@ts-.*|await .*|.*[;{]", re.DOTALL)


class Skip(NamedTuple):
    """A call that switches tests off, with what its author said about that."""

    call: Call
    reason: str
    ticket: str

    @property
    def is_explained(self) -> bool:
        return bool(self.reason or self.ticket)


def skips_in(file: "SuiteFile") -> Iterator[Skip]:
    """Those that hold on every run. One inside a skipped describe adds nothing to that one."""
    declarations = file.declarations
    for each in (*file.tests, *file.describes):
        # A wrapper such as `knownBug(…)` gives its reason by its name or in another argument.
        is_plain = not each.wrapped or (each.call.name in SKIPS and len(each.call.args) == 2)
        if is_plain and each.says_skip and not any(outer.says_skip for outer in each.describes):
            if not _is_in_a_branch(each.call):
                yield skip_of(file, each.call)
    for modifier in declarations.modifiers:
        call = modifier.call
        if modifier.path == ("step", "skip") and call.args:
            test = file.test_around(call)
            if not (test and not test.runs) and not _is_in_a_branch(call):
                yield skip_by_comment(file, call)
        elif modifier.switches_off:
            if call.function is None or declarations.of_function(call.function):
                yield skip_of(file, call)


def skip_of(file: "SuiteFile", call: Call) -> Skip:
    """For `test.skip('title', …)`, or for `test.skip()` in the test or describe that it ends."""
    reasons = _comments_at(file, call)
    owner = file.declarations.of_call(call)
    if owner is None:
        given = [_text(file, arg) for arg in call.args if not isinstance(arg, Constant)]
        owner = file.declarations.of_function(call.function)
        reasons = [*given, *reasons]
        reasons = reasons if any(reasons) or not owner else _comments_at(file, owner.call)
    if owner is None:
        return Skip(call, *explanation(reasons, ()))
    about = [file.source.slice(node) for node in (owner.title_node, owner.details) if node]
    return Skip(call, *explanation([*reasons, *_annotations(file, owner)], [owner.title, *about]))


def skip_by_comment(file: "SuiteFile", call: Call) -> Skip:
    """For `test.step.skip('title', …)`, and another runner's `it.skip('title', …)`."""
    return Skip(call, *explanation(_comments_at(file, call), [title_of(file, call.args[0])]))


def explanation(reasons: Sequence[str], mentions: Sequence[str]) -> tuple[str, str]:
    """The reason on one line, and the first ticket in it or else in `mentions`."""
    lines = (line.strip(" \t*/#") for reason in reasons for line in reason.splitlines())
    reason = " ".join(" ".join(dict.fromkeys(lines)).split())
    return reason, ticket_in(" ".join((*reasons, *mentions)))


def prose_of(comment: str) -> str:
    """What a comment says, without a linter's directive. Nothing for code or a bare "TODO"."""
    text = comment.strip()
    bare = text.lstrip("*/ \t\r\n")
    if _NO_PROSE.fullmatch(bare):
        return ""
    if (directive := _DIRECTIVE.match(bare)) and directive[1] in wordlists.LINTERS:
        text = bare[directive.end() :]
    said = " ".join(re.findall(r"\w+", text)).lower()
    return text if said and said not in wordlists.NO_REASON else ""


def _is_in_a_branch(call: Call) -> bool:
    return any(isinstance(up, Branch) for _, up in path_outward(call))


def _text(file: "SuiteFile", node: Node) -> str:
    """A text that is computed is given as it is written."""
    text = file.constant(node)
    return text.strip() if isinstance(text, str) else file.source.slice(node)


def _annotations(file: "SuiteFile", owner: Declaration) -> Iterator[str]:
    """The description of each, or with none, the annotation as it is written."""
    given: list[Node] = []
    if owner.details is not None:
        annotation = file.literals(owner.details, "annotation")
        given += [owner.details] if annotation.found or annotation.unknown else []
    for call in owner.function.calls if owner.function else ():
        given += call.args if file.adds_annotation(call) else ()
    for node in given:
        entries = (each for each in node.walk() if isinstance(each, Property))
        described = [each.value for each in entries if each.name == "description"]
        yield from (_text(file, each) for each in described or [node])


def _comments_at(file: "SuiteFile", call: Call) -> list[str]:
    """Those directly above a call, on its line, or first in its body, if they give a reason."""
    source, script = file.source, file.script
    line = source.line_of(call.start)
    last_line = min(line + (source.line_of(call.end) > line), len(source.line_starts))
    boundary = call.parent.start if isinstance(call.parent, Await) else call.start
    found = []
    comment = script.comment_starting_before(source.line_span(last_line).end)
    while comment is not None:
        if comment.end <= boundary:
            if source.data[comment.end : boundary].strip():
                break
            boundary = comment.start
        found.append(prose_of(comment.text))
        comment = script.comment_before(comment.start)
    texts = [text for text in reversed(found) if text]
    reason, ticket = explanation(texts, ())
    return texts if ticket or reason_problem(reason) is None else []

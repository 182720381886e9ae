import re
from collections.abc import Iterator

from suitewise.model.declarations import SKIPS, Declaration
from suitewise.model.file import SuiteFile
from suitewise.patterns import pattern
from suitewise.rule import WARNING, Problem, rule
from suitewise.syntax.flow import steps_outward
from suitewise.syntax.nodes import Branch, Call, Constant, Text

BAD = """
test.skip('prints the label', async ({ page }) => {
  await expect(page.getByRole('img')).toBeVisible();
});
"""
GOOD = "\n// The printer stub lost its driver; see SHOP-412." + BAD
MESSAGE = (
    "This is skipped with no reason. Say why, or link a ticket, in a comment or an annotation."
)
_TICKET = pattern(r"#\d+|\b[A-Z][A-Z\d]+-\d+|https?://")
_NO_REASON = pattern(
    r"\W*(?:(?:eslint|suitewise|qaiq|prettier|biome|oxlint)-\S+(?!.*--).*|suitewise-.*|@ts-.*"
    r"|(?:todo|fixme|fix|skip(?:ped)?)?\W*|await .*|.*[;{])",
    re.IGNORECASE | re.DOTALL,
)


@rule(id="HLT-102", title="Skip with no reason", severity=WARNING, bad=BAD, good=GOOD)
def unexplained_skip(file: SuiteFile) -> Iterator[Problem]:
    """Nobody can tell when a test that was skipped without a word may run again, so it stays off
    for good while it still looks like coverage.

    A description, an annotation, a ticket in the title or a comment beside the skip is a reason.
    """
    for declaration in (*file.tests, *file.describes):
        if set(declaration.path).isdisjoint(SKIPS) or _is_explained(file, declaration):
            continue
        is_conditional = any(isinstance(up, Branch) for _, up in steps_outward(declaration.call))
        if not is_conditional and not any(set(d.path) & set(SKIPS) for d in declaration.describes):
            yield Problem(declaration.call.callee, MESSAGE)
    for modifier in file.declarations.modifiers:
        call = modifier.call
        if not modifier.is_unconditional_skip or _has_comment(file, call):
            continue
        described = [arg for arg in call.args if not isinstance(arg, Constant)]
        if any(not isinstance(arg, Text) or arg.value.strip() for arg in described):
            continue
        owner = file.declarations.of_function(call.function)
        if (owner or call.function is None) and not (owner and _is_explained(file, owner)):
            yield Problem(call, MESSAGE)


def _is_explained(file: SuiteFile, declaration: Declaration) -> bool:
    details = declaration.details
    if _TICKET.search(declaration.title) or _has_comment(file, declaration.call):
        return True
    if details is not None:
        annotation = file.literals(details, "annotation")
        if annotation.found or annotation.unknown or _TICKET.search(file.source.slice(details)):
            return True
    calls = declaration.function.calls if declaration.function else ()
    return any(map(file.adds_annotation, calls))


def _has_comment(file: SuiteFile, call: Call) -> bool:
    """Directly above the call, on its line, or first in its body."""
    source, script = file.source, file.script
    line = source.line_of(call.start)
    last_line = min(line + (source.line_of(call.end) > line), len(source.line_starts))
    offset = source.line_span(last_line).end
    boundary = call.start
    comment = script.comment_starting_before(offset)
    while comment is not None:
        if comment.end <= boundary:
            if source.data[comment.end : boundary].strip():
                return False
            boundary = comment.start
        if not _NO_REASON.fullmatch(comment.text.strip()):
            return True
        comment = script.comment_before(comment.start)
    return False

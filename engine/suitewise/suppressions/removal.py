"""Takes a directive, or one of its rules, out of a file."""

from suitewise.rule import Change
from suitewise.suppressions.applying import Suppressions
from suitewise.suppressions.directives import Directive


def without_name(directive: Directive, index: int) -> Change:
    """For a directive that names more than one rule."""
    names = directive.names
    if index:
        return Change(names[index - 1].end, names[index].end, "")
    return Change(names[0].start, names[1].start, "")


def without_directive(suppressions: Suppressions, directive: Directive) -> Change:
    """The comment goes too if it says nothing else, and so does a line that is left empty."""
    source, comment = suppressions.source, directive.comment
    data = source.data
    rest = data[comment.start : directive.start] + data[directive.end : comment.end]
    is_whole_comment = not rest.strip(b"/*# \t\r\n")
    start, end = (comment.start, comment.end) if is_whole_comment else directive[:2]
    first, last = source.line_of(start), source.line_of(end - 1)
    line_start, line_end = source.line_starts[first - 1], source.line_span(last).end
    before, after = data[line_start:start], data[end:line_end]
    around = before.strip(b" \t" if is_whole_comment else b" \t*") + after.strip()
    if not around or (around == b"{}" and _is_jsx(suppressions, first)):
        is_last = last == len(source.line_starts)
        return Change(line_start, line_end if is_last else source.line_starts[last], "")
    if not is_whole_comment:
        return Change(start, end, "")
    if not after.strip():
        return Change(line_start + len(before.rstrip()), line_end, "")
    if not before.strip():
        return Change(start, line_end - len(after.lstrip()), "")
    # The comment may be all that parts two words, or two statements.
    return Change(start, end, "\n" if first < last else " ")


def _is_jsx(suppressions: Suppressions, line: int) -> bool:
    return suppressions.places is not None and suppressions.places.is_among_jsx_children(line)

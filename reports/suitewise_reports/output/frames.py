"""Draws a finding with its code, in the manner of ruff and rustc."""

from collections.abc import Iterator
from typing import NamedTuple

from suitewise.findings import Finding, Range
from suitewise_reports.output.ansi import BLUE, BOLD, CYAN, SEVERITY_STYLES, painted
from suitewise_reports.output.plain import (
    display_width,
    printable,
    printable_characters,
    relative_path,
)

_WIDEST_LINE = 140
_LEAD_IN = 40
_TAB = "    "
_CLIPPED = "..."


class _Line(NamedTuple):
    """A source line as it is shown: one entry of `cells` for each character after `skipped`."""

    skipped: int
    cells: list[str]
    clipped: bool

    @property
    def text(self) -> str:
        lead, tail = _CLIPPED * (self.skipped > 0), _CLIPPED * self.clipped
        return f"{lead}{''.join(self.cells)}{tail}".rstrip()

    def offset(self, column: int) -> int:
        """The terminal columns that come before a source column."""
        before = "".join(self.cells[: max(0, column - 1 - self.skipped)])
        return len(_CLIPPED) * (self.skipped > 0) + display_width(before)


def frame(finding: Finding, base_folder: str, colour: bool) -> str:
    """The heading, the place, the code and the notes, with no newline at the end."""
    style = SEVERITY_STYLES[finding.severity]
    rows = list(_code_rows(finding, style, colour))
    gutter = max((len(number) for number, _ in rows), default=1)
    label = painted(f"{finding.severity}[{finding.rule_id}]", style, colour)
    arrow = painted("-->", BLUE, colour)
    lines = [
        f"{label}: {painted(printable(finding.message), BOLD, colour)}",
        f"{' ' * gutter}{arrow} {place(finding.path, finding.range, base_folder)}",
    ]
    for number, text in [("", ""), *rows, ("", "")]:
        lines.append(f"{painted(f'{number:>{gutter}} |', BLUE, colour)} {text}".rstrip())
    for kind, note in _notes(finding, base_folder):
        lines.append(f"{painted(kind, CYAN, colour)}: {note}")
    return "\n".join(lines)


def place(path: str, where: Range, base_folder: str) -> str:
    return f"{printable(relative_path(path, base_folder))}:{where.line}:{where.column}"


def _notes(finding: Finding, base_folder: str) -> Iterator[tuple[str, str]]:
    for related in finding.related:
        where = place(related.path, related.range, base_folder)
        yield "note", f"{where}: {printable(related.message)}"
    if finding.fix:
        how = "suitewise check --fix" if finding.fix.safe else "quick fix in the editor"
        yield "help", f"{printable(finding.fix.title)} ({how})"


def _code_rows(finding: Finding, style: str, colour: bool) -> Iterator[tuple[str, str]]:
    """Each row's line number, empty for a row of markers, and its text."""
    sources = dict(enumerate(finding.excerpt.lines, finding.excerpt.first_line))
    first, column, last, end_column = finding.range
    if last > first and end_column == 1:
        # A span that takes in its line end belongs to that line alone.
        last -= 1
        end_column = len(sources.get(last, "")) + 1
    bar, blank = (painted("| ", style, colour), "  ") if last > first else ("", "")
    for number, source in sources.items():
        if not first <= number <= last:
            if (text := _window(source, 1).text) or number < max(sources):
                yield str(number), blank + text
            continue
        line = _window(source, column if number == first else end_column if number == last else 1)
        if first == last:
            start = line.offset(column)
            carets = "^" * max(1, line.offset(end_column) - start)
            yield str(number), line.text
            yield "", " " * start + painted(carets, style, colour)
        elif number == first and not line.skipped and not source[: column - 1].strip():
            yield str(number), painted("/ ", style, colour) + line.text
        elif number == first:
            yield str(number), blank + line.text
            yield "", painted(f" {'_' * (line.offset(column) + 1)}^", style, colour)
        else:
            yield str(number), bar + line.text
            if number == last:
                yield "", painted(f"|{'_' * line.offset(end_column)}^", style, colour)
    if sources and last > max(sources):
        yield "", painted(f"|_ ... to line {last}", style, colour)


def _window(source: str, column: int) -> _Line:
    """As much of a line as fits, chosen so that `column` is in it."""
    fits = len(source) <= _WIDEST_LINE or column <= _WIDEST_LINE - _LEAD_IN
    skipped = 0 if fits else column - 1 - _LEAD_IN
    part = source[skipped : skipped + _WIDEST_LINE]
    cells = printable_characters(part)
    if "\t" in part:
        cells = [_TAB if char == "\t" else cell for char, cell in zip(part, cells, strict=True)]
    return _Line(skipped, cells, clipped=len(source) > skipped + _WIDEST_LINE)

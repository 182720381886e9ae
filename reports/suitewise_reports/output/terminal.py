"""Renders a `Page` for a terminal."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from suitewise_reports.output import blocks
from suitewise_reports.output.ansi import BOLD, DIM, RED, painted
from suitewise_reports.output.blocks import Badge, Bars, Block, Cell, Findings, Page, Steps, Table
from suitewise_reports.output.caveats import DISCLAIMER
from suitewise_reports.output.plain import display_width, printable
from suitewise_reports.output.text import section

# No green: a high score is not an approval.
_TONES = {"good": "36", "fair": "36", "warn": "33", "bad": RED, "plain": ""}
_ASCII = str.maketrans("█·—×", "#.-x")
_WIDEST_PROSE = 100
_NARROWEST_COLUMN = 20
_QUOTES = 3


class Terminal(NamedTuple):
    """What the terminal can show, and the blocks as lines that suit it."""

    width: int
    colour: bool
    ascii_only: bool = False

    def render(self, page: Page) -> Iterator[str]:
        """Paragraphs, to be printed with an empty line between them."""
        for text in self._paragraphs(page):
            yield text.translate(_ASCII) if self.ascii_only else text

    def table(self, table: Table) -> Iterator[str]:
        """In columns, of which the last wraps. Where they do not fit, each row is a record."""
        rows = table.rows[: table.most]
        header = [[self._text(name, DIM) for name in table.columns]] if table.columns else []
        cells = [[self._cell(cell) for cell in row] for row in rows]
        numbers = [isinstance(cell, int | float) for cell in rows[0]]
        widths = [max(map(_width, column)) for column in zip(*header, *cells, strict=True)]
        if header and self._room(widths) < min(widths[-1], _NARROWEST_COLUMN):
            # A name and a place speak for themselves; a number needs its label.
            bare = 2 if len(widths) > 2 and not numbers[1] else 1
            for row in cells:
                pairs = zip(header[0][bare:], row[bare:], strict=True)
                yield "  ".join(row[:bare])
                yield from self._wrap("; ".join(map(": ".join, pairs)), "    ", "    ")
        else:
            yield from self._grid([*header, *cells], numbers)
        if more := len(table.rows) - len(rows):
            yield self._text(f"and {more:,} more; see --html or --json", DIM)

    def _paragraphs(self, page: Page) -> Iterator[str]:
        yield "\n".join(self._head(page))
        for each in page.sections:
            if not each.html_only:
                style = DIM if each.blocks[1:] else ""
                lines = (line for block in each.blocks for line in self._block(block, style))
                yield from section(printable(each.title), lines, self.colour)
        gaps = [line for gap in page.not_measured for line in self._wrap(self._text(gap), "- ")]
        gaps += self._block(DISCLAIMER, DIM)
        yield from section("Not measured", gaps, self.colour)
        questions = (line for text in page.questions for line in self._wrap(self._text(text), "? "))
        yield from section("Open questions", questions, self.colour)

    def _head(self, page: Page) -> Iterator[str]:
        parts = [self._text(page.headline, BOLD)]
        if score := page.score:
            parts += [self._cell(Badge(score.value, score.tone))]
            parts += [self._text(f"({score.note})")] if score.note else []
        if page.incomplete:
            parts.append(self._cell(Badge(f"incomplete: {page.incomplete}", "warn")))
        yield "  ".join(parts)
        yield from self._block(page.summary)
        yield from self._block("; ".join(map(": ".join, page.facts.items())), DIM)

    def _block(self, block: Block, style: str = "") -> Iterator[str]:
        match block:
            case str():
                for line in self._wrap(self._text(block), "", ""):
                    yield painted(line, style, self.colour)
            case Table():
                yield from self.table(block)
            case Steps():
                for number, item in enumerate(block.items, 1):
                    yield from self._wrap(self._text(item), f"{number:>2}. ", "    ")
            case Bars():
                yield from self._bars(block)
            case Findings():
                yield from self._findings(block)

    def _bars(self, chart: Bars) -> Iterator[str]:
        rows = []
        for bar in chart.bars:
            # Rounded down, so that only the best score fills the bar.
            full = int(round((bar.share or 0) * chart.cells, 6))
            empty = self._text("·" * (chart.cells - full), DIM)
            track = self._cell(Badge("█" * full, bar.tone)) + empty
            value, note = self._text(bar.value, BOLD), self._text(bar.note, DIM)
            rows.append([str(bar.number or ""), self._text(bar.label), track, value, note])
        return self._grid(rows, [True, False, False, True, False])

    def _findings(self, findings: Findings) -> Iterator[str]:
        for index, (heading, entries, advice) in enumerate(findings.by_heading()):
            yield from [""] * (index > 0)
            yield painted(self._cell(heading), BOLD, self.colour)
            for entry in entries:
                yield from self._wrap(self._text(entry.message or entry.title), "  ")
                for quote in entry.quotes[:_QUOTES]:
                    shown = quote.title or " ".join(quote.lines)[:_WIDEST_PROSE]
                    yield self._text(f"      {quote.place}  {shown}".rstrip(), DIM)
                if more := len(entry.quotes[_QUOTES:]) + entry.unquoted:
                    yield self._text(f"      and {more:,} more", DIM)
            for label, text in advice.items():
                yield from self._wrap(f"{label}: {self._text(text)}", "  ", "      ")

    def _grid(self, rows: Sequence[Sequence[str]], to_right: Sequence[bool]) -> Iterator[str]:
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        room = max(self._room(widths), _NARROWEST_COLUMN)
        for row in rows:
            *first, last = map(_padded, row, widths, to_right)
            lead = "".join(f"{cell}  " for cell in first if cell)
            lines = []
            for line in last.split("\n"):
                indent = line.removesuffix(line.lstrip())
                lines += _wrapped(line.strip(), room, indent, indent)
            yield (lead + "".join(lines[:1])).rstrip()
            yield from (" " * _width(lead) + line for line in lines[1:])

    def _room(self, widths: Sequence[int]) -> int:
        """What the section's indent and the other columns leave for the last."""
        return self.width - 2 - sum(width + 2 for width in widths[:-1] if width)

    def _cell(self, cell: Cell) -> str:
        if isinstance(cell, Badge):
            return self._text(cell.text, _TONES[cell.tone])
        if isinstance(cell, list):
            return "\n".join(map(self._cell, cell))
        return self._text(cell) if isinstance(cell, str) else blocks.number_text(cell)

    def _text(self, text: str, style: str = "") -> str:
        # Made printable whole, since a CI command could be split over its parts.
        shown = type(text)(printable(text))
        shown = blocks.styled(shown, str, "`{}`".format, lambda s: painted(s, BOLD, self.colour))
        return painted(shown, style, self.colour)

    def _wrap(self, text: str, first: str, rest: str = "  ") -> list[str]:
        return _wrapped(text, min(self.width - 2, _WIDEST_PROSE), first, rest)


def _wrapped(text: str, width: int, first: str = "", rest: str = "") -> list[str]:
    """A path is never broken, so that it can be clicked and copied."""
    if text and _width(first + text) <= width:
        return [first + text]
    return textwrap.wrap(
        text,
        max(width, _NARROWEST_COLUMN),
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _padded(text: str, width: int, to_right: bool) -> str:
    gap = " " * (width - _width(text))
    return gap + text if to_right else text + gap


def _width(text: str) -> int:
    return max(map(display_width, re.sub(r"\x1b\[[\d;]*m", "", text).split("\n")))

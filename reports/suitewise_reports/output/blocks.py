"""The plain data in which a report describes itself, for a terminal, Markdown and HTML alike.

Escaping is the renderers' job. Any text is shown as it is, unless it is `Prose`.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple

Json = dict[str, Any]
Tone = Literal["good", "fair", "warn", "bad", "plain"]
_EMPHASIS = r"`([^`]+)`|(?<![\w*/])\*\*(\w[^*]*)\*\*"


class Prose(str):
    """Our own wording, in which backticks make code and double asterisks bold."""


class Badge(NamedTuple):
    """A few words in a colour."""

    text: str
    tone: Tone


class Figure(NamedTuple):
    """A headline number. With `share`, from 0 to 1, HTML draws it inside a ring."""

    label: str
    value: str
    note: str = ""
    tone: Tone = "plain"
    share: float | None = None


class Bar(NamedTuple):
    """One row of a chart. `share` runs from 0 to 1, and is None for what was not measured."""

    label: str
    share: float | None
    value: str
    tone: Tone = "plain"
    note: str = ""
    number: int | None = None


class Bars(NamedTuple):
    """A bar chart of `subject`s. On a terminal, a bar is `cells` characters wide.

    HTML sets ten bars in a column, under the titles of `columns`.
    """

    subject: str
    bars: Sequence[Bar]
    cells: int = 20
    legend: Sequence[Badge] = ()
    columns: Sequence[str] = ()


Cell = str | int | float | Badge | list[str | Badge]


class Table(NamedTuple):
    """Rows of cells, of which a terminal shows `most`. A list in the last column is its lines."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    most: int | None = None


class Steps(NamedTuple):
    """A numbered list."""

    items: Sequence[str]


class Tile(NamedTuple):
    """One area of a treemap. `entry` is the `anchor` of the entry that it leads to."""

    label: str
    size: int
    badge: Badge
    note: str
    entry: str = ""


class Treemap(NamedTuple):
    """Tiles by size, for a section that is `html_only`."""

    tiles: Sequence[Tile]
    legend: Sequence[Badge]


class Quote(NamedTuple):
    """Lines of a file, as evidence. Outside HTML, a `title` stands in for them.

    `marked` is the line, column, end line and end column to highlight.
    """

    path: str
    line: int
    lines: Sequence[str]
    title: str = ""
    note: str = ""
    marked: tuple[int, int, int, int] | None = None

    @property
    def place(self) -> str:
        return f"{self.path}:{self.marked[0] if self.marked else self.line}"


class Entry(NamedTuple):
    """One finding. `kind` is its rule, group or category, and `unquoted` counts further places.

    HTML shows all of it. A terminal and Markdown show only the entries that have a `heading`, with
    their message (or else their title), first quotes and `advice`.
    """

    severity: Badge
    kind: str
    title: str
    message: str = ""
    quotes: Sequence[Quote] = ()
    unquoted: int = 0
    advice: Sequence[tuple[str, str]] = ()
    details: Sequence[tuple[str, str]] = ()
    heading: Badge | None = None
    anchor: str = ""


class Findings(NamedTuple):
    """The entries of a page, which has one such block at most. `kind_label` names their kinds.

    `kind_titles` spells out the kinds that are ids.
    """

    kind_label: str
    entries: Sequence[Entry]
    kind_titles: Mapping[str, str] = {}

    def by_heading(self) -> Iterator[tuple[Badge, list[Entry], dict[str, Prose]]]:
        """Neighbours that share a heading, and their advice with no sentence said twice."""
        for heading, group in groupby(self.entries, lambda entry: entry.heading):
            entries = list(group)
            advice: dict[str, Prose] = {}
            for label, text in dict.fromkeys(pair for entry in entries for pair in entry.advice):
                advice[label] = Prose(f"{advice.get(label, '')} {text}".strip())
            if heading:
                yield heading, entries, advice


Block = str | Bars | Table | Steps | Treemap | Findings


class Section(NamedTuple):
    """Blocks under a title; a text is a paragraph. In HTML, `narrow` ones stand side by side."""

    title: str
    blocks: Sequence[Block]
    narrow: bool = False
    html_only: bool = False


class Page(NamedTuple):
    """A whole report. A terminal opens it with `headline` and `score`, and has no `figures`."""

    title: str
    subject: str
    headline: str
    sections: Sequence[Section]
    not_measured: Sequence[str]
    questions: Sequence[str]
    summary: str = ""
    facts: Mapping[str, str] = {}
    score: Figure | None = None
    figures: Sequence[Figure] = ()
    incomplete: str = ""


Style = Callable[[str], str]


def styled(text: str, plain: Style, code: Style, bold: Style) -> str:
    """A text in a renderer's own markup. `plain` and `code` must escape; `bold` only wraps."""
    if not isinstance(text, Prose):
        return plain(text)
    styles = (plain, code, lambda part: bold(styled(Prose(part), plain, code, bold)))
    parts = enumerate(re.split(_EMPHASIS, text))
    return "".join(styles[index % 3](part) for index, part in parts if part)


def number_text(value: float) -> str:
    return f"{value:.2f}" if isinstance(value, float) else f"{value:,}"


def place(entry: Json) -> str:
    return f"{entry['path']}:{entry['line']}"


def left_out(
    suppressed: Sequence[Json], skipped: Sequence[Json], most: int | None = None
) -> Iterator[Section]:
    """The sections on what a report did not count, from the lists of those names in its JSON."""
    if rows := [(place(each), each["ruleId"], each["reason"]) for each in suppressed]:
        yield Section(f"Suppressed ({len(rows):,})", [Table(("Place", "Rule", "Reason"), rows)])
    if files := [(each["path"], each["reason"]) for each in skipped]:
        yield Section(f"Skipped files ({len(files):,})", [Table(("File", "Cause"), files, most)])

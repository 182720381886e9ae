"""What a page is made of. All text is plain: the shell escapes it.

Summaries, notes, messages, bullets and questions may hold `code` and **bold**.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Tone = Literal["good", "fair", "warn", "bad", "plain"]


class Figure(NamedTuple):
    """A headline number. With `share`, from 0 to 1, it is drawn inside a ring."""

    label: str
    value: str
    note: str = ""
    tone: Tone = "plain"
    share: float | None = None


class Badge(NamedTuple):
    text: str
    tone: Tone


class Bar(NamedTuple):
    """`share` runs from 0 to 1; None draws an empty track, for what was not measured."""

    label: str
    share: float | None
    value: str
    tone: Tone = "plain"
    note: str = ""


class Bars(NamedTuple):
    bars: Sequence[Bar]


class Table(NamedTuple):
    """A column of numbers is aligned to the right."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str | int | float | Badge]]


class Bullets(NamedTuple):
    items: Sequence[str]


class Tile(NamedTuple):
    """`entry` is the `anchor` of the entry that the tile leads to."""

    label: str
    size: int
    badge: Badge
    note: str
    entry: str = ""


class Treemap(NamedTuple):
    tiles: Sequence[Tile]
    legend: Sequence[Badge]


class Section(NamedTuple):
    """Two `narrow` sections in a row stand side by side."""

    title: str
    block: Bars | Table | Bullets | Treemap
    note: str = ""
    narrow: bool = False


class Code(NamedTuple):
    """Lines of a file. `marked` is the line, column, end line and end column to highlight."""

    place: str
    first_line: int
    lines: Sequence[str]
    marked: tuple[int, int, int, int] | None = None
    note: str = ""


class Entry(NamedTuple):
    """One finding. `kind` is its rule, group or category; `details` are label and text."""

    severity: Badge
    kind: str
    title: str
    place: str
    message: str
    code: Sequence[Code] = ()
    details: Sequence[tuple[str, str]] = ()
    anchor: str = ""


class Page(NamedTuple):
    """`sections` come before the findings, and `appendix` after. Entries keep their order."""

    title: str
    subject: str
    summary: str
    figures: Sequence[Figure]
    sections: Sequence[Section]
    entries: Sequence[Entry]
    kind_label: str
    not_measured: Sequence[str]
    questions: Sequence[str]
    disclaimer: str
    appendix: Sequence[Section] = ()

"""Rows as TSV or as a table, and the lines that close every report."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from suitewise.findings import Skipped
from suitewise_reports.output.plain import printable, relative_path

if TYPE_CHECKING:
    from rich.table import Table

# A spreadsheet computes a cell that opens with a sign, and runs a quoted one on across columns.
_FORMULA_OPENERS = tuple('=+-@"＝＋－＠')
_UNSCORED = "-"
_SHORT_HEADINGS = {"impact": "I", "coverage": "C", "criticality": "K", "diagnostic": "D"}
_NUMBER_COLUMNS = ("jaccard", "shared/mine", "score", *_SHORT_HEADINGS)


class Closing(NamedTuple):
    notes: Sequence[str]
    not_measured: str
    question: str

    def text(self) -> str:
        lines = (*self.notes, f"Not measured: {self.not_measured}.", f"Question: {self.question}")
        return "\n".join(map(printable, lines))


class Sheet(NamedTuple):
    """Each cell of `table_rows` may have several lines, to fit a terminal."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    table_columns: Sequence[str]
    table_rows: Iterable[Sequence[Sequence[str]]]
    closing: Closing

    def tsv(self) -> str:
        return "\n".join("\t".join(map(_tsv_cell, row)) for row in (self.columns, *self.rows))

    def table(self) -> "Table":
        from rich.table import Table
        from rich.text import Text

        table = Table(box=None, pad_edge=False, collapse_padding=True, padding=(0, 1))
        for column in self.table_columns:
            heading = _SHORT_HEADINGS.get(column, column)
            if column in _NUMBER_COLUMNS:
                table.add_column(heading, justify="right", no_wrap=True)
            else:
                table.add_column(heading, overflow="fold")
        for row in self.table_rows:
            table.add_row(*(Text("\n".join(map(printable, filter(None, cell)))) for cell in row))
        return table


def skipped_notes(skipped: Iterable[Skipped], base_folder: str) -> list[str]:
    return [f"Skipped {relative_path(s.path, base_folder)}: {s.reason}." for s in skipped]


def _tsv_cell(text: str) -> str:
    text = printable(text)
    return f"'{text}" if text != _UNSCORED and text.lstrip().startswith(_FORMULA_OPENERS) else text

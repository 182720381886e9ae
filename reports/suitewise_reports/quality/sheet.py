"""Rows as TSV or as a table, and the lines that close every report."""

from collections.abc import Sequence
from typing import NamedTuple

from suitewise_reports.output.blocks import Table
from suitewise_reports.output.plain import printable

# A spreadsheet computes a cell that opens with a sign, and runs a quoted one on across columns.
_FORMULA_OPENERS = tuple('=+-@"＝＋－＠')
_UNSCORED = "-"


class Closing(NamedTuple):
    """What a report says after its rows."""

    notes: Sequence[str]
    not_measured: str
    question: str

    def text(self) -> str:
        lines = (*self.notes, f"Not measured: {self.not_measured}.", f"Question: {self.question}")
        return "\n".join(map(printable, lines))


class Sheet(NamedTuple):
    """A report of rows: `columns` and `rows` for a pipe, and a narrower `table` for a terminal."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    table: Table
    closing: Closing

    def tsv(self) -> str:
        return "\n".join("\t".join(map(_tsv_cell, row)) for row in (self.columns, *self.rows))


def _tsv_cell(text: str) -> str:
    text = printable(text)
    return f"'{text}" if text != _UNSCORED and text.lstrip().startswith(_FORMULA_OPENERS) else text

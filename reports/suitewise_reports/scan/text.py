"""The scan on a terminal."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from suitewise_reports.output.plain import printable
from suitewise_reports.scan import tables

_STYLES = {
    "well": "green",
    "adequate": "blue",
    "thin": "yellow",
    "untested": "red",
    "critical": "bold red",
    "high": "bold red",
    "medium": "bold yellow",
    "low": "cyan",
}
_MOST_ROWS = 30
_MOST_VERDICTS = 5


def scan_view(document: dict[str, Any]) -> Iterator[RenderableType]:
    """Blocks, to be printed with an empty line between them."""
    stats = document["stats"]
    yield _section(f"Testing scan of {document['target']['name']}", _prose(document["summary"]))
    if stats["languages"]:
        yield _section("Languages", _table(tables.LANGUAGE_COLUMNS, tables.language_rows(stats)))
    if stats["coverage_grades"]:
        rows = tables.component_rows(stats)
        yield _section(
            "Components", _table(tables.COMPONENT_COLUMNS, rows[:_MOST_ROWS]), *_rest(rows)
        )
    if stats["test_functions"]:
        counts = [[label, stats[key]] for key, label in tables.SIGNAL_LABELS.items() if stats[key]]
        yield _section(
            "In test code", _table(("", ""), [["Tests", stats["test_functions"]], *counts])
        )
    yield from _findings(tables.ranked_findings(document), document["summary"])
    if skipped := [_plain(f"{e['path']}  {e['reason']}") for e in stats["skipped_files"]]:
        yield _section(f"Skipped ({len(skipped):,})", *skipped[:_MOST_ROWS], *_rest(skipped))
    gaps = (_prose(f"- {gap}") for gap in stats["not_measured"])
    yield _section("Not measured", *gaps, Text(stats["disclaimer"], "dim"))
    yield _section("Open questions", *(_prose(f"? {text}") for text in stats["open_questions"]))


def _findings(findings: list[dict[str, Any]], summary: str) -> Iterator[RenderableType]:
    faults = [finding for finding in findings if finding["severity"] != "info"]
    verdicts = [finding for finding in faults if finding["group"] == "coverage-map"]
    left_out = {finding["id"] for finding in verdicts[_MOST_VERDICTS:]}
    yield from (_fault(finding) for finding in faults if finding["id"] not in left_out)
    if left_out:
        yield Text(f"{len(left_out):,} more components are thin or untested; see --html or --json.")
    *facts, posture = sorted(
        (finding for finding in findings if finding["severity"] == "info"),
        key=lambda finding: finding["group"] == "testing-posture",
    )
    if facts:
        grid = Table.grid(padding=(0, 2))
        for finding in facts:
            is_commands = finding["id"].endswith("/run-commands")
            text = _prose(finding["description" if is_commands else "title"])
            grid.add_row(Text(finding["id"].rpartition("/")[2], "dim"), text)
        yield _section("The suite as it is", grid)
        synthesis = posture["description"].removeprefix(summary).strip()
        yield _section(f"Posture: {posture['title']}", _prose(synthesis))


def _fault(finding: dict[str, Any]) -> RenderableType:
    heading = Text.assemble(
        (f"{finding['severity']}[{finding['id'].partition('/')[2]}]", _STYLES[finding["severity"]]),
        ": ",
        (printable(finding["title"]), "bold"),
    )
    quotes = [
        Text.assemble(
            (printable(f"{item['file']}:{item['start_line']}"), "blue"),
            "  ",
            (printable(item["snippet"]), "dim"),
        )
        for item in finding["evidence"]
    ]
    advice = Text.assemble(("help", "cyan"), ": ", _prose(finding["recommendation"]))
    return Group(heading, _indented(_prose(finding["description"]), *quotes, advice))


def _table(columns: Sequence[str], rows: Sequence[tables.Row]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim", show_header=any(columns))
    for column, sample in zip(columns, rows[0], strict=True):
        table.add_column(
            column, justify="left" if isinstance(sample, str) else "right", overflow="fold"
        )
    for row in rows:
        cells = [_cell(value) for value in row]
        cells[1].stylize(_STYLES.get(cells[1].plain, ""))
        table.add_row(*cells)
    return table


def _cell(value: str | int | float) -> Text:
    if isinstance(value, str):
        return _plain(value)
    return Text(f"{value:.2f}" if isinstance(value, float) else f"{value:,}")


def _rest(rows: Sequence[object]) -> Iterator[Text]:
    if len(rows) > _MOST_ROWS:
        yield Text(f"and {len(rows) - _MOST_ROWS:,} more; see --html or --json", "dim")


def _section(title: str, *body: RenderableType) -> RenderableType:
    return Group(Text(printable(title), "bold"), _indented(*body))


def _indented(*body: RenderableType) -> RenderableType:
    return Padding(Group(*body), (0, 0, 0, 2), expand=False)


def _plain(text: str) -> Text:
    return Text(printable(text))


def _prose(text: str) -> Text:
    parts = re.split(r"(?<!\S)\*\*(\w[^*`]*)\*\*", printable(text))
    return Text.assemble(*((part, "bold" if n % 2 else "") for n, part in enumerate(parts)))

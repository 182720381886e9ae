"""The scorecard's headline, bars and tally, for a terminal."""

from collections.abc import Iterator

from rich.console import Group, JustifyMethod, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from suitewise.findings import Finding, Report, Severity
from suitewise_reports.output.plain import counted
from suitewise_reports.output.scorecard import DimensionScore, Scorecard
from suitewise_reports.output.text import tally

SEVERITY_STYLES = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "cyan"}
_BAR_CELLS = 20
_LEGEND = {"~": "~ heuristic, at half weight.", "*": "* not scored."}


def score_view(card: Scorecard, report: Report, ascii_only: bool) -> Iterator[RenderableType]:
    """Blocks, to be printed with an empty line between them. None holds a user's text."""
    yield _headline(card)
    bars = _grid("left", "left", "right", "left")
    for entry in card.dimensions:
        bars.add_row(*_bar_row(entry, ascii_only))
    yield _indented(bars)
    if findings := report.findings:
        yield _findings(findings, {entry.dimension for entry in card.dimensions})


def _headline(card: Scorecard) -> Text:
    score = card.headline
    line = Text.assemble(
        ("Hygiene score  ", "bold"),
        ("n/a", "bold") if score is None else (f"{score}/100", f"bold {_tint(score)}"),
    )
    if len(card.measured) < len(card.dimensions):
        line.append(f"  ({len(card.measured)} of {len(card.dimensions)} dimensions measured)")
    if card.unread:
        line.append(f"  incomplete: {counted(card.unread, 'file')} skipped", "bold yellow")
    return line


def _bar_row(entry: DimensionScore, ascii_only: bool) -> tuple[Text, ...]:
    full, empty = "#." if ascii_only else "█·"
    name = Text(entry.dimension.replace("-", " ").capitalize().replace("Ci ", "CI "))
    if entry.score is None:
        return name, Text(empty * _BAR_CELLS, "dim"), Text("n/a"), Text("nothing judged", "dim")
    # Rounded down, so that only 100 fills the bar.
    cells = entry.score * _BAR_CELLS // 100
    bar = Text.assemble((full * cells, _tint(entry.score)), (empty * (_BAR_CELLS - cells), "dim"))
    chances = counted(entry.opportunities, "opportunity", "opportunities")
    detail = Text(f"{counted(entry.findings, 'finding')} in {chances}", "dim")
    return name, bar, Text(str(entry.score), "bold"), detail


def _findings(findings: list[Finding], scored: set[str]) -> Group:
    table = _grid("right", "left", "left", "left")
    marks = set()
    for group in tally(findings):
        first = group[0]
        mark = "*" if first.dimension not in scored else "~" * first.heuristic
        marks.add(mark)
        severity = Text(first.severity, SEVERITY_STYLES[first.severity])
        table.add_row(f"{len(group):,}", severity, first.rule_id + mark, Text(first.title))
    legend = [text for mark, text in _LEGEND.items() if mark in marks]
    return Group(
        Text(f"Findings ({len(findings):,})", "bold"),
        _indented(table),
        _indented(Text(" ".join([*legend, "'suitewise check' shows each one."]), "dim")),
    )


def _grid(*alignments: JustifyMethod) -> Table:
    table = Table.grid(padding=(0, 2))
    for index, alignment in enumerate(alignments, 1):
        table.add_column(justify=alignment, no_wrap=index < len(alignments))
    return table


def _indented(block: RenderableType) -> Padding:
    return Padding(block, (0, 0, 0, 2), expand=False)


def _tint(score: int) -> str:
    # No green: a high score is not an approval.
    return "cyan" if score >= 80 else "yellow" if score >= 50 else "red"

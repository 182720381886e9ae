"""The testing scan as a page."""

from collections.abc import Iterator
from typing import Any

from suitewise_reports.output.html.page import (
    Badge,
    Bar,
    Bars,
    Code,
    Entry,
    Figure,
    Page,
    Section,
    Table,
    Tile,
    Tone,
    Treemap,
)
from suitewise_reports.output.html.shell import render
from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan import tables
from suitewise_reports.scan.findings.finding import code
from suitewise_reports.scan.stats import total_ratio

_GRADES: dict[str, Tone] = {"well": "good", "adequate": "fair", "thin": "warn", "untested": "bad"}
_SEVERITIES: dict[str, Tone] = {"high": "bad", "medium": "warn", "low": "fair", "info": "plain"}
_MOST_DETAILS = 25


def scan_page(document: dict[str, Any]) -> str:
    stats = document["stats"]
    skipped = [(entry["path"], entry["reason"]) for entry in stats["skipped_files"]]
    return render(
        Page(
            title="Testing scan",
            subject=document["target"]["name"],
            summary=document["summary"],
            figures=_figures(document),
            sections=list(_sections(document)),
            entries=[_entry(finding) for finding in tables.ranked_findings(document)],
            kind_label="Group",
            not_measured=stats["not_measured"],
            questions=stats["open_questions"],
            disclaimer=stats["disclaimer"],
            appendix=[
                *_component_table(stats),
                *([Section("Skipped files", Table(("File", "Cause"), skipped))] if skipped else []),
            ],
        )
    )


def _figures(document: dict[str, Any]) -> list[Figure]:
    stats = document["stats"]
    grades = list(stats["coverage_grades"].values())
    weak = grades.count("thin") + grades.count("untested")
    pressing = sum(finding["severity"] in ("high", "medium") for finding in document["findings"])
    ratio = f"{total_ratio(stats):.2f}" if stats["main_loc"] else "n/a"
    return [
        Figure("Tests", f"{stats['test_functions']:,}", counted(stats["assertions"], "assertion")),
        Figure("Test to main ratio", ratio, f"{counted(stats['main_loc'], 'line')} of main code"),
        Figure(
            "Thin or untested",
            f"{weak:,}",
            f"of {counted(len(grades), 'component')}",
            "warn" if weak else "plain",
        ),
        Figure(
            "High or medium",
            f"{pressing:,}",
            f"of {counted(len(document['findings']), 'finding')}",
            "bad" if pressing else "plain",
        ),
    ]


def _sections(document: dict[str, Any]) -> Iterator[Section]:
    stats = document["stats"]
    if stats["coverage_grades"]:
        legend = [Badge(grade, tone) for grade, tone in _GRADES.items()]
        note = "Area is lines of main code. Choose a component to read the reason for its grade."
        yield Section("Coverage map", Treemap(list(_tiles(document)), legend), note)
    if layers := {name: row for name, row in stats["layers"].items() if "tests" in row}:
        most = max(row["tests"] for row in layers.values())
        bars = [
            Bar(name, row["tests"] / most, f"{row['tests']:,}", "fair", row.get("framework", ""))
            for name, row in layers.items()
        ]
        yield Section("Tests by layer", Bars(bars), narrow=True)
        signs = {
            label: stats[key]
            for key, label in tables.SIGNAL_LABELS.items()
            if stats[key] and key != "assertions"
        }
        if signs:
            bars = [Bar(label, n / max(signs.values()), f"{n:,}") for label, n in signs.items()]
            yield Section("In test code", Bars(bars), narrow=True)
    if stats["languages"]:
        note = f"Coverage tool: {stats['coverage_tool']}."
        yield Section(
            "Languages", Table(tables.LANGUAGE_COLUMNS, tables.language_rows(stats)), note
        )


def _tiles(document: dict[str, Any]) -> Iterator[Tile]:
    stats = document["stats"]
    verdicts = {
        ref: _anchor(finding)
        for finding in document["findings"]
        for ref in finding.get("sokrates_refs", ())
        if finding["group"] == "coverage-map"
    }
    for name, grade in stats["coverage_grades"].items():
        size = stats["ratio_by_component"][name]["main_loc"]
        entry = verdicts.get(f"component:{name}", "coverage-map-well-tested")
        yield Tile(name, size, Badge(grade, _GRADES[grade]), counted(size, "line"), entry)


def _component_table(stats: dict[str, Any]) -> Iterator[Section]:
    if stats["coverage_grades"]:
        rows = [
            [name, Badge(str(grade), _GRADES.get(str(grade), "plain")), *sizes]
            for name, grade, *sizes in tables.component_rows(stats)
        ]
        yield Section("Components", Table(tables.COMPONENT_COLUMNS, rows))


def _anchor(finding: dict[str, Any]) -> str:
    return "-".join(finding["id"].split("/")[1:])


def _entry(finding: dict[str, Any]) -> Entry:
    quotes = [
        Code(
            f"{item['file']}:{item['start_line']}",
            item["start_line"],
            [item["snippet"]],
            note=item.get("note", ""),
        )
        for item in finding["evidence"]
    ]
    details = [("Recommendation", finding["recommendation"])] if "recommendation" in finding else []
    details += [
        (key.replace("_", " ").capitalize(), listed(map(code, value), _MOST_DETAILS))
        for key, value in finding.get("attributes", {}).items()
        if value and isinstance(value, list)
    ]
    return Entry(
        severity=Badge(finding["severity"], _SEVERITIES[finding["severity"]]),
        kind=finding["group"],
        title=finding["title"],
        place="",
        message=finding["description"],
        code=quotes,
        details=[*details, ("Confidence", finding["confidence"]), ("Id", code(finding["id"]))],
        anchor=_anchor(finding),
    )

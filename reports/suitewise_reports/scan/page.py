"""Describes the testing scan for a reader, from its JSON."""

from collections.abc import Iterator

from suitewise_reports.output import blocks
from suitewise_reports.output.blocks import Badge, Figure, Json, Prose, Section, Table, Tone
from suitewise_reports.output.plain import counted, listed
from suitewise_reports.output.understood import understood_lines
from suitewise_reports.scan.grading import WEAK
from suitewise_reports.scan.stats import total_ratio
from suitewise_reports.scan.wording import SEVERITIES, code

_GRADES: dict[str, Tone] = {
    "well": "good",
    "adequate": "fair",
    "indirect": "plain",
    "thin": "warn",
    "untested": "bad",
}
_SEVERITIES: dict[str, Tone] = {"high": "bad", "medium": "warn", "low": "fair", "info": "plain"}
_SIZES = ("Main lines", "Test lines", "Ratio", "Tests")
_SIGNALS = {
    "tests_without_assertion": "Tests with no assertion",
    "mock_sites": "Mocks",
    "snapshot_assertions": "Snapshot comparisons",
    "skipped_tests": "Skips",
    "flaky_markers": "Flaky markers",
    "sleep_in_tests": "Sleeps",
    "clock_in_tests": "Clock reads",
    "random_in_tests": "Random values",
    "network_in_tests": "Network calls",
}
_MOST_ROWS = 30
_MOST_VERDICTS = 5
_MOST_DETAILS = 25


def scan_page(document: Json) -> blocks.Page:
    stats, name = document["stats"], document["target"]["name"]
    return blocks.Page(
        "Testing scan",
        name,
        f"Testing scan of {name}",
        [
            *_components(stats, document["findings"]),
            *_tests(stats),
            *_findings(document["findings"], document["summary"]),
            *blocks.left_out((), stats["skipped_files"], _MOST_ROWS),
        ],
        not_measured=list(map(Prose, stats["not_measured"])),
        questions=list(map(Prose, stats["open_questions"])),
        summary=Prose(" ".join([document["summary"], *understood_lines(stats)])),
        figures=list(_figures(stats, document["findings"])),
    )


def _figures(stats: Json, findings: list[Json]) -> Iterator[Figure]:
    yield Figure("Tests", f"{stats['test_functions']:,}", counted(stats["assertions"], "assertion"))
    ratio = f"{total_ratio(stats):.2f}" if stats["main_loc"] else "n/a"
    yield Figure("Test to main ratio", ratio, f"{counted(stats['main_loc'], 'line')} of main code")
    grades = stats["coverage_grades"].values()
    weak = sum(grade in WEAK for grade in grades)
    of = f"of {counted(len(grades), 'component')}"
    yield Figure("Thin or untested", f"{weak:,}", of, "warn" if weak else "plain")
    pressing = sum(finding["severity"] in ("high", "medium") for finding in findings)
    of = f"of {counted(len(findings), 'finding')}"
    yield Figure("High or medium", f"{pressing:,}", of, "bad" if pressing else "plain")


def _components(stats: Json, findings: list[Json]) -> Iterator[Section]:
    badges = {grade: Badge(grade, tone) for grade, tone in _GRADES.items()}
    grades = {name: badges[grade] for name, grade in stats["coverage_grades"].items()}
    if not grades:
        return
    verdicts = {
        ref: _anchor(finding)
        for finding in filter(_is_verdict, findings)
        for ref in finding.get("sokrates_refs", ())
    }
    sizes, tiles = stats["ratio_by_component"], []
    for name, grade in grades.items():
        entry = verdicts.get(f"component:{name}", "coverage-map-well-tested")
        size = sizes[name]["main_loc"]
        tiles.append(blocks.Tile(name, size, grade, counted(size, "line"), entry))
    note = "Choose a component for its reason. Area is main code; what does not fit is listed."
    yield Section(
        "Coverage map", [note, blocks.Treemap(tiles, list(badges.values()))], html_only=True
    )
    rows = [(name, grades.get(name, "-"), *_sizes(row)) for name, row in sizes.items()]
    yield Section("Components", [Table(("Component", "Grade", *_SIZES), rows, _MOST_ROWS)])


def _tests(stats: Json) -> Iterator[Section]:
    if rows := [
        (
            name,
            *_sizes(row),
            ", ".join(f"{count:,} {layer}" for layer, count in row["layers"].items()) or "-",
            ", ".join(row["frameworks"]) or "-",
        )
        for name, row in sorted(stats["languages"].items(), key=lambda item: -item[1]["main_loc"])
    ]:
        table = Table(("Language", *_SIZES, "Layers", "Frameworks"), rows)
        yield Section("Languages", [table, f"Coverage tool: {stats['coverage_tool']}."])
    if layers := {name: row for name, row in stats["layers"].items() if "tests" in row}:
        most = max(row["tests"] for row in layers.values())
        bars = [
            blocks.Bar(
                name, row["tests"] / most, f"{row['tests']:,}", "fair", row.get("framework", "")
            )
            for name, row in layers.items()
        ]
        yield Section("Tests by layer", [blocks.Bars("Layer", bars)], narrow=True, html_only=True)
    if tests := stats["test_functions"]:
        signs = {label: stats[key] for key, label in _SIGNALS.items() if stats[key]}
        bars = [blocks.Bar(label, n / max(signs.values()), f"{n:,}") for label, n in signs.items()]
        total = f"{counted(tests, 'test')} with {counted(stats['assertions'], 'assertion')}."
        yield Section("In test code", [total, blocks.Bars("Sign", bars)], narrow=True)


def _sizes(row: Json) -> tuple[blocks.Cell, ...]:
    tests = row["test_loc"] + row["inline_test_loc"]
    return row["main_loc"], tests, total_ratio(row), row["test_functions"]


def _findings(findings: list[Json], summary: str) -> Iterator[Section]:
    *_, posture = findings
    # The many verdicts on components come after the rest of their rank.
    ranked = sorted(findings, key=lambda f: (-SEVERITIES.index(f["severity"]), _is_verdict(f)))
    facts = [each for each in ranked if each["severity"] == "info"]
    further = [each for each in ranked if _is_verdict(each) and each not in facts][_MOST_VERDICTS:]
    minor = {each["id"] for each in (*facts, *further)}
    entries = [_entry(each, is_minor=each["id"] in minor) for each in ranked]
    content: list[blocks.Block] = [blocks.Findings("Group", entries)]
    if further:
        more = counted(len(further), "further component is", "further components are")
        content.append(f"{more} thin or untested; --html and --json list them all.")
    yield Section("Findings", content)
    if rows := [
        (name, Prose(each["description" if name == "run-commands" else "title"]))
        for each in facts
        if each is not posture and (name := each["id"].rpartition("/")[2])
    ]:
        yield Section("The suite as it is", [Table((), rows)])
        synthesis = posture["description"].removeprefix(summary).strip()
        yield Section(f"Posture: {posture['title']}", [Prose(synthesis)])


def _is_verdict(finding: Json) -> bool:
    return bool(finding["group"] == "coverage-map")


def _anchor(finding: Json) -> str:
    return "-".join(finding["id"].split("/")[1:])


def _entry(finding: Json, is_minor: bool) -> blocks.Entry:
    severity = Badge(finding["severity"], _SEVERITIES[finding["severity"]])
    heading = Prose(f"{severity.text}[{finding['id'].partition('/')[2]}]: {finding['title']}")
    advice = finding.get("recommendation")
    lists = [
        (key.replace("_", " ").capitalize(), Prose(listed(map(code, value), _MOST_DETAILS)))
        for key, value in finding.get("attributes", {}).items()
        if value and isinstance(value, list)
    ]
    return blocks.Entry(
        severity,
        finding["group"],
        Prose(finding["title"]),
        Prose(finding["description"]),
        quotes=[
            blocks.Quote(
                at["file"], at["start_line"], [at["snippet"]], note=Prose(at.get("note", ""))
            )
            for at in finding["evidence"]
        ],
        advice=[("Recommendation", Prose(advice))] if advice else [],
        details=[*lists, ("Confidence", finding["confidence"]), ("Id", Prose(code(finding["id"])))],
        heading=None if is_minor else Badge(heading, severity.tone),
        anchor=_anchor(finding),
    )

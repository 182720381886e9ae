"""The tables and the order that the terminal and the page both show."""

from typing import Any

from suitewise_reports.scan.findings.finding import SEVERITIES
from suitewise_reports.scan.stats import total_ratio

Row = list[str | int | float]
LANGUAGE_COLUMNS = (
    "Language",
    "Main lines",
    "Test lines",
    "Ratio",
    "Tests",
    "Layers",
    "Frameworks",
)
COMPONENT_COLUMNS = ("Component", "Grade", "Main lines", "Test lines", "Ratio", "Tests")
SIGNAL_LABELS = {
    "assertions": "Assertions",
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


def language_rows(stats: dict[str, Any]) -> list[Row]:
    return [
        [
            name,
            *_sizes(row),
            ", ".join(f"{count:,} {layer}" for layer, count in row["layers"].items()) or "-",
            ", ".join(row["frameworks"]) or "-",
        ]
        for name, row in sorted(stats["languages"].items(), key=lambda item: -item[1]["main_loc"])
    ]


def component_rows(stats: dict[str, Any]) -> list[Row]:
    grades = stats["coverage_grades"]
    return [[n, grades.get(n, "-"), *_sizes(row)] for n, row in stats["ratio_by_component"].items()]


def ranked_findings(document: dict[str, Any]) -> list[dict[str, Any]]:
    """The gravest first, and the many verdicts on components after the rest of their rank."""
    return sorted(
        document["findings"],
        key=lambda f: (-SEVERITIES.index(f["severity"]), f["group"] == "coverage-map"),
    )


def _sizes(row: dict[str, Any]) -> Row:
    tests = row["test_loc"] + row["inline_test_loc"]
    return [row["main_loc"], tests, total_ratio(row), row["test_functions"]]

"""The tests that run reports have counted, by how often they flaked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from suitewise.findings import RunCounts, Skipped
from suitewise.runs.run_results import TestRuns
from suitewise_reports.output.blocks import Json, Page, Prose, Section, Table
from suitewise_reports.output.caveats import DISCLAIMER
from suitewise_reports.output.json_report import SCHEMA_VERSION, json_path, skipped_entries
from suitewise_reports.output.plain import counted, relative_path

_MOST_ROWS = 20
_NOT_MEASURED = (
    "Why a test failed: a fault of the product that came and went looks like a flake",
    "Tests whose steps changed after they ran",
)
_HIDDEN_RETRIES = (
    "Passes on a retry, in {}: Playwright leaves them out of JUnit"
    " unless its `includeRetries` option is set"
)
_TALLY = {
    "new": ("report", "Read {}."),
    "repeated": ("report", "Left out {} whose run was counted already."),
    "empty": ("report", "Left out {} in which no test ran."),
    "other": ("other file", "Passed over {}."),
    "outdated": ("result", "Left out {} of code that has changed since."),
    "unmatched": ("result", "Left out {} whose test was not found here."),
}
_QUESTION = "Which of these failures did somebody look into, and which were only run again?"
_QUESTION_FOR_NONE = "Do these reports include the runs that went red, or only the last one?"


class RunList(NamedTuple):
    """What `suitewise runs` reports. `tally` is about the reports that were just given."""

    tests: Sequence[TestRuns]
    reports: int
    without_retries: int
    tally: Mapping[str, int]
    skipped: Sequence[Skipped]

    @property
    def not_measured(self) -> list[str]:
        hidden = Prose(_HIDDEN_RETRIES.format(counted(self.without_retries, "report")))
        return [*_NOT_MEASURED, *[hidden] * bool(self.without_retries)]

    @property
    def open_questions(self) -> list[str]:
        return [_QUESTION if any(each.counts.failed for each in self.tests) else _QUESTION_FOR_NONE]


def by_flakes(tests: Iterable[TestRuns]) -> list[TestRuns]:
    def rank(each: TestRuns) -> tuple[int, float, int, str, int]:
        counts, test = each.counts, each.test
        share = counts.flaked / max(counts.attempts, 1)
        return -counts.flaked, -share, -counts.failed, test.file.path, test.line

    return sorted(tests, key=rank)


def counts_document(counts: RunCounts) -> Json:
    return {
        "attempts": counts.attempts,
        "passes": counts.passed,
        "failures": counts.failed,
        "flakes": counts.flaked,
        "passesOnRetry": counts.retried,
        "lastFailed": counts.last_failed,
        "flakyProjects": list(counts.projects),
    }


def runs_document(found: RunList, base_folder: str) -> Json:
    return {
        "schemaVersion": SCHEMA_VERSION,
        "reports": found.reports,
        "read": {key: found.tally.get(key, 0) for key in _TALLY},
        "tests": [
            {
                "path": json_path(test.file.path, base_folder),
                "line": test.listed_line,
                "title": test.file.mask(test.full_title),
                **counts_document(counts),
                "flakyLines": [{"line": each.line, "times": each.times} for each in lines],
            }
            for test, counts, lines in found.tests
        ],
        "skipped": skipped_entries(found.skipped, base_folder),
        "notMeasured": found.not_measured,
        "openQuestions": found.open_questions,
        "disclaimer": DISCLAIMER,
    }


def runs_page(found: RunList, base_folder: str) -> Page:
    flaky = [each for each in found.tests if each.counts.flaked]
    broken = [each for each in found.tests if each.counts.failed and not each.counts.flaked]
    columns = ("Failed", "Attempts", "Last", "Place", "Test")
    sections = []
    for title, tests in (("Flaky", flaky), ("Always failing, in a project or in all", broken)):
        rows = [_row(each, base_folder) for each in tests[:_MOST_ROWS]]
        more = [f"and {len(tests) - len(rows):,} more; see --json"] if tests[len(rows) :] else []
        sections += [Section(title, [Table(columns, rows), *more])] if rows else []
    headline = (
        f"{len(flaky):,} of {counted(len(found.tests), 'test')} flaked"
        f" in {counted(found.reports, 'report')}."
    )
    return Page(
        *("Runs", "", headline, sections, found.not_measured, found.open_questions),
        summary=_just_read(found.tally),
    )


def _row(found: TestRuns, base_folder: str) -> tuple[int, int, str, str, str]:
    test, counts, lines = found
    line = lines[0].line if lines else test.listed_line
    place = f"{relative_path(test.file.path, base_folder)}:{line}"
    failed = counts.flaked or counts.failed
    return failed, counts.attempts, counts.last_failed or "", place, test.file.mask(test.full_title)


def _just_read(tally: Mapping[str, int]) -> str:
    return " ".join(
        sentence.format(counted(tally[key], noun))
        for key, (noun, sentence) in _TALLY.items()
        if tally.get(key)
    )

"""Load-bearing code that no test references."""

from collections.abc import Iterator
from typing import NamedTuple

from suitewise import wordlists
from suitewise_reports.output.plain import counted, listed
from suitewise_reports.scan.facts import Signal, Site, SourceFile
from suitewise_reports.scan.findings.coverage_map import WELL_TESTED, verdict_key
from suitewise_reports.scan.findings.finding import (
    SCANNER,
    Finding,
    code,
    files_listed,
    first_test,
    indirectly,
    lowered,
    noted,
    paths,
    places,
)
from suitewise_reports.scan.grading import Graded
from suitewise_reports.scan.history import CHURN_DAYS
from suitewise_reports.scan.path_roles import folders_above
from suitewise_reports.scan.survey import Survey

_SIZEABLE_LOC = 200
_ENOUGH_TESTS = 10


class _Kind(NamedTuple):
    slug: str
    noun: str
    advice: str


_HOTSPOTS = _Kind("hotspots", "hotspot", "Test these before their next change")
_LARGE_FILES = _HOTSPOTS._replace(noun="large file")
_NAMED_FILES = _HOTSPOTS._replace(noun="load-bearing file")
_ENTRY_POINTS = _Kind("main-loop", "entry point", "Add a test that runs each from start to exit")
_PERSISTENCE = _Kind("persistence", "data-writing file", "Test a write and the read that follows")
_EXTERNAL = _Kind("external-calls", "network-calling file", "Test each call against a mock server")


def gap_findings(survey: Survey, grades: list[Graded]) -> Iterator[Finding]:
    gaps = _Gaps(survey, grades)
    boundaries = [
        gaps.finding(_ENTRY_POINTS, {program.file: program.site for program in survey.programs}),
        gaps.finding(_PERSISTENCE, _callers(survey, Signal.PERSISTENCE)),
        gaps.finding(_EXTERNAL, _callers(survey, Signal.NETWORK)),
    ]
    ranked = _LARGE_FILES if survey.history.missing else _HOTSPOTS
    hot = {file: file.site for file in (*survey.named_files, *survey.hotspots)}
    yield from filter(
        None, [gaps.finding(_NAMED_FILES if survey.named_files else ranked, hot), *boundaries]
    )
    yield from _untested_languages(survey)
    if not any(boundaries):
        yield from _missing_integration(survey)
    yield from _error_paths(survey)


def _callers(survey: Survey, signal: Signal) -> dict[SourceFile, Site]:
    files = sorted(survey.main, key=lambda file: -file.main_loc)
    return {file: file.main.at(signal)[0] for file in files if file.main.at(signal)}


class _Gaps:
    """Words the finding for each kind of load-bearing file."""

    def __init__(self, survey: Survey, grades: list[Graded]) -> None:
        self._survey = survey
        self._grades = {graded.component: graded for graded in grades}

    def finding(self, kind: _Kind, candidates: dict[SourceFile, Site]) -> Finding | None:
        survey = self._survey
        bare = [file for file in candidates if file not in survey.tests_of and file.main_loc]
        if not bare:
            return None
        unreached = [file for file in bare if file not in survey.reached]
        bare.sort(key=lambda file: file in survey.reached)
        is_guess = kind is _LARGE_FILES
        sentences = [f"No test references {listed(self._described(file, kind) for file in bare)}."]
        if kind.slug == "hotspots":
            sentences.append(
                f"These are ranked by size alone, because {survey.history.missing}."
                if survey.history.missing
                else f"Hotspots are ranked by size times commits in the last {CHURN_DAYS} days"
                " of history."
            )
        if len(unreached) < len(bare):
            sentences.append(indirectly(len(bare) - len(unreached), len(bare)))
        if survey.may_run_end_to_end(bare):
            sentences.append("The end-to-end tests may run this code without naming it.")
        grades = [self._grades[survey.component_of[file]] for file in bare]
        above = set(folders_above(bare[0].path))
        near = sorted(survey.tests, key=lambda t: -len(above.intersection(folders_above(t.path))))
        nearest = [(first_test(test), "the nearest test") for test in near[:1]]
        severities = [self._severity(file) for file in bare]
        worst = next(level for level in ("high", "medium", "low") if level in severities)
        verdicts = dict.fromkeys(key for key in map(verdict_key, grades) if key != WELL_TESTED)
        return Finding(
            f"gaps/{kind.slug}",
            lowered(worst, is_guess),
            f"{len(bare):,} of {counted(len(candidates), kind.noun)} with no test reference",
            " ".join(sentences),
            noted((candidates[file] for file in bare[:2]), "no test references this file")
            + nearest,
            f"{kind.advice}, starting with {code(bare[0].path)}.",
            {"files": places([candidates[file] for file in bare]), "not_reached": paths(unreached)},
            [f"finding:{SCANNER}/{key}" for key in verdicts]
            + ["metric:churn"] * (kind.slug == "hotspots" and not survey.history.missing),
            "possible" if is_guess else "likely",
        )

    def _described(self, file: SourceFile, kind: _Kind) -> str:
        if kind.slug != "hotspots":
            return code(file.path)
        facts = [counted(file.main_loc, "line")]
        if commits := self._survey.history.changes.get(file.path):
            facts.append(counted(commits, "commit"))
        return f"{code(file.path)} ({', '.join(facts)})"

    def _severity(self, file: SourceFile) -> str:
        """High only where neither the file nor its parts are tested in any way."""
        survey = self._survey
        parts = survey.references.used_by_code_in(file)
        has_tested_parts = any(part.has_logic and part in survey.tests_of for part in parts)
        severity = "medium" if file in survey.reached or has_tested_parts else "high"
        return lowered(severity, survey.may_run_end_to_end([file]))


def _untested_languages(survey: Survey) -> Iterator[Finding]:
    tested = {file.ecosystem for file in (*survey.tests, *survey.steps)}
    for ecosystem in sorted({file.ecosystem for file in survey.main} - tested):
        files = [file for file in survey.main if file.ecosystem == ecosystem]
        files.sort(key=lambda file: -file.main_loc)
        lines = sum(file.main_loc for file in files)
        if (tested and lines < _SIZEABLE_LOC) or any(file in survey.tests_of for file in files):
            continue
        language = files[0].language
        is_major = lines * 5 >= sum(file.main_loc for file in survey.main)
        yield Finding(
            f"gaps/untested-{'javascript' if ecosystem == 'js' else ecosystem}",
            lowered("high" if is_major else "medium", survey.has_browser_tests),
            f"The {language} code has no tests",
            f"No test was found for {counted(lines, 'line')} in {counted(len(files), 'file')},"
            f" of which the largest is {code(files[0].path)}.",
            noted((file.site for file in files[:3]), "no test references this file"),
            f"Set up a test runner for {language} and start with {code(files[0].path)}.",
            {"files": paths(files)},
        )


def _missing_integration(survey: Survey) -> Iterator[Finding]:
    """Only where the boundaries have tests, and all of those use mocks."""
    if any(file.layer in ("integration", "e2e") for file in survey.tests):
        return
    sites = _callers(survey, Signal.PERSISTENCE) | _callers(survey, Signal.NETWORK)
    mocked = [
        f for f in sites if all(test.test.at(Signal.MOCK) for test in survey.tests_of.get(f, ()))
    ]
    if mocked and survey.tests:
        yield Finding(
            "gaps/missing-layer-integration",
            "medium",
            "No integration layer for the code that stores data or calls out",
            f"Every test of {files_listed(mocked)} is a unit test that uses mocks, and the"
            " repository has no integration or end-to-end test.",
            noted((sites[file] for file in mocked), "tested only with mocks"),
            "Add one test for each boundary against the real store or a local server.",
            {"files": paths(mocked)},
            confidence="possible",
        )


def _error_paths(survey: Survey) -> Iterator[Finding]:
    tests = [file for file in survey.tests if file.layer in ("unit", "integration")]
    count = sum(file.test_count for file in tests)
    is_named = any(
        wordlists.ERROR_TITLES.search(test.site.detail) for file in tests for test in file.tests
    )
    if count >= _ENOUGH_TESTS and not is_named and not survey.sites(Signal.ERROR_CASE):
        yield Finding(
            "gaps/error-paths",
            "low",
            "No test expects an error",
            f"None of the {count:,} unit and integration tests expects an error"
            " in a form that the scan knows, or is named for one.",
            noted(map(first_test, tests[:3]), "a test with no error case"),
            "Add tests for the failures that callers rely on.",
            confidence="possible",
        )

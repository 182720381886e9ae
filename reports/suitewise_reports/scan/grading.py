"""The four grades of the coverage map."""

from typing import NamedTuple

from suitewise_reports.scan.components import Component
from suitewise_reports.scan.facts import Signal, SourceFile
from suitewise_reports.scan.survey import Survey

GRADES = ("well", "adequate", "thin", "untested")
WEAK = GRADES[2:]
_LARGEST_FILES = 3
_SMOKE_TESTS = 10


class Graded(NamedTuple):
    """A component's grade. `key_files` are its largest and critical files; `bare` have no test."""

    component: Component
    grade: str
    reason: str
    tests: list[SourceFile]
    key_files: list[SourceFile]
    bare: list[SourceFile]


def grade_components(survey: Survey) -> list[Graded]:
    return [_grade(survey, component) for component in survey.components]


def _grade(survey: Survey, component: Component) -> Graded:
    tests_of = survey.tests_of
    files = [file for file in component.files if file.has_logic] or component.files
    files = sorted(files, key=lambda file: (-file.main_loc, file.path))
    special = [f for f in survey.critical_files if survey.component_of[f] is component]
    key_files = list(dict.fromkeys([*special, *files[:_LARGEST_FILES]]))
    bare = [file for file in dict.fromkeys([*key_files, *files]) if file not in tests_of]
    referencing = {test for file in component.files for test in tests_of.get(file, ())}
    tests = sorted(referencing, key=lambda test: (test not in component.tests, test.path))

    def graded(grade: str, reason: str) -> Graded:
        return Graded(component, grade, reason, tests, key_files, bare)

    whole_program = list(dict.fromkeys(t for ts in survey.started_by.values() for t in ts))
    checks = sum(test.test_count for test in whole_program if not is_shallow(test))
    if bare and checks > _SMOKE_TESTS and survey.run_end_to_end.issuperset(bare):
        tests = tests or whole_program
        return graded(
            "adequate", "what no test references is reached by a suite that runs the program"
        )
    if not tests:
        if survey.run_end_to_end.isdisjoint(files):
            return graded("untested", "no test references any of its files")
        return graded("thin", "it is only reached by smoke tests of the whole program")
    if any(file not in tests_of for file in special):
        return graded("thin", "a hotspot or load-bearing file of it has no test")
    if files[0] not in tests_of:
        return graded("thin", "its largest file has no test")
    if sum(file.main_loc for file in bare) * 2 > sum(file.main_loc for file in files):
        return graded("thin", "most of its code is in files that no test references")
    if all(map(is_shallow, tests)):
        return graded("thin", "only snapshot or assertion-free tests reference it")
    if all(_is_deep(tests_of.get(file, [])) for file in key_files):
        return graded("well", "each key file has tests at two layers or with error cases")
    return graded("adequate", "not every key file has tests at two layers or with error cases")


def is_shallow(test: SourceFile) -> bool:
    """Whether it checks nothing, or nothing but snapshots."""
    at = test.test.at
    if test.test_count and len(at(Signal.NO_ASSERTION)) >= test.test_count:
        return True
    return bool(at(Signal.SNAPSHOT)) and len(at(Signal.SNAPSHOT)) >= len(at(Signal.ASSERTION))


def _is_deep(tests: list[SourceFile]) -> bool:
    layers = {test.layer for test in tests} - {"benchmark"}
    return len(layers) > 1 or any(test.test.at(Signal.ERROR_CASE) for test in tests)

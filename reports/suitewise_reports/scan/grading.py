"""The grades of the coverage map."""

from typing import NamedTuple

from suitewise_reports.scan.components import Component
from suitewise_reports.scan.coverage import is_snapshot_only
from suitewise_reports.scan.facts import Signal, SourceFile
from suitewise_reports.scan.survey import Survey

GRADES = ("well", "adequate", "indirect", "thin", "untested")
WEAK = GRADES[3:]
_LARGEST_FILES = 3


class Graded(NamedTuple):
    """A grade. `key_files` are the largest and the critical files; no test reaches `bare`."""

    component: Component
    grade: str
    reason: str
    tests: list[SourceFile]
    key_files: list[SourceFile]
    bare: list[SourceFile]


def grade_components(survey: Survey) -> list[Graded]:
    """Settings and types alone have nothing to test, so they get no low grade."""
    grades = (_grade(survey, component) for component in survey.components)
    return [g for g in grades if g.grade not in WEAK or any(f.has_logic for f in g.component.files)]


def _grade(survey: Survey, component: Component) -> Graded:
    tests_of, coverage = survey.tests_of, survey.coverage

    def size(*files: SourceFile) -> int:
        """Of a file that tests reach, only the code that they do reach weighs."""
        return sum(coverage.reached.get(file, file.main_loc) for file in files)

    files = [file for file in component.files if file.has_logic] or component.files
    files = sorted(files, key=lambda file: (-size(file), file.path))
    special = [f for f in survey.critical_files if survey.component_of[f] is component]
    key_files = list(dict.fromkeys([*special, *files[:_LARGEST_FILES]]))
    bare = [file for file in dict.fromkeys([*key_files, *files]) if survey.is_bare(file)]
    referencing = {test for file in component.files for test in tests_of.get(file, ())}
    tests = sorted(referencing, key=lambda test: (test not in component.tests, test.path))

    def graded(grade: str, reason: str) -> Graded:
        return Graded(component, grade, reason, tests, key_files, bare)

    if not tests and set(bare).issuperset(files):
        if coverage.touched.isdisjoint(files):
            return graded("untested", "no running test was found to reach it")
        return graded("thin", "only tests with no assertion were found to reach it")
    if tests and all(map(is_snapshot_only, tests)):
        return graded("thin", "the tests that reference it only compare snapshots")
    if size(*bare) * 2 > size(*files):
        return graded("thin", "no asserting test was found to reach most of its code")
    if any(file in bare for file in special):
        return graded("thin", "no asserting test was found to reach one of its critical files")
    if size(*(file for file in files if file in tests_of)) * 2 <= size(*files):
        if size(*(file for file in files if file in coverage.reached)) * 2 > size(*files):
            return graded("indirect", "tests reach most of it only through other code")
        return graded("indirect", "tests may run it through a browser, a framework or a loader")
    if all(_is_deep(tests_of.get(file, [])) for file in key_files):
        return graded("well", "each key file has tests at two layers or with error cases")
    return graded("adequate", "not every key file has tests at two layers or with error cases")


def _is_deep(tests: list[SourceFile]) -> bool:
    layers = {test.layer for test in tests} - {"benchmark"}
    return len(layers) > 1 or any(test.test.at(Signal.ERROR_CASE) for test in tests)

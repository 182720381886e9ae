"""What can be said of a test only with the other files at hand: its count and its assertions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from suitewise import wordlists
from suitewise_reports.scan.facts import Signal, SourceFile, Suite
from suitewise_reports.scan.languages.python import COLLECTED_FILE
from suitewise_reports.scan.references import References, closure

# Go's benchmarks, examples and fuzz targets fail without an assertion.
_NEEDS_NONE = re.compile(r"Benchmark|Example|Fuzz")
_MOST_ANCESTORS = 20


def count_class_tests(files: list[SourceFile], references: References) -> None:
    """As runners list them: once for each class that is run, inherited methods included."""
    classes = _Classes(references)
    run: set[str] = set()
    for file in files:
        for lineage in classes.run_in(file):
            methods: Counter[str] = Counter()
            for ancestor in lineage:
                methods |= Counter(ancestor.methods)
                run.add(ancestor.name)
            file.test_count += methods.total()
    for file in files:
        file.tests = [test for test in file.tests if not test.suite or test.suite in run]


class _Classes:
    def __init__(self, references: References) -> None:
        self._references = references
        self._visible = cache(self._read_visible)

    def run_in(self, file: SourceFile) -> Iterator[list[Suite]]:
        """Each class that the runner collects from the file, with its ancestors."""
        suites = [(suite, file) for suite in file.suites]
        is_python = file.ecosystem == "python"
        if is_python:
            if not COLLECTED_FILE.search(file.path):
                return
            # pytest also collects the classes that a module imports.
            imported = (self._visible(file).get(entry.local) for entry in file.test.imports)
            suites += [found for found in imported if found and found[1] is not file]
        for suite, home in suites:
            lineage = self._lineage(suite, home)
            bases = (base for ancestor in lineage for base in ancestor.bases)
            if suite.collected or (is_python and any(b.endswith("TestCase") for b in bases)):
                yield lineage

    def _lineage(self, suite: Suite, home: SourceFile) -> list[Suite]:
        found = [(suite, home)]
        for child, file in found:
            for parent in map(self._visible(file).get, child.bases):
                if parent and len(found) < _MOST_ANCESTORS and parent not in found:
                    found.append(parent)
        return [member for member, _ in found]

    def _read_visible(self, file: SourceFile) -> dict[str, tuple[Suite, SourceFile]]:
        used = sorted(self._references.used_by_tests_in(file), key=lambda other: other.path)
        visible = {suite.name: (suite, home) for home in (*used, file) for suite in home.suites}
        renamed = (entry for entry in file.test.imports if entry.name in visible)
        return {entry.local: visible[entry.name] for entry in renamed} | visible


def mark_assertion_free(files: Iterable[SourceFile]) -> None:
    """A test that uses the name of any asserting function of the test code is left alone."""
    by_ecosystem = defaultdict(list)
    for file in files:
        by_ecosystem[file.ecosystem].append(file)
    for ecosystem, group in by_ecosystem.items():
        asserting = with_callers({h.name for f in group for h in f.helpers if h.asserts}, group)
        for file in group:
            file.test.sites[Signal.NO_ASSERTION] = [
                test.site
                for test in file.tests
                if not (test.asserts or test.skipped)
                and not (ecosystem == "go" and _NEEDS_NONE.match(test.site.detail))
                and not (ecosystem == "go" and {"Run", "RunSpecs"} & test.calls)
                and asserting.isdisjoint(test.calls)
                and not any(call in wordlists.ASSERTING_NAMES for call in test.calls)
            ]


def with_callers(names: set[str], files: Iterable[SourceFile]) -> set[str]:
    """These names, and those of the helpers that lead to one of them."""
    callers = defaultdict(set)
    for helper in (helper for file in files for helper in file.helpers):
        for call in helper.calls:
            callers[call].add(helper.name)
    return closure(names, callers.__getitem__)

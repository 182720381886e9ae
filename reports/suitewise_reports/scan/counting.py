"""What can be said of a test only with the other files at hand: its count and its assertions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from suitewise import wordlists
from suitewise_reports.scan.facts import Signal, SourceFile, Suite, Unit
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
            if methods.total() > len(lineage[0].methods):
                file.run_classes.add(lineage[0].name)
    for file in files:
        for test in file.tests:
            test.unit.is_off = test.skipped or bool(test.suite and test.suite not in run)
        file.tests = [test for test in file.tests if not test.suite or test.suite in run]
        names = {suite.name for suite in file.suites}
        for unit in (unit for unit in file.test.root.walk() if unit.name in names):
            if any(part.line and not part.is_off for part in unit.walk()):
                file.run_classes.add(unit.name)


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
        helpers = [unit for file in group for unit in file.test.root.walk() if unit.name]
        callers = defaultdict(set)
        for helper in helpers:
            for word in helper.words:
                callers[word].add(helper.name)
        asserting = closure({h.name for h in helpers if _asserts(h)}, callers.__getitem__)
        for file in group:
            # The tests of one macro call share its code, which the innermost of them holds.
            file.test.sites[Signal.NO_ASSERTION] = [
                test.site
                for test in file.tests
                if not test.skipped
                and not (ecosystem == "go" and _NEEDS_NONE.match(test.site.detail))
                and not any(
                    _asserts(unit)
                    or any(w in asserting or w in wordlists.ASSERTING_NAMES for w in unit.words)
                    for unit in test.unit.walk()
                )
            ]


def _asserts(unit: Unit) -> bool:
    return any(signal in (Signal.ASSERTION, Signal.HANDOVER) for signal, _ in unit.sites)

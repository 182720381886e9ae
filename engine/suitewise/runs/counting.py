"""Counts run reports, one at a time, into the evidence of a checkout."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Protocol

from suitewise.errors import Unreadable
from suitewise.files.base import is_within
from suitewise.model.tests import Test
from suitewise.runs.counted import Runs
from suitewise.runs.evidence import Keeper
from suitewise.runs.folder_counts import FolderCounts
from suitewise.runs.format import save
from suitewise.runs.matching import closest, path_parts, titled_test
from suitewise.runs.placing import failure_in
from suitewise.runs.report_files import NoReport
from suitewise.runs.reported import Result, RunReport
from suitewise.runs.store import RUNS

_Name = tuple[str, tuple[str, ...], tuple[str, ...], int]


class History(Protocol):
    def as_it_ran(
        self, test: Test, commit: str, find: Callable[[list[Test]], Test | None]
    ) -> Test | None:
        """The test in a commit, which `find` picks from its file's. None if its steps differ."""


class Counting:
    """Adds the results in Playwright's reports to the stored history of each test.

    Nothing is written before `save`. With `afresh`, what is stored is not built on. `tally` counts
    the reports that were "new", "repeated" and "empty", and the results that were "counted",
    "outdated" and "unmatched".
    """

    def __init__(
        self, keeper: Keeper, scripts: Iterable[str], history: History, afresh: bool = False
    ) -> None:
        self._keeper, self._history, self._afresh = keeper, history, afresh
        self._named: dict[str, list[str]] = {}
        for path in scripts:
            self._named.setdefault(os.path.basename(path), []).append(path)
        self._tests: dict[str, list[Test]] = {}
        self._matches: dict[_Name, list[Test]] = {}
        self._folder_counts: dict[str, FolderCounts] = {}
        self.tally: Counter[str] = Counter()

    def add(self, report: RunReport, path: str) -> None:
        """Raises `Unreadable` for another suite's report, and `SuitewiseError` for bad evidence."""
        by_folder = self._by_folder(report, path)
        if not any(each.passed or each.failures for each in report.results):
            self.tally["empty"] += 1
            return
        if not by_folder:
            raise NoReport("none of its tests is in this checkout, under a Playwright config")
        digest, before = report.digest, self.tally.total()
        for folder, results in by_folder.items():
            if folder not in self._folder_counts:
                read = self._keeper.store.read_for_update
                stored = Runs() if self._afresh else read(folder, RUNS, Runs())
                self._folder_counts[folder] = FolderCounts(folder, stored)
            counts = self._folder_counts[folder]
            news, earlier = counts.news(report, digest), self.tally.total()
            for test, result in results:
                if news == "all" and (result.passed or result.failures):
                    self._count(counts, report, test, result, result.passed)
                elif news == "retries" and result.passed and result.failures:
                    self._count(counts, report, test, result, 0)
            counts.note(report, digest, news == "all" and self.tally.total() > earlier)
        if self.tally.total() == before:
            self.tally["repeated"] += 1
        else:
            self.tally["new"] += 1
            self.tally["unmatched"] += len(report.results) - sum(map(len, by_folder.values()))

    def save(self) -> list[str]:
        """Returns the folders of the configs whose evidence was written."""
        for folder, counts in self._folder_counts.items():
            save(folder, RUNS, counts.record())
        return list(self._folder_counts)

    def _count(
        self, counts: FolderCounts, report: RunReport, test: Test, result: Result, passed: int
    ) -> None:
        then = self._history.as_it_ran(
            test, report.commit, lambda tests: titled_test(tests, result.titles, result.line)
        )
        failed = [failure_in(then, result.line, each) for each in result.failures] if then else []
        if then is None or None in failed:
            self.tally["outdated"] += 1
        elif counts.add(test, report, result, passed, list(filter(None, failed))):
            self.tally["counted"] += 1

    def _by_folder(self, report: RunReport, path: str) -> dict[str, list[tuple[Test, Result]]]:
        """Of two packages with the same test, it is the one with more of the report's tests.

        Failing that, it is the one that holds the report.
        """
        # Only the last report's are kept: a title or a root may be new in every one.
        earlier, self._matches = self._matches, {}
        options = []
        for result in report.results:
            name = report.root, result.files, result.titles, result.line
            if name not in self._matches:
                self._matches[name] = earlier.get(name) or self._candidates(report.root, result)
            options.append([(self._folder_of(test), test) for test in self._matches[name]])
        votes = Counter(folder for each in options for folder, _ in each)
        near = os.path.abspath(path)
        rank = {each: (votes[each], len(each) * is_within(near, each)) for each in votes}
        found: dict[str, list[tuple[Test, Result]]] = {}
        for result, choices in zip(report.results, options, strict=True):
            best = max((rank[folder] for folder, _ in choices), default=None)
            choices = [choice for choice in choices if rank[choice[0]] == best]
            if len(choices) == 1:
                found.setdefault(choices[0][0], []).append((choices[0][1], result))
        return found

    def _candidates(self, root: str, result: Result) -> list[Test]:
        for file in result.files:
            parts = path_parts(file)
            named = self._named.get(parts[-1], []) if parts else []
            paths = closest(f"{root}/{file}", named, len(parts))
            tests = (titled_test(self._tests_in(p), result.titles, result.line) for p in paths)
            if found := [test for test in tests if test and self._folder_of(test)]:
                return found
        return []

    def _folder_of(self, test: Test) -> str:
        return next(iter(self._keeper.config_folders(test.file.path, anywhere=True)), "")

    def _tests_in(self, path: str) -> list[Test]:
        if path not in self._tests:
            self._tests[path] = []
            with suppress(Unreadable):
                if file := self._keeper.suite_file(path):
                    self._tests[path] = file.tests
        return self._tests[path]

"""Adds results to the counts that are stored beside one Playwright config."""

from collections import Counter
from collections.abc import Iterable, Sequence

from suitewise.model.tests import Test
from suitewise.patterns import pattern
from suitewise.runs.counted import CountedTest, Failures, Runs, SeenReport, Variant
from suitewise.runs.fingerprints import body_print
from suitewise.runs.json_reports import JSON
from suitewise.runs.junit_reports import JUNIT
from suitewise.runs.known_tests import KnownTest, entry_for, known, stored_text
from suitewise.runs.matching import has_one_title
from suitewise.runs.reported import Result, RunReport, short_digest

_DATE = pattern(r"\d{4}-\d\d-\d\d")
_RECENT_RUNS = 10
# The counts of a test's earlier forms come back with them, as on a change of branch.
_FORMS_KEPT = 3


class FolderCounts:
    """The counts of one folder while reports are read. Its size is the suite's, not theirs."""

    def __init__(self, folder: str, stored: Runs) -> None:
        self._folder = folder
        self._reports = {each.digest: each for each in stored.reports}
        self._kinds: dict[str, set[str]] = {}
        for each in stored.reports:
            self._kinds.setdefault(each.run, set()).add(each.kind)
        self._unclaimed: dict[str, list[CountedTest]] = {}
        for entry in stored.tests:
            self._unclaimed.setdefault(entry.test.body, []).append(entry)
        self._order = {entry.test: at for at, entry in enumerate(stored.tests)}
        self._names: dict[Test, KnownTest] = {}
        self._variants: dict[KnownTest, dict[tuple[str, str], Variant]] = {}

    def news(self, report: RunReport, digest: str) -> str:
        """What of a report is not counted yet: "all", "nothing", or the "retries" of its run."""
        kinds = self._kinds.get(report.run, set())
        if digest in self._reports or (report.kind != JSON and JSON in kinds):
            return "nothing"
        if report.kind == JSON and kinds and JSON not in kinds:
            return "retries" if kinds == {JUNIT} else "nothing"
        return "all"

    def note(self, report: RunReport, digest: str, is_new: bool) -> None:
        self._reports.setdefault(digest, SeenReport(digest, report.kind, report.run, is_new))
        self._kinds.setdefault(report.run, set()).add(report.kind)

    def add(
        self, test: Test, report: RunReport, result: Result, passed: int, failed: Sequence[Failures]
    ) -> bool:
        """False if the result came in another report of its run."""
        variants = self._variants_of(test)
        title = "" if has_one_title(test) else short_digest(list(filter(None, result.titles)), 4)
        key = stored_text(result.project, test.file), title
        old = variants.get(key) or Variant(*key)
        marks = old.recent.split()
        if result.started:
            mark = short_digest(result.started, 3)
            own, twin = (f"{mark}s", mark) if report.is_shard else (mark, f"{mark}s")
            if twin in marks:
                return False
            marks = [*marks, own][-_RECENT_RUNS:]
        date = _DATE.match(result.started or report.started) if failed else None
        variants[key] = Variant(
            *key,
            passed=old.passed + passed,
            retried=old.retried + bool(result.passed and failed),
            failures=_summed((*old.failures, *failed)),
            last_failed=max(old.last_failed or "", date[0] if date else "") or None,
            recent=" ".join(marks),
        )
        return True

    def record(self) -> Runs:
        """Its tests stand in the order in which they were last counted."""
        rest = (entry for entries in self._unclaimed.values() for entry in entries)
        tests = sorted(rest, key=lambda entry: self._order[entry.test])
        tests += (CountedTest(name, tuple(each.values())) for name, each in self._variants.items())
        forms = Counter((entry.test.path, entry.test.title) for entry in tests)
        kept = []
        for entry in tests:
            key = entry.test.path, entry.test.title
            if forms[key] <= _FORMS_KEPT or entry.test in self._variants:
                kept.append(entry)
            forms[key] -= 1
        return Runs(tuple(self._reports.values()), tuple(kept))

    def _variants_of(self, test: Test) -> dict[tuple[str, str], Variant]:
        if test not in self._names:
            self._names[test] = name = known(test, self._folder)
            variants = self._variants.setdefault(name, {})
            alike = self._unclaimed.get(body_print(test), [])
            if entry := entry_for(test, self._folder, alike, lambda each: each.test):
                alike.remove(entry)
                variants.update(
                    {(each.project, each.title_digest): each for each in entry.variants}
                )
        return self._variants[self._names[test]]


def _summed(failures: Iterable[Failures]) -> tuple[Failures, ...]:
    times: Counter[tuple[str | None, str | None]] = Counter()
    for each in failures:
        times[each.step, each.call] += each.times
    return tuple(Failures(count, *place) for place, count in times.items())

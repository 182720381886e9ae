"""What run reports have shown: the records of `runs.json`.

They hold counts and addresses, and no text of a report but a project's name and a date.
"""

from typing import NamedTuple

from suitewise.runs.known_tests import KnownTest


class Failures(NamedTuple):
    """The attempts that failed at one `step`, at a `call` that is no step, or at neither."""

    times: int
    step: str | None = None
    call: str | None = None


class Variant(NamedTuple):
    """A test in one project, and under one of its titles if that is computed.

    `retried` runs passed only on a retry. `recent` has a mark for each of its latest runs, by which
    a shard's report and the merged one count once.
    """

    project: str
    title_digest: str = ""
    passed: int = 0
    retried: int = 0
    failures: tuple[Failures, ...] = ()
    last_failed: str | None = None
    recent: str = ""

    @property
    def failed(self) -> int:
        return sum(each.times for each in self.failures)

    @property
    def is_flaky(self) -> bool:
        return bool(self.passed and self.failures)


class CountedTest(NamedTuple):
    test: KnownTest
    variants: tuple[Variant, ...] = ()

    @property
    def has_flaked(self) -> bool:
        return any(each.is_flaky for each in self.variants)


class SeenReport(NamedTuple):
    """A report that must not count again. One that told nothing new is kept for its `run`."""

    digest: str
    kind: str
    run: str
    is_new: bool = True


class Runs(NamedTuple):
    reports: tuple[SeenReport, ...] = ()
    tests: tuple[CountedTest, ...] = ()

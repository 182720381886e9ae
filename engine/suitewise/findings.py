"""What a check returns. All of it is plain data that can cross a process boundary.

Paths are absolute. Lines and columns start at 1, columns count characters, ends are exclusive.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Severity(StrEnum):
    """How much a finding matters."""

    INFO = "info"
    WARNING = "warning"
    ERROR = "error"

    def reaches(self, threshold: "Severity") -> bool:
        return _RANKS[self] >= _RANKS[threshold]


_RANKS = {severity: rank for rank, severity in enumerate(Severity)}


class Range(NamedTuple):
    """A stretch of a file, by line and column."""

    line: int
    column: int
    end_line: int
    end_column: int

    def holds(self, position: tuple[int, int]) -> bool:
        return self[:2] <= position < self[2:]


class Code(NamedTuple):
    """A stretch of a file that runs as one. Its `holes`, such as the functions in it, may not."""

    path: str
    range: Range
    holes: tuple[Range, ...] = ()

    def holds(self, position: tuple[int, int]) -> bool:
        return self.range.holds(position) and not any(hole.holds(position) for hole in self.holes)


class Edit(NamedTuple):
    """A replacement. `text` uses LF; whoever applies it converts to the file's line ends."""

    range: Range
    text: str


class FindingFix(NamedTuple):
    """Edits that mend a finding. `--fix` applies a safe one; the editor offers any."""

    title: str
    edits: tuple[Edit, ...]
    safe: bool
    ends_debugging: bool = False


class Related(NamedTuple):
    """Another place that explains a finding, often in another file."""

    path: str
    range: Range
    message: str


class Excerpt(NamedTuple):
    """The lines around a finding, with secrets masked column for column."""

    first_line: int
    lines: tuple[str, ...]


class Subject(NamedTuple):
    """The test or describe that a modifier such as `.only` stands on.

    `titles` ends with its own, after those of its describes. `in_file` has all of its file's.
    """

    titles: tuple[str, ...]
    body: str
    in_file: frozenset[tuple[str, ...]]


class Identity(NamedTuple):
    """What makes a finding the same one after its file was edited.

    `scope` names the enclosing test or function. `code` is the offending code as space-separated
    tokens, free of layout, comments and quote style. A finding about a whole test has
    `whole_scope`: it stays the same one while either its scope or its code does. A sleep is known
    by its `milliseconds` too, however they are spelled. One with a `subject` cannot leave it.
    """

    scope: str
    code: str
    whole_scope: bool = False
    milliseconds: float | None = None
    subject: Subject | None = None


class Finding(NamedTuple):
    """What a rule found at one place, with all that an output shows of it."""

    rule_id: str
    dimension: str
    severity: Severity
    heuristic: bool
    title: str
    message: str
    rationale: str
    path: str
    range: Range
    match: str
    excerpt: Excerpt
    identity: Identity
    related: tuple[Related, ...] = ()
    fix: FindingFix | None = None
    # The full title of the test in which it is written.
    test: str | None = None


class Suppressed(NamedTuple):
    finding: Finding
    reason: str
    directive_line: int


class Skipped(NamedTuple):
    """A file that was not analysed, or with `partly`, only in part."""

    path: str
    reason: str
    partly: bool = False


class Unresolved(NamedTuple):
    """An import, a fixture, a parameter or the like that is not known, and the calls it hides."""

    kind: str
    name: str
    path: str
    line: int
    calls: int


class Understood(NamedTuple):
    """How many calls the tests await, and for how many it is known what they go to."""

    calls: int = 0
    resolved: int = 0
    unresolved: tuple[Unresolved, ...] = ()


class RunCounts(NamedTuple):
    """A test's attempts. Of those that `failed`, `flaked` did so where it has also passed.

    `retried` runs passed only on a retry. `projects` are those in which it flaked.
    """

    passed: int
    failed: int
    flaked: int
    retried: int
    last_failed: str | None
    projects: tuple[str, ...]

    @property
    def attempts(self) -> int:
        return self.passed + self.failed


class TestOutline(NamedTuple):
    """A test, with the `code` that it reaches and the `findings` there.

    `configs` may run it. One that `is_wrapped` is declared through a function of the suite's, and
    one that `is_shared` stands in a file that specs import. `counts` are from run reports.
    """

    path: str
    line: int
    title: str
    tags: tuple[str, ...] = ()
    runs: bool = True
    code: tuple[Code, ...] = ()
    findings: tuple[Finding, ...] = ()
    configs: tuple[str, ...] = ()
    sleep_ms: int = 0
    unknown_calls: frozenset[str] = frozenset()
    is_wrapped: bool = False
    is_shared: bool = False
    counts: RunCounts | None = None


class FileReport(NamedTuple):
    """What checking one file gave.

    `checked` is false for a file that is none of ours, such as application code. `gaps` are what it
    uses that could not be followed. A report lists them as skipped, but the file itself was read in
    full, so its findings stand as they are.
    """

    path: str
    checked: bool = False
    findings: tuple[Finding, ...] = ()
    suppressed: tuple[Suppressed, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    tests: int = 0
    opportunities: Mapping[str, int] = {}
    gaps: tuple[Skipped, ...] = ()
    understood: Understood = Understood()
    # Only a check that follows the tests fills these in.
    outlines: tuple[TestOutline, ...] = ()
    opportunity_places: Mapping[str, tuple[tuple[int, int], ...]] = {}
    is_config: bool = False


class Report(NamedTuple):
    """The files that were checked or skipped, in path order.

    Only a comparison with an earlier commit has `mended`: that commit's findings that are gone.
    Only a check that follows the tests has `tests`, and opportunities that are fit for a score.
    """

    files: tuple[FileReport, ...]
    mended: tuple[Finding, ...] | None = None
    tests: tuple[TestOutline, ...] = ()

    def down_to(self, least: Severity) -> "Report":
        """Without the findings of a lower severity."""

        def kept(findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
            return tuple(each for each in findings if each.severity.reaches(least))

        files = tuple(file._replace(findings=kept(file.findings)) for file in self.files)
        return self._replace(files=files, mended=self.mended and kept(self.mended))

    @property
    def findings(self) -> list[Finding]:
        return [finding for file in self.files for finding in file.findings]

    @property
    def suppressed(self) -> list[Suppressed]:
        return [entry for file in self.files for entry in file.suppressed]

    @property
    def skipped(self) -> list[Skipped]:
        """Each once, though many files may share a gap."""
        entries = (entry for file in self.files for entry in (*file.skipped, *file.gaps))
        return list(dict.fromkeys(entries))

    @property
    def understood(self) -> Understood:
        """What hides the most calls comes first, at the place where it hides the most."""
        parts = [file.understood for file in self.files]
        merged: dict[tuple[str, str], Unresolved] = {}
        every = (each for part in parts for each in part.unresolved)
        for each in sorted(every, key=lambda each: -each.calls):
            first = merged.get(each[:2])
            merged[each[:2]] = first._replace(calls=first.calls + each.calls) if first else each
        return Understood(
            sum(part.calls for part in parts),
            sum(part.resolved for part in parts),
            tuple(sorted(merged.values(), key=lambda each: -each.calls)),
        )

"""What a rule is, and what it yields."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar, get_args

from suitewise.document import Document
from suitewise.findings import Identity, Severity
from suitewise.source import Source, Spanned

ERROR, WARNING, INFO = Severity.ERROR, Severity.WARNING, Severity.INFO

SCORED_DIMENSIONS = (
    "wait-discipline",
    "locator-quality",
    "test-isolation",
    "assertion-strength",
    "ci-hygiene",
)
# These guard the record of human decisions: both presets run them, and nothing suppresses them.
# Each has its ids' prefix, for where a directive gives no more than an id.
RECORD_DIMENSIONS = {"suppressions": "SUP", "quality": "QLT"}
# Its findings come from evidence that only some machines have, so its silence means nothing.
RUN_EVIDENCE = "run-evidence"


class Change(NamedTuple):
    """Replaces the bytes from `start` to `end` of `Source.data`."""

    start: int
    end: int
    text: str


class Fix(NamedTuple):
    """The edits that mend a problem. `--fix` applies a safe one; any other is only offered.

    An offered one keeps the test's meaning, or its title says what changes. An editor applies a
    safe one on save too, unless it takes away what someone may be debugging with.
    """

    title: str
    changes: tuple[Change, ...]
    safe: bool = False
    ends_debugging: bool = False

    def loses_a_comment(self, document: Document) -> bool:
        """Whether it replaces a comment, and does not write it again."""
        written = "".join(change.text for change in self.changes)
        comments = document.comments
        for start, end, _ in self.changes:
            first = bisect_left(comments, start, key=lambda comment: comment.start)
            last = bisect_left(comments, end, key=lambda comment: comment.start)
            if any(document.source.slice(each) not in written for each in comments[first:last]):
                return True
        return False


class Cause(NamedTuple):
    """A place, in this file or another, that explains a problem."""

    path: str
    source: Source
    span: Spanned
    message: str


class Problem(NamedTuple):
    """What a rule yields: a place in the file, and what is wrong there.

    `max_severity` caps the severity of a lesser form in both presets, and `milder` does so in
    `recommended` alone. `identity` replaces the span's own.
    """

    span: Spanned
    message: str
    fix: Fix | None = None
    causes: tuple[Cause, ...] = ()
    max_severity: Severity = ERROR
    identity: Identity | None = None
    milder: Severity = ERROR


class Level(NamedTuple):
    """How a rule is switched on for a file: by a `preset`, or with none, by the config itself."""

    severity: Severity
    preset: str | None

    def severity_of(self, problem: Problem) -> Severity:
        """One that the config sets holds for every form of the rule."""
        if self.preset is None:
            return self.severity
        caps = {self.severity, problem.max_severity}
        caps.add(problem.milder if self.preset == "recommended" else ERROR)
        return next(each for each in Severity if each in caps)


class Rule(NamedTuple):
    """One check, with all that the editor, the reference and the tests say about it.

    `bad` and `good` are saved as `example_path`, beside the files of `example_context`.
    A script example with no import stands below `import { test, expect } from '@playwright/test'`.
    """

    id: str
    title: str
    severity: Severity
    qaiq: Severity | None
    heuristic: bool
    fix: str | None
    explanation: str
    bad: str
    good: str
    example_path: str
    example_context: Mapping[str, str]
    reads: tuple[type[Document], ...]
    check: Callable[[Any], Iterable[Problem]]
    dimension: str = ""

    @property
    def rationale(self) -> str:
        """The explanation's first paragraph, on one line."""
        return " ".join(self.explanation.partition("\n\n")[0].split())

    def preset_severity(self, preset: str) -> Severity | None:
        if preset == "qaiq" and self.dimension not in RECORD_DIMENSIONS:
            return self.qaiq
        return self.severity


_Read = TypeVar("_Read", bound=Document)


def rule(
    *,
    id: str,
    title: str,
    severity: Severity,
    bad: str,
    good: str,
    qaiq: Severity | None = None,
    heuristic: bool = False,
    fix: str | None = None,
    example_path: str = "tests/example.spec.ts",
    example_context: Mapping[str, str] | None = None,
) -> Callable[[Callable[[_Read], Iterable[Problem]]], Rule]:
    """Makes a rule of a generator.

    Its docstring is the explanation, in Markdown. Its parameter's annotation, a kind of document
    or a union of them, says which files it reads. `fix` is "safe" or "offer".
    """

    def declare(check: Callable[[_Read], Iterable[Problem]]) -> Rule:
        kinds = check.__annotations__[check.__code__.co_varnames[0]]
        lines = (check.__doc__ or "").strip().splitlines()
        return Rule(
            id=id,
            title=title,
            severity=severity,
            qaiq=qaiq,
            heuristic=heuristic,
            fix=fix,
            explanation="\n".join(line.strip() for line in lines),
            bad=bad.strip("\n"),
            good=good.strip("\n"),
            example_path=example_path,
            example_context=example_context or {},
            reads=get_args(kinds) or (kinds,),
            check=check,
        )

    return declare


def registry(by_dimension: Mapping[str, Iterable[Rule]]) -> tuple[Rule, ...]:
    """Gives each rule its dimension. An id's prefix says nothing about that."""
    rules = [
        each._replace(dimension=dimension)
        for dimension, listed in by_dimension.items()
        for each in listed
    ]
    assert len({each.id for each in rules}) == len(rules), "two rules have one id"
    return tuple(rules)

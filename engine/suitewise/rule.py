"""What a rule is, and what it yields."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Literal, NamedTuple, Protocol, cast, get_args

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
# A team's own decisions: ours, which are off until a config names them, and those that it defines.
POLICY, CUSTOM = "policy", "custom"
TITLED = ("test", "describe", "step")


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
    `recommended` alone. `identity` replaces the span's own. A `fix` that is costly to work out is
    given as a function, which the hook calls only for a finding that can block.
    """

    span: Spanned
    message: str
    fix: Fix | Callable[[], Fix | None] | None = None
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
        milder = problem.milder if self.preset == "recommended" else ERROR
        caps = self.severity, problem.max_severity, milder
        return INFO if INFO in caps else WARNING if WARNING in caps else ERROR


class TextPattern(Protocol):
    """A regular expression from the config, or a list of wildcards."""

    source: str

    def matches(self, text: str) -> bool: ...


class Option(NamedTuple):
    """Something that the config may set for a rule, which gets it as a keyword argument.

    A `limit` is a whole number or None. `wildcards` and a `pattern` arrive as a `TextPattern`, and
    `patterns` as one for each of `choices`. With `choices`, `names` may hold only those.
    """

    kind: Literal["flag", "limit", "numbers", "names", "wildcards", "pattern", "patterns"]
    description: str
    default: Any = None
    choices: tuple[str, ...] = ()


def key_of(option: str) -> str:
    """How the config spells the name of a rule's parameter."""
    first, *rest = option.split("_")
    return first + "".join(map(str.capitalize, rest))


class Rule(NamedTuple):
    """One check, with all that the editor, the reference and the tests say about it.

    `bad` and `good` are saved as `example_path`, beside the files of `example_context`.
    A script example with no import stands below `import { test, expect } from '@playwright/test'`.
    They are checked with `example_options`, which are written as in the config.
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
    check: Callable[..., Iterable[Problem]]
    dimension: str = ""
    options: Mapping[str, Option] = {}
    example_options: Mapping[str, Any] = {}

    @property
    def rationale(self) -> str:
        """The explanation's first paragraph, on one line."""
        return _first_paragraph(self.explanation)

    def preset_severity(self, preset: str) -> Severity | None:
        if preset == "qaiq" and self.dimension not in RECORD_DIMENSIONS:
            return self.qaiq
        return self.severity

    def problems(self, subject: Document, given: Mapping[str, Any]) -> Iterable[Problem]:
        """`given` has the options that the config sets."""
        if not self.options:
            return self.check(subject)
        options = {name: given.get(name, each.default) for name, each in self.options.items()}
        return self.check(subject, **options)


@cache
def _first_paragraph(text: str) -> str:
    """Kept, so that a rule's findings share one text, also on their way from a worker."""
    return " ".join(text.partition("\n\n")[0].split())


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
    options: Mapping[str, Option] | None = None,
    example_options: Mapping[str, Any] | None = None,
) -> Callable[[Callable[..., Iterable[Problem]]], Rule]:
    """Makes a rule of a generator.

    Its docstring is the explanation, in Markdown. Its first parameter's annotation, a kind of
    document or a union of them, says which files it reads. The others are its `options`. `fix` is
    "safe" or "offer".
    """

    def declare(check: Callable[..., Iterable[Problem]]) -> Rule:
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
            options=options or {},
            example_options=example_options or {},
        )

    return declare


class _Policy:
    """Stands in for a rule that no preset runs, and imports it when more is asked than that."""

    dimension = POLICY

    def __init__(self, id: str, module: str) -> None:
        self.id = id
        self._module = module

    def preset_severity(self, preset: str) -> None:
        return None

    @cached_property
    def _rule(self) -> Rule:
        declared: Rule = getattr(import_module(self._module), self._module.rpartition(".")[2])
        assert declared.id == self.id, f"{self._module} is listed as {self.id}"
        return declared._replace(dimension=POLICY)

    def __getattr__(self, name: str) -> Any:
        if name not in dir(Rule) or name.startswith("__"):
            raise AttributeError(name)
        return getattr(self._rule, name)


def policies(package: str, names: Mapping[str, str]) -> list[Rule]:
    """By id, the name that a rule and its file share. Unused, they cost a start nothing."""
    return [cast(Rule, _Policy(id, f"{package}.{name}")) for id, name in names.items()]


def registry(by_dimension: Mapping[str, Iterable[Rule]]) -> tuple[Rule, ...]:
    """Gives each rule its dimension. An id's prefix says nothing about that."""
    rules = [
        each if each.dimension == dimension else each._replace(dimension=dimension)
        for dimension, listed in by_dimension.items()
        for each in listed
    ]
    assert len({each.id for each in rules}) == len(rules), "two rules have one id"
    return tuple(rules)

"""What a report of Playwright's says, whatever its format. None of this is stored."""

from hashlib import blake2s
from typing import NamedTuple

from suitewise.patterns import pattern
from suitewise.runs.stacks import Frame

_COLOUR = pattern(r"\x1b\[[\d;]*m")
_FRAME = pattern(r"\s+at (?:async )?(?:[^(/\\]* \()?(.+):(\d{1,9}):(\d{1,9})\)?")
_CODE_LINE = pattern(r"\s*(>)? *(\d{1,9}) \|(.*)")
_LONGEST_LINE = 2000


class Trace(NamedTuple):
    """Where an attempt failed. `frames` go from the innermost, with the other machine's paths.

    `code` has the lines that the report quotes around the line `marked`, by their numbers.
    """

    frames: tuple[Frame, ...] = ()
    marked: int = 0
    code: tuple[tuple[int, str], ...] = ()


class Result(NamedTuple):
    """One test in one project, with all its retries.

    `files` may declare it, and are relative to the report's `root`. A `line` of 0 is not known.
    `started` tells it from every other result of the test, or is empty.
    """

    files: tuple[str, ...]
    titles: tuple[str, ...]
    line: int
    project: str
    started: str
    passed: int
    failures: tuple[Trace, ...]


class RunReport(NamedTuple):
    """One file. `run` is the same in the JSON and the JUnit report of one run."""

    kind: str
    started: str
    run: str
    results: list[Result]
    root: str = ""
    commit: str = ""
    is_shard: bool = False

    @property
    def digest(self) -> str:
        """It outlives a new name, encoding or layout of the file."""
        rows = (
            (each.files, each.titles, each.project, each.started, each.passed, len(each.failures))
            for each in self.results
        )
        return short_digest((self.kind, self.started, self.run, sorted(rows)), 8)


def run_digest(wall_ms: float, summed_ms: float, tests: int) -> str:
    return short_digest((round(wall_ms), round(summed_ms), tests), 8)


def short_digest(value: object, size: int) -> str:
    return blake2s(ascii(value).encode(), digest_size=size).hexdigest()


def trace_in(text: str) -> Trace:
    """Of the first error in a text that has a stack. A timeout's own error has none."""
    frames: list[Frame] = []
    code: list[tuple[int, str]] = []
    marked = 0
    for line in _COLOUR.sub("", text).split("\n"):
        line = line.rstrip()
        if len(line) > _LONGEST_LINE:
            continue
        if found := _FRAME.fullmatch(line):
            frames.append(Frame(found[1], int(found[2]), int(found[3])))
        elif frames and not line.lstrip().startswith("at "):
            break
        elif found := _CODE_LINE.fullmatch(line):
            number = int(found[2])
            if code and number != code[-1][0] + 1:
                code, marked = [], 0
            code.append((number, found[3]))
            marked = number if found[1] else marked
    return Trace(tuple(frames), marked, tuple(code))

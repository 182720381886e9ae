"""Finds the commits that mend a flaky Playwright test, and the lines that each one changed.

A mend is a commit, and no merge,

- whose subject speaks of a flake, or of a race or instability in a test, and of no skip or revert;
- that changes code in a script of the suite's folder which uses Playwright and is no config;
- that adds no `skip` or `fixme` there;
- and that is no bulk change: at most 10 files, and 100 lines in those scripts.

Comments, imports and white space are no code. A patch that was committed twice counts once.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scripts.precision.running import CannotMeasure
from scripts.precision.suites import SCRIPT_SUFFIXES, Suite
from suitewise.git.log import ChangedFile, Commit, read_log
from suitewise.git.repository import Repository

MOST_FILES = 10
MOST_LINES = 100

_FLAKE = "flak(e|y|i)|intermittent"
_RACE = r"\brac(e|y)\b|stabili[sz]|unstable"
_OF_A_TEST = r"test|e2e|playwright|\bspecs?\b"
_GIVING_UP = r"\b(skip|disabl|revert|quarantin|fixme|mark(s|ed)?\b)"
_USES_PLAYWRIGHT = re.compile(
    r"""playwright(/test)?['"]|\.locator\(|page\.getBy|async \(\{\s*page\b"""
)
_CONFIG = re.compile(r"\bconfig\.\w+$")
_SKIP = re.compile(r"\.(skip|fixme)\b")
_NO_CODE = re.compile(r"\s*($|//|/?\*|import\b)")
_HUNK = re.compile(r"^@@ -(\d+)(?:,(\d+))? .*\n", re.MULTILINE)


class Hunk(NamedTuple):
    """`first` to `last` are the old lines that it replaces, or the two that it comes between."""

    first: int
    last: int
    removed: tuple[str, ...]
    added: tuple[str, ...]


class MendedFile(NamedTuple):
    path: str
    before: bytes
    hunks: list[Hunk]


class Mend(NamedTuple):
    commit: Commit
    files: list[MendedFile]


def mends_in(suite: Suite) -> list[Mend]:
    """Oldest first."""
    repository = Repository.find(suite.root)
    if repository is None or repository.top != str(suite.root) or not repository.has_commits:
        raise CannotMeasure(f"{suite.root}: not the top of a git checkout with commits")
    if repository.is_shallow:
        raise CannotMeasure(f"{suite.root}: a shallow clone; run `git fetch --unshallow`")
    options = ("--no-merges", "--no-renames", "--reverse", "-i", "-E", f"--grep={_FLAKE}|{_RACE}")
    found: dict[object, Mend] = {}
    for commit in read_log(repository, (), *options, with_files=True):
        if _says_so(commit.subject) and len(commit.files) <= MOST_FILES:
            files = list(_mended_files(repository, commit, suite.folder))
            hunks = [hunk for file in files for hunk in file.hunks]
            if hunks and _size(hunks) <= MOST_LINES and not _adds_a_skip(hunks):
                found.setdefault(tuple(map(_patch, files)), Mend(commit, files))
    return list(found.values())


def _patch(file: MendedFile) -> object:
    """With the lines around each change, since one line may be added in many places."""
    lines = file.before.splitlines()
    return file.path, *(
        (*lines[max(hunk.first - 3, 0) : hunk.last + 2], hunk.added) for hunk in file.hunks
    )


def _says_so(subject: str) -> bool:
    def has(words: str) -> bool:
        return re.search(words, subject, re.IGNORECASE) is not None

    return (has(_FLAKE) or (has(_RACE) and has(_OF_A_TEST))) and not has(_GIVING_UP)


def _mended_files(repository: Repository, commit: Commit, folder: str) -> Iterator[MendedFile]:
    for file in commit.files:
        is_inside = folder == "." or file.name.startswith(f"{folder}/")
        is_script = file.name.endswith(SCRIPT_SUFFIXES) and not _CONFIG.search(file.name)
        if file.status == "M" and is_inside and is_script:
            before = repository.run("cat-file", "blob", file.before[0].decode())
            if _USES_PLAYWRIGHT.search(before.decode(errors="replace")):
                if hunks := list(_hunks(repository, file)):
                    yield MendedFile(file.name, before, hunks)


def _hunks(repository: Repository, file: ChangedFile) -> Iterator[Hunk]:
    options = ("-U0", "-w", "--inter-hunk-context=0", "--diff-algorithm=myers")
    diff = repository.run("diff", *options, file.before[0].decode(), file.blob.decode())
    parts = _HUNK.split(diff.decode(errors="replace"))
    for start, length, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        code = [line for line in body.split("\n") if not _NO_CODE.match(line[1:])]
        removed, added = (tuple(line[1:] for line in code if line[0] == sign) for sign in "-+")
        if removed or added:
            first, count = int(start), int(length or 1)
            yield Hunk(first, first + count - 1 if count else first + 1, removed, added)


def _size(hunks: list[Hunk]) -> int:
    return sum(len(hunk.removed) + len(hunk.added) for hunk in hunks)


def _adds_a_skip(hunks: list[Hunk]) -> bool:
    added = sum(bool(_SKIP.search(line)) for hunk in hunks for line in hunk.added)
    return added > sum(bool(_SKIP.search(line)) for hunk in hunks for line in hunk.removed)

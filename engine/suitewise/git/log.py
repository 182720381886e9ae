"""Reads `git log`: commits, and the files that each one changed."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from suitewise import wordlists
from suitewise.git.repository import Repository
from suitewise.patterns import pattern

_FORMAT = "--format=%H %h %ct %as %cs %P%x1f%s"
_LABEL = pattern(r"(?i)^(?:\[[^]]*\] *|[A-Z]+-\d+:? *)")


class ChangedFile(NamedTuple):
    """A file that a commit changed, as git names it. `status` is git's letter for each parent.

    `blob` is the id of its content, empty once deleted. `before` has those in the parents.
    """

    status: str
    name: str
    old_name: str
    blob: bytes
    before: tuple[bytes, ...]


class Commit(NamedTuple):
    """One entry of the log. `id` is the short form of `hash`, and `date` is the author's."""

    hash: str
    id: str
    time: int
    date: str
    commit_date: str
    is_first: bool
    subject: str
    files: list[ChangedFile]

    @property
    def is_fix(self) -> bool:
        return wordlists.FIXES.begins(_LABEL.sub("", self.subject))


def read_log(
    repository: Repository, names: Iterable[str], *options: str, with_files: bool = False
) -> list[Commit]:
    """The commits that touch `names`, or with none, all of them; newest first."""
    raw = ("--raw", "--no-abbrev") if with_files else ()
    words = iter(repository.run("log", "-z", _FORMAT, *raw, *options, "--", *names).split(b"\0"))
    commits: list[Commit] = []
    for word in words:
        word = word.lstrip(b"\n")
        if word.startswith(b":"):
            commits[-1].files.append(_changed_file(word, words))
        elif word:
            head, _, subject = word.decode(errors="replace").partition("\x1f")
            hash, id, time, date, committed, parents = head.split(" ", 5)
            commits.append(Commit(hash, id, int(time), date, committed, not parents, subject, []))
    return commits


def _changed_file(entry: bytes, names: Iterator[bytes]) -> ChangedFile:
    """An entry has a colon for each parent, then the modes, the blobs and the status."""
    parents = entry.count(b":")
    *blobs, status = entry.split()[parents + 1 :]
    *before, blob = (one if one.strip(b"0") else b"" for one in blobs)
    old_name = name = os.fsdecode(next(names))
    if parents == 1 and status.startswith((b"R", b"C")):
        name = os.fsdecode(next(names))
    return ChangedFile(status[:parents].decode(), name, old_name, blob, tuple(filter(None, before)))

"""The entries of git's index or of a commit, searched where they lie in git's sorted output."""

import os
import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from suitewise.git.repository import Repository, Running

FOLDER, LINK, SUBMODULE = b"040000", b"120000", b"160000"
_EMPTY_BLOBS = (
    b"e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    b"473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
)


class Entry(NamedTuple):
    mode: bytes
    object_id: bytes = b""
    unmerged: bool = False


class Listing:
    """Looks up git's entries by name: from the top of the work tree, with forward slashes.

    Git runs while the caller goes on, and is only waited for at the first question. `place`
    tells `git grep` where the entries are.
    """

    def __init__(self, repository: Repository, running: Running, place: str) -> None:
        self._repository = repository
        self._place = place
        self.running = running
        running.widen_pipe()

    @cached_property
    def _rows(self) -> list[bytes]:
        return self.running.output().split(b"\0")[:-1]

    def wait(self) -> None:
        """Must be called before a fork: git's output can be read only once."""
        _ = self._rows

    def entry(self, name: bytes) -> Entry | None:
        at = self._position(name)
        if at < len(self._rows) and _name(self._rows[at]) == name:
            return self._entry(at, name)
        at = self._position(name + b"/", at)
        if at < len(self._rows) and _name(self._rows[at]).startswith(name + b"/"):
            return Entry(FOLDER)
        return None

    def children(self, folder: bytes) -> Iterator[tuple[bytes, Entry]]:
        """What a folder holds directly. The top is the empty name."""
        prefix = folder + b"/" if folder else b""
        at = self._position(prefix)
        while at < len(self._rows) and (name := _name(self._rows[at])).startswith(prefix):
            child, slash, _ = name[len(prefix) :].partition(b"/")
            if slash:
                yield child, Entry(FOLDER)
                at = self._position(prefix + child + b"0", at)  # "0" follows "/".
                continue
            if entry := self._entry(at, name):
                yield child, entry
            while at < len(self._rows) and _name(self._rows[at]) == name:
                at += 1

    def holding(self, words: Collection[str]) -> list[str]:
        """The names of the files that hold one of these words, and perhaps a few more."""
        # As one pattern: git goes through every file once for each that it is given.
        choices = "|".join(re.sub(r"[][\\.*+?(){}|^$\r\n]", ".", word) for word in sorted(words))
        options = ("--no-recurse-submodules", "-I", "-l", "-z", "-w", "-E", "-f", "-")
        grep = self._repository.start("grep", *options, self._place, "--")
        return (grep.answer(os.fsencode(choices)) or "").split("\0")[:-1]

    def _position(self, name: bytes, start: int = 0) -> int:
        return bisect_left(self._rows, name, start, key=_name)

    def _entry(self, at: int, name: bytes) -> Entry | None:
        raise NotImplementedError


class RevisionListing(Listing):
    """The entries of a commit."""

    def __init__(self, repository: Repository, commit: str) -> None:
        running = repository.start("ls-tree", "-r", "-z", "--full-tree", commit)
        super().__init__(repository, running, commit)

    def holding(self, words: Collection[str]) -> list[str]:
        return [name.removeprefix(f"{self._place}:") for name in super().holding(words)]

    def _entry(self, at: int, name: bytes) -> Entry:
        mode, _kind, object_id = _fields(self._rows[at])
        return Entry(mode, object_id)


class IndexListing(Listing):
    """The entries that a commit made now would have."""

    def __init__(self, repository: Repository) -> None:
        super().__init__(repository, repository.start("ls-files", "--stage", "-z"), "--cached")

    def _entry(self, at: int, name: bytes) -> Entry | None:
        mode, object_id, stage = _fields(self._rows[at])
        if stage == b"1" and at + 1 < len(self._rows) and _name(self._rows[at + 1]) == name:
            return self._entry(at + 1, name)  # One side of a conflict says more than its base.
        if object_id in _EMPTY_BLOBS and self._is_intended(name):
            return None
        return Entry(mode, object_id, unmerged=stage != b"0")

    def _is_intended(self, name: bytes) -> bool:
        # Nearly always this is a file that is empty on disk too, which spares asking git.
        with suppress(OSError):
            if not os.path.getsize(self._repository.absolute(name)):
                return False
        return name in self._intended

    @cached_property
    def _intended(self) -> set[bytes]:
        """`git add --intent-to-add` lists a file as empty, but a commit leaves it out."""
        repository = self._repository
        compare = ("diff-index", "--cached", "--name-only", "-z", repository.empty_tree)
        listed = repository.start(*compare, "--ita-visible-in-index", "--")
        committed = repository.start(*compare, "--ita-invisible-in-index", "--")
        return set(listed.output().split(b"\0")) - set(committed.output().split(b"\0"))


def _name(row: bytes) -> bytes:
    return row[row.index(b"\t") + 1 :]


def _fields(row: bytes) -> list[bytes]:
    return row[: row.index(b"\t")].split()

"""What the hook judges, and what it compares that with."""

import os
from typing import NamedTuple

from suitewise.errors import SuitewiseError
from suitewise.git.changes import Changes, FileChange, committed_changes, staged_changes
from suitewise.git.repository import Repository
from suitewise.git.snapshot import Snapshot, index_files, revision_files


class Parent(NamedTuple):
    commit: str
    changes: list[FileChange]


class CommitScope:
    """The staged files, or the end of a range that pre-commit names and that is not checked out.

    Git works in the background from here until `parents` is read.
    """

    def __init__(self, repository: Repository, since: str | None) -> None:
        self.repository = repository
        tip = None
        if since is None and (since := os.environ.get("PRE_COMMIT_FROM_REF") or None):
            tip = os.environ.get("PRE_COMMIT_TO_REF") or None
        bases = ["HEAD", *repository.merging]
        if since is not None:
            bases = [repository.merge_base(since, tip or "HEAD")]
        if tip and (tip := repository.commit(tip)) == repository.commit("HEAD"):
            tip = None
        self.since = since
        self.is_staged = tip is None
        self.is_merge = len(bases) > 1
        self._pending: list[tuple[str, Changes]] = [
            (
                base,
                committed_changes(repository, base, tip)
                if tip
                else staged_changes(repository, base),
            )
            for base in bases
        ]
        self.files: Snapshot = revision_files(repository, tip) if tip else index_files(repository)
        # Most files have old findings, so the first parent is usually needed.
        self._first_base = bases[0]
        self._first_parent = self.files.revision(bases[0])

    def __enter__(self) -> "CommitScope":
        return self

    def __exit__(self, *_: object) -> None:
        with self.files, self._first_parent:
            pass

    def files_of(self, parent: Parent) -> Snapshot:
        """Use it in a `with` block."""
        is_first = parent.commit == self._first_base
        return (self._first_parent if is_first else self.files.revision(parent.commit)).wait()

    def parents(self) -> list[Parent]:
        """A finding is new if all of these lack it. The first decides what counts as changed."""
        try:
            return [Parent(base, changes.files) for base, changes in self._pending]
        except SuitewiseError:
            # Asked only now, to spare every later commit a process.
            if self.repository.has_commits:
                raise
        nothing = self.repository.empty_tree
        return [Parent(nothing, staged_changes(self.repository, nothing).files)]

"""What the hook judges, and what it compares that with."""

import os
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING

from suitewise.errors import SuitewiseError
from suitewise.git.changes import FileChange, committed_changes, staged_changes
from suitewise.git.repository import Repository
from suitewise.git.snapshot import Snapshot, index_files, revision_files

if TYPE_CHECKING:
    from suitewise.git.push import Push


class CommitScope:
    """The staged files, the commits of a `push`, or a range that pre-commit names.

    Git works in the background from here until `parents` is read.
    """

    def __init__(
        self, repository: Repository, since: str | None, push: "Push | None" = None
    ) -> None:
        self.repository = repository
        self.push = push
        tip = None
        if push and since is None:
            tip, bases = push.tip, push.bases or [repository.empty_tree]
        elif push and since:
            tip, bases = push.tip, [repository.merge_base(since, push.tip)]
        else:
            if since is None and (since := os.environ.get("PRE_COMMIT_FROM_REF") or None):
                tip = os.environ.get("PRE_COMMIT_TO_REF") or None
            bases = ["HEAD", *repository.merging]
            if since is not None:
                bases = [repository.merge_base(since, tip or "HEAD")]
            if tip and (tip := repository.commit(tip)) == repository.commit("HEAD"):
                tip = None
        self.since = since
        self.is_staged = tip is None
        # A merge or a range is handed files that it did not change. Their old findings pass.
        self.compares_all = len(bases) > 1 or since is not None or push is not None
        self._pending = {
            base: committed_changes(repository, base, tip)
            if tip
            else staged_changes(repository, base)
            for base in bases
        }
        self._open = ExitStack()
        self.files = revision_files(repository, tip) if tip else index_files(repository)
        self._open.push(self.files)
        # Most files have old findings, so the first parent is usually needed.
        self._listed = {bases[0]: self._open.push(self.files.revision(bases[0]))}

    def __enter__(self) -> "CommitScope":
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def files_at(self, commit: str) -> Snapshot:
        return (self._listed.get(commit) or self._open.push(self.files.revision(commit))).wait()

    @property
    def changes(self) -> list[FileChange]:
        """Those since the first parent."""
        return next(iter(self.parents.values()))

    @cached_property
    def parents(self) -> dict[str, list[FileChange]]:
        """What differs from each commit that the files are compared with."""
        try:
            return {base: changes.files for base, changes in self._pending.items()}
        except SuitewiseError:
            # Asked only now, to spare every later commit a process.
            if self.repository.has_commits:
                raise
        nothing = self.repository.empty_tree
        return {nothing: staged_changes(self.repository, nothing).files}

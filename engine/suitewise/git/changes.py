"""Which files differ from a commit, and which of them were renamed."""

from functools import cached_property
from typing import NamedTuple

from suitewise.errors import SuitewiseError
from suitewise.git.repository import Repository, Running

# Plumbing commands, with the limit stated, so that no setting changes what counts as a rename.
_FORMAT = ("--name-status", "-z", "--find-renames", "-l3000")


class FileChange(NamedTuple):
    """A file's path before and after. `old` is None if it was added, and `new` if deleted."""

    old: str | None
    new: str | None


class Changes:
    """The changed files, which git works out while the caller goes on."""

    def __init__(self, repository: Repository, running: Running) -> None:
        self._repository = repository
        self._running = running

    @cached_property
    def files(self) -> list[FileChange]:
        try:
            output = self._running.output()
        except SuitewiseError as error:
            raise (partial_clone() if "promisor" in str(error) else error) from None
        fields = iter(output.split(b"\0")[:-1])
        changes = []
        for status in fields:
            path = self._repository.absolute(next(fields))
            if status.startswith(b"R"):
                changes.append(FileChange(path, self._repository.absolute(next(fields))))
            else:
                old, new = None if status == b"A" else path, None if status == b"D" else path
                changes.append(FileChange(old, new))
        return changes


def staged_changes(repository: Repository, base: str) -> Changes:
    options = ("--cached", "--ita-invisible-in-index", *_FORMAT)
    return Changes(repository, repository.start("diff-index", *options, base, "--"))


def committed_changes(repository: Repository, base: str, commit: str) -> Changes:
    return Changes(repository, repository.start("diff-tree", "-r", *_FORMAT, base, commit, "--"))


def working_changes(repository: Repository, base: str) -> list[FileChange]:
    """Untracked files count as added. A file that was only touched may be listed."""
    tracked = Changes(repository, repository.start("diff-index", *_FORMAT, base, "--"))
    others = repository.run("ls-files", "-z", "--others", "--exclude-standard").split(b"\0")[:-1]
    untracked = {repository.absolute(name) for name in others}
    changes = [
        # After `git rm --cached`, the file is still there.
        FileChange(old, old if new is None and old in untracked else new)
        for old, new in tracked.files
    ]
    untracked -= {change.new for change in changes}
    return changes + [FileChange(None, path) for path in sorted(untracked)]


def partial_clone() -> SuitewiseError:
    return SuitewiseError(
        "this partial clone lacks the older files to compare with, and suitewise never fetches;"
        " clone without --filter, or run `git fetch --refetch --no-filter`"
    )

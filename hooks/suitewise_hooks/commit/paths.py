"""Which files the hook judges: those of the commit, or those that were named."""

import os
from collections.abc import Iterator, Sequence

from suitewise.baseline.change import in_real_folder
from suitewise.errors import SuitewiseError
from suitewise.files.base import is_within
from suitewise.git.snapshot import Snapshot
from suitewise.kinds import may_be_checked
from suitewise.workspace import Workspace
from suitewise_hooks.commit.scope import CommitScope


def changed_paths(scope: CommitScope) -> set[str]:
    """A link adds no code: what it leads to is judged under its own name."""
    return {new for _, new in scope.changes if new and not _is_link_to_tracked(scope.files, new)}


def own_paths(scope: CommitScope) -> set[str]:
    """The changed files, less those that a push only brings along from a published commit."""
    changed = changed_paths(scope)
    for changes in scope.parents.values() if scope.push else ():
        changed &= {new for _, new in changes}
    return changed


def pushed_paths(scope: CommitScope, names: Sequence[str]) -> set[str]:
    """pre-commit's names leave out what its `exclude` matches, but also what is not on the disk."""
    named = set(map(os.path.abspath, names))
    changed = changed_paths(scope)
    return {path for path in changed if not named or path in named or not os.path.lexists(path)}


def named_paths(scope: CommitScope, workspace: Workspace, names: Sequence[str]) -> Iterator[str]:
    top, files = scope.repository.top, scope.files
    gone = {old for old, new in scope.changes if old != new}
    staged = {new for _, new in scope.changes}
    for name in names:
        path = os.path.abspath(name)
        if not files.tracks(path):
            path = in_real_folder(path)
        if not is_within(path, top):
            raise SuitewiseError(f"{name}: outside the repository at {top}")
        if files.is_folder(path):
            yield from workspace.discover([path])
        elif files.tracks(path):
            if not _is_link_to_tracked(files, path):
                yield path
            elif path not in staged:
                yield files.real(path)
        elif path in gone:
            continue
        elif not os.path.lexists(path):
            raise SuitewiseError(f"{name}: no such file or folder")
        elif scope.is_staged:
            files.admit(path)
            yield path


def _is_link_to_tracked(files: Snapshot, path: str) -> bool:
    real = files.real(path)
    return real != path and files.tracks(real) and may_be_checked(real)

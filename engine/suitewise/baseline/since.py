"""`check --since REF`: what the working tree has that the merge base with REF did not."""

import os
from collections.abc import Callable, Sequence

from suitewise.baseline.checked import Checked
from suitewise.baseline.comparison import Baseline, WorkspaceFactory
from suitewise.errors import SuitewiseError
from suitewise.files.disk import Disk
from suitewise.findings import Report
from suitewise.git.changes import working_changes
from suitewise.git.repository import Repository
from suitewise.git.snapshot import revision_files


def introduced_since(
    ref: str,
    paths: Sequence[str] | None,
    workspace_factory: WorkspaceFactory,
    *,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """The report for `paths`, less the findings that were there at the merge base.

    Every file is checked, not only the changed ones, since a finding's cause may lie elsewhere.
    """
    workspace = workspace_factory(Disk())
    now = Checked(workspace, jobs)
    given = [os.path.join(workspace.root, path) for path in paths or [workspace.root]]
    repository = _repository_of(given)
    base = repository.merge_base(ref)
    # Git knows a file by its real folder only.
    report = workspace.check(
        [_in_real_folder(path) for path in given], jobs=now.jobs, progress=progress
    )
    changes = working_changes(repository, base) if report.findings else []
    new = set()
    if changes:
        now.known.update((file.path, file) for file in report.files)
        with revision_files(repository, base) as files:
            new = set(Baseline(files, changes, now, workspace_factory).introduced(report.findings))
    return Report(
        tuple(
            file._replace(findings=tuple(found for found in file.findings if found in new))
            for file in report.files
        )
    )


def _repository_of(paths: Sequence[str]) -> Repository:
    for path in paths:
        if not os.path.lexists(path):
            raise SuitewiseError(f"{os.path.relpath(path)}: no such file or folder")
    repository = Repository.find(paths[0])
    if repository is None:
        raise SuitewiseError(
            f"--since needs git, and {os.path.normpath(paths[0])} is in no repository"
        )
    for path in paths[1:]:
        if repository.relative(path).split("/")[0] == "..":
            raise SuitewiseError(f"--since compares one repository, and {path} is outside it")
    return repository


def _in_real_folder(path: str) -> str:
    if os.path.isdir(path):
        return os.path.realpath(path)
    return os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))

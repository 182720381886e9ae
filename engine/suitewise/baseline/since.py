"""`check --since REF`: what the working tree has that the merge base with REF did not."""

import os
from collections.abc import Callable, Sequence

from suitewise.baseline.change import in_real_folder
from suitewise.baseline.checked import CheckedFiles
from suitewise.baseline.comparison import Baseline
from suitewise.errors import SuitewiseError
from suitewise.findings import Report
from suitewise.git.changes import working_changes
from suitewise.git.repository import Repository
from suitewise.git.snapshot import revision_files


def introduced_since(
    ref: str,
    paths: Sequence[str],
    now: CheckedFiles,
    progress: Callable[[int, int], None] | None = None,
) -> Report:
    """The report for `paths`, less the findings that were there at the merge base.

    Every file is checked, not only the changed ones, since a finding's cause may lie elsewhere.
    """
    given = [os.path.join(now.workspace.root, path) for path in paths]
    repository = repository_of(given)
    base = repository.merge_base(ref)
    given = list(map(in_real_folder, given))
    report = now.workspace.check(given, jobs=now.jobs, progress=progress)
    new, mended = set(), []
    if changes := working_changes(repository, base):
        now.known.update((file.path, file) for file in report.files)
        with revision_files(repository, base) as files:
            baseline = Baseline(files, changes, now)
            # In this order each earlier file is checked once, since `mended` needs every rule.
            mended, new = baseline.mended(given), set(baseline.introduced(report.findings))
    # With no opportunities, nothing is scored: a score of the new findings alone would flatter.
    return Report(
        tuple(
            file._replace(findings=tuple(filter(new.__contains__, file.findings)), opportunities={})
            for file in report.files
        ),
        tuple(mended),
    )


def repository_of(paths: Sequence[str]) -> Repository:
    repository = Repository.find(paths[0])
    if repository is None:
        raise SuitewiseError(
            f"--since needs git, and {os.path.normpath(paths[0])} is in no repository"
        )
    for path in paths[1:]:
        if repository.relative(path).split("/")[0] == "..":
            raise SuitewiseError(f"--since compares one repository, and {path} is outside it")
    return repository

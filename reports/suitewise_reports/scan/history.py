"""What git knows: how often each file changed, and which ones are new."""

import time
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from suitewise.errors import SuitewiseError
from suitewise.git.log import Commit, read_log
from suitewise.git.repository import Repository

CHURN_DAYS = 365
NEW_DAYS = 240
_DAY = 86_400


class History(NamedTuple):
    """Each file's churn, counted back from the newest commit. `missing` says why there is none."""

    missing: str | None
    commit: str | None = None
    changes: Mapping[str, int] = {}
    created: frozenset[str] = frozenset()


def read_history(root: str) -> History:
    try:
        repository = Repository.find(root)
        if repository is None:
            return History("this folder is not in a git repository")
        if not repository.has_commits:
            return History("the repository has no commits")
        newest = read_log(repository, (), "-1")[0]
        if repository.is_shallow:
            return History(
                "the clone is shallow; `git fetch --unshallow` completes it", newest.hash
            )
        return _count_changes(repository, repository.relative(root), newest)
    except SuitewiseError as error:
        return History(str(error))


def _count_changes(repository: Repository, folder: str, newest: Commit) -> History:
    recent = int(time.time()) - NEW_DAYS * _DAY
    busy = newest.time - CHURN_DAYS * _DAY
    # Only exact renames are followed: the others need every old file's content.
    options = ("--no-merges", "-M100%", f"--since=@{max(0, min(recent, busy))} +0000")
    prefix = "" if folder == "." else f"{folder}/"
    changes: Counter[str] = Counter()
    created = set()
    renamed: dict[str, str] = {}
    for commit in read_log(repository, [folder], *options, with_files=True):
        for file in commit.files:
            path = renamed.get(file.name, file.name.removeprefix(prefix))
            if file.old_name != file.name:
                renamed[file.old_name] = path
                continue
            changes[path] += commit.time >= busy
            if file.status == "A" and commit.time >= recent:
                created.add(path)
    if not changes and prefix and not repository.run("ls-files", "--", folder):
        return History("git tracks no file in this folder")
    return History(None, newest.hash, changes, frozenset(created))

"""What git knows: how often each file changed, and which ones are new."""

import os
import time
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from suitewise.errors import SuitewiseError
from suitewise.git.repository import Repository

CHURN_DAYS = 365
NEW_DAYS = 240
_DAY = 86_400


class History(NamedTuple):
    """`missing` says why there is none. Churn is counted back from the newest commit."""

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
        commit, newest = repository.run("log", "-1", "--format=%H %ct").decode().split()
        if repository.is_shallow:
            return History("the clone is shallow; `git fetch --unshallow` completes it", commit)
        return _read_log(repository, repository.relative(root), commit, int(newest))
    except SuitewiseError as error:
        return History(str(error))


def _read_log(repository: Repository, folder: str, commit: str, newest: int) -> History:
    recent = int(time.time()) - NEW_DAYS * _DAY
    busy = newest - CHURN_DAYS * _DAY
    # Only exact renames are followed: the others need every old file's content.
    log = repository.run(
        *("log", "--no-merges", "-M100%", "--name-status", "-z", "--format=%ct"),
        *(f"--since=@{max(0, min(recent, busy))} +0000", "--", folder),
    )
    prefix = "" if folder == "." else f"{folder}/"
    changes: Counter[str] = Counter()
    created = set()
    renamed: dict[str, str] = {}
    when = 0
    words = (os.fsdecode(word) for word in log.split(b"\0") if word)
    for word in words:
        status = word.strip()
        if status.isdigit():
            when = int(status)
            continue
        path = next(words).removeprefix(prefix)
        if status[0] in "RC":
            new = next(words).removeprefix(prefix)
            renamed[path] = renamed.get(new, new)
            continue
        path = renamed.get(path, path)
        changes[path] += when >= busy
        if status == "A" and when >= recent:
            created.add(path)
    if not changes and prefix and not repository.run("ls-files", "--", folder):
        return History("git tracks no file in this folder")
    return History(None, commit, changes, frozenset(created))

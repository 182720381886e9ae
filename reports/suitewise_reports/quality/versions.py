"""Each file's earlier contents, from one pass over git's log."""

import os
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from suitewise.git.repository import Repository


class Version(NamedTuple):
    """A commit that changed a file. `before` has the content in each parent that had the file."""

    age: int
    commit: str
    date: str
    content: bytes
    old_name: str
    before: tuple[bytes, ...]


class Versions:
    """Follows renames within `folders`. Names and folders are as git gives them."""

    def __init__(self, repository: Repository, folders: Iterable[str]) -> None:
        options = ("--topo-order", "--raw", "-c", "-M", "-z", "--no-abbrev", "--format=%h %cs")
        words = iter(repository.run("log", *options, "--", *folders).split(b"\0"))
        self._by_name: dict[str, list[Version]] = defaultdict(list)
        age, commit, date = 0, "", ""
        for word in words:
            word = word.lstrip(b"\n")
            if not word.startswith(b":"):
                if word:
                    age += 1
                    commit, date = word.decode().split()
                continue
            parents = len(word) - len(word.lstrip(b":"))
            *before, content, status = word.split()[parents + 1 :]
            old_name = name = os.fsdecode(next(words))
            if parents == 1 and status.startswith((b"R", b"C")):
                name = os.fsdecode(next(words))
            existing = tuple(blob for blob in before if blob.strip(b"0"))
            self._by_name[name].append(Version(age, commit[:10], date, content, old_name, existing))

    def latest(self, name: str) -> Version | None:
        return next((v for v in self._by_name.get(name, ()) if v.content.strip(b"0")), None)

    def source_of(self, content: bytes, later: Version) -> Version | None:
        """The commit that made `content`, one of `later.before`."""
        versions = self._by_name.get(later.old_name, ())
        return next((v for v in versions if v.age > later.age and v.content == content), None)

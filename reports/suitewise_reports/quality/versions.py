"""Each file's earlier contents, from one pass over git's log."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from suitewise.git.log import read_log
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
    """The history of each file in `folders`, through renames. Names are as git gives them."""

    def __init__(self, repository: Repository, folders: Iterable[str]) -> None:
        self._by_name: dict[str, list[Version]] = defaultdict(list)
        log = read_log(repository, folders, "--topo-order", "-c", "-M", with_files=True)
        for age, commit in enumerate(log):
            id, date = commit.hash[:10], commit.commit_date
            for file in commit.files:
                version = Version(age, id, date, file.blob, file.old_name, file.before)
                self._by_name[file.name].append(version)

    def since(self, name: str, has_field: Callable[[bytes], bool]) -> Version | None:
        """The oldest commit since which the file has had a field; None if it is uncommitted."""
        version = next((v for v in self._by_name.get(name, ()) if v.content), None)
        if version is None or not has_field(version.content):
            return None
        while content := next(filter(has_field, version.before), None):
            earlier = self._source_of(content, version)
            if earlier is None:
                break
            version = earlier
        return version

    def _source_of(self, content: bytes, later: Version) -> Version | None:
        """The commit that made `content`, one of `later.before`."""
        versions = self._by_name.get(later.old_name, ())
        return next((v for v in versions if v.age > later.age and v.content == content), None)

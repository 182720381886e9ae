"""The files as git's index or a commit has them."""

import os
from collections.abc import Callable, Collection, Iterator
from typing import Self

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.base import MAX_FILE_BYTES, Files, is_within
from suitewise.files.disk import Disk
from suitewise.git.batch import Blobs, Ignores
from suitewise.git.listing import (
    FOLDER,
    LINK,
    SUBMODULE,
    Entry,
    IndexListing,
    Listing,
    RevisionListing,
)
from suitewise.git.repository import Repository

_MOST_LINKS = 40
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


class Snapshot(Files):
    """What git holds, set in the surroundings that no commit can hold.

    The surroundings come from the disk: whatever lies outside the work tree, and whatever git
    ignores, such as generated helpers and the links in `node_modules`. An untracked file that
    git does not ignore is an unstaged change, so it is not seen.
    """

    def __init__(
        self, repository: Repository, listing: Listing, blobs: Blobs | None = None
    ) -> None:
        self._repository = repository
        self._top = repository.top
        self._listing = listing
        self._blobs = blobs or Blobs(repository)
        self._ignores = Ignores(repository)
        self._disk = Disk()
        self._entries: dict[str, Entry | None] = {self._top: Entry(FOLDER)}
        self._reals: dict[str, str] = {self._top: self._top}
        self._from_disk: dict[str, bool] = {}
        self._submodules: dict[str, Files] = {}
        self._blobs.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for submodule in self._submodules.values():
            if isinstance(submodule, Snapshot):
                submodule.__exit__()
        self._listing.running.stop()
        self._blobs.close()
        self._ignores.close()

    def wait(self) -> Self:
        """Lets git finish the listing, which a forked worker could not read for itself."""
        self._listing.wait()
        return self

    def revision(self, commit: str) -> "Snapshot":
        """What a commit holds. Git lists it in the background until `wait`."""
        return Snapshot(self._repository, RevisionListing(self._repository, commit), self._blobs)

    def admit(self, path: str) -> None:
        """Reads an untracked file from the disk after all, because it was asked for by name."""
        self._from_disk[path] = True

    def holding(self, words: Collection[str]) -> list[str]:
        """The tracked files that hold one of these words."""
        return list(map(self._repository.absolute, self._listing.holding(words)))

    def tracks(self, path: str) -> bool:
        return self._entry(path) is not None

    def read(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        path = self.real(path)
        entry = self._entry(path)
        if entry is None or entry.mode == SUBMODULE:
            if source := self._other_source(path):
                return source.read(path, limit)
            raise Unreadable("no such file in git")
        if entry.mode in (FOLDER, LINK):
            raise Unreadable("a folder" if entry.mode == FOLDER else "a loop of symbolic links")
        if entry.unmerged:
            raise Unreadable("it has an unresolved merge conflict")
        data = self._blobs.read(entry.object_id, limit)
        if data.startswith(_LFS_POINTER):
            raise Unreadable("git holds only a pointer to it, for Git LFS")
        return data

    def is_file(self, path: str) -> bool:
        real = self.real(path)
        if entry := self._entry(real):
            return entry.mode not in (FOLDER, SUBMODULE)
        if source := self._other_source(real):
            return source.is_file(real)
        return self._entry(path) is not None  # A link that leads nowhere.

    def is_folder(self, path: str) -> bool:
        path = self.real(path)
        if entry := self._entry(path):
            return entry.mode in (FOLDER, SUBMODULE)
        source = self._other_source(path)
        return source is not None and source.is_folder(path)

    def names(self, folder: str) -> list[str]:
        folder = self.real(folder)
        if submodule := self._submodule(folder):
            return submodule.names(folder)
        names = {os.path.basename(path) for path, _ in self._children(folder)}
        for name in self._disk.names(folder):
            if name not in names and self._other_source(os.path.join(folder, name)):
                names.add(name)
        return sorted(names)

    def walk(self, folder: str, prune: Callable[[str], bool]) -> Iterator[str]:
        real = self.real(folder)
        if is_within(real, self._top):
            return self._walk(folder, real, prune)
        if is_within(self._top, real):
            return self._walk(self._top, self._top, prune)
        return self._disk.walk(folder, prune)

    def _walk(self, folder: str, real: str, prune: Callable[[str], bool]) -> Iterator[str]:
        pending = [(folder, real)]
        while pending:
            shown, place = pending.pop()
            if submodule := self._submodule(place):
                yield from submodule.walk(shown, prune)
                continue
            for child, entry in self._children(place):
                path = os.path.join(shown, os.path.basename(child))
                if entry.mode in (FOLDER, SUBMODULE):
                    if not prune(path):
                        pending.append((path, child))
                elif entry.mode != LINK or not self.is_folder(child):
                    yield path

    def real(self, path: str) -> str:
        return self._follow(path, _MOST_LINKS)

    def _follow(self, path: str, links_left: int) -> str:
        if path in self._reals:
            return self._reals[path]
        parent, name = os.path.split(path)
        if not name:
            return path
        real = os.path.join(self._follow(parent, links_left), name)
        self._reals[path] = real  # Ends a loop of links where it began.
        if links_left and (target := self._link_target(real)):
            real = os.path.normpath(os.path.join(os.path.dirname(real), target))
            self._reals[path] = real = self._follow(real, links_left - 1)
        return real

    def _link_target(self, path: str) -> str | None:
        try:
            if entry := self._entry(path):
                is_link = entry.mode == LINK
                return os.fsdecode(self._blobs.read(entry.object_id)) if is_link else None
            if submodule := self._submodule(path):
                return real if (real := submodule.real(path)) != path else None
            return os.readlink(path) if os.path.islink(path) and self._on_disk(path) else None
        except (OSError, Unreadable):
            return None

    def _name(self, path: str) -> bytes:
        return os.fsencode(path[len(self._top) :].lstrip(os.sep).replace(os.sep, "/"))

    def _entry(self, path: str) -> Entry | None:
        if path not in self._entries:
            inside = is_within(path, self._top)
            self._entries[path] = self._listing.entry(self._name(path)) if inside else None
        return self._entries[path]

    def _children(self, folder: str) -> Iterator[tuple[str, Entry]]:
        if is_within(folder, self._top):
            for name, entry in self._listing.children(self._name(folder)):
                path = os.path.join(folder, os.fsdecode(name))
                self._entries[path] = entry
                yield path, entry

    def _other_source(self, path: str) -> Files | None:
        """Who answers for a path that is not listed, if it can exist at all."""
        return self._submodule(path) or (self._disk if self._on_disk(path) else None)

    def _on_disk(self, path: str) -> bool:
        if path not in self._from_disk:
            self._from_disk[path] = self._is_surrounding(path)
        return self._from_disk[path]

    def _is_surrounding(self, path: str) -> bool:
        if not is_within(path, self._top):
            return True
        if not os.path.lexists(path):
            return False
        name = self._name(path)
        # Any folder may hold ignored files; each of those is asked about in its turn.
        if os.path.isdir(path) and not os.path.islink(path):
            return True
        return name == b".git" or b"node_modules" in name.split(b"/") or self._ignores.covers(name)

    def _submodule(self, path: str) -> Files | None:
        """The files of the submodule that `path` is in, at the commit that is recorded for it."""
        if not is_within(path, self._top):
            return None
        while (entry := self._entry(path)) is None:
            path = os.path.dirname(path)
        if entry.mode != SUBMODULE:
            return None
        if path not in self._submodules:
            self._submodules[path] = self._open_submodule(path, entry.object_id.decode())
        return self._submodules[path]

    def _open_submodule(self, folder: str, commit: str) -> Files:
        try:
            inner = self._repository.submodule(folder)
            if inner and inner.top == folder and inner.commit(commit):
                return revision_files(inner, commit)
        except SuitewiseError:
            pass
        return self._disk


def index_files(repository: Repository) -> Snapshot:
    """What is staged. Use it in a `with` block, which ends git's processes."""
    return Snapshot(repository, IndexListing(repository))


def revision_files(repository: Repository, commit: str) -> Snapshot:
    """What a commit holds, given its id. Use it in a `with` block."""
    return Snapshot(repository, RevisionListing(repository, commit)).wait()

"""Lists the files below a folder on disk."""

import os
from collections.abc import Callable, Iterator

from suitewise.files.base import is_within
from suitewise.files.ignoring import Boundary, Ignored, ignored_below


def walk(top: str, prune: Callable[[str], bool], may_read: Boundary | None = None) -> Iterator[str]:
    """Links to folders come last, so that a file is found under its own name where it has one.

    A link that leads past the boundary is yielded, not entered, so that it gets reported.
    """
    visited: set[str] = set()
    links = [top]
    real_top = os.path.realpath(top)
    for start in links:
        real = os.path.realpath(start)
        # What lies inside was walked, or was left out on purpose. What lies above is a loop.
        if start != top and (is_within(real, real_top) or is_within(real_top, real)):
            continue
        if may_read and not may_read(start):
            yield start
            continue
        found: list[str] = []
        yield from _walk_tree(start, real, prune, may_read, visited, found)
        links += sorted(found)


def _walk_tree(
    top: str,
    real_top: str,
    prune: Callable[[str], bool],
    may_read: Boundary | None,
    visited: set[str],
    links: list[str],
) -> Iterator[str]:
    pending: list[tuple[str, str, Ignored | None]] = [(top, real_top, None)]
    while pending:
        folder, real, ignored = pending.pop()
        if real in visited:
            continue
        visited.add(real)
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
        except FileNotFoundError:
            continue
        except OSError:
            yield folder
            continue
        if entries.pop(".git", None) or ignored is None:
            ignored = ignored_below(folder, may_read)
        if ".gitignore" in entries:
            ignored = ignored.entering(folder)
        for name, entry in entries.items():
            path = entry.path
            if not _is_folder(entry):
                if not ignored.holds(path, False):
                    yield path
            elif not ignored.holds(path, True) and not prune(path):
                if entry.is_symlink():
                    links.append(path)
                else:
                    pending.append((path, real + os.sep + name, ignored))


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False

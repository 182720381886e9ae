"""Lists a folder as `Disk.walk` does, which would follow links out and read ignore files above."""

import os
from collections.abc import Callable, Iterator
from itertools import takewhile

from suitewise.files.base import ancestors, is_within
from suitewise.files.ignoring import _Patterns

_Test = Callable[[str], bool]


def walk_inside(top: str, prune: _Test, is_inside: _Test) -> Iterator[str]:
    """A linked folder that lies outside is yielded, not entered, so that it gets reported."""
    pending = [(top, _ignored_above(top, is_inside))]
    visited = set()
    real_top = os.path.realpath(top)
    while pending:
        folder, ignored = pending.pop()
        real = os.path.realpath(folder)
        is_loop = folder != top and is_within(real_top, real)
        if real in visited or is_loop:
            continue
        visited.add(real)
        if not is_inside(folder) or not os.access(folder, os.R_OK):
            yield folder
            continue
        ignored = _entering(ignored, folder, is_inside)
        for name in sorted(set(os.listdir(folder)) - {".git"}):
            path = os.path.join(folder, name)
            is_folder = os.path.isdir(path)
            if ignored.holds(path, is_folder) or (is_folder and prune(path)):
                continue
            if not is_folder:
                yield path
            elif not os.path.islink(path):
                pending.append((path, ignored))
            elif not is_within(os.path.realpath(path), real_top):
                pending.insert(0, (path, _Patterns()))


def _ignored_above(folder: str, is_inside: _Test) -> _Patterns:
    ignored = _Patterns()
    for parent in reversed(list(takewhile(is_inside, ancestors(folder)))[1:]):
        ignored = _entering(ignored, parent, is_inside)
    # Whoever names an ignored folder wants it read.
    return _Patterns() if ignored.holds(folder, True) else ignored


def _entering(ignored: _Patterns, folder: str, is_inside: _Test) -> _Patterns:
    names = [".gitignore"]
    if os.path.lexists(os.path.join(folder, ".git")):
        ignored, names = _Patterns(), [os.path.join(".git", "info", "exclude"), *names]
    for name in names:
        path = os.path.join(folder, name)
        if os.path.lexists(path) and is_inside(path):
            ignored = ignored.reading(folder, path)
    return ignored

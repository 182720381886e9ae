"""What git would ignore.

In a repository git itself is asked: it knows the tracked files and the user's own excludes, and
is ten to twenty times as fast as matching each path in Python. Elsewhere .gitignore files are read.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import TYPE_CHECKING

from suitewise.errors import SuitewiseError
from suitewise.files.base import ancestors
from suitewise.files.disk import Disk
from suitewise.files.globs import gitignore_spec
from suitewise.files.roots import is_repository_root

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# Says whether a path may be read at all.
Boundary = Callable[[str], bool]


def ignored_below(folder: str, may_read: Boundary | None = None) -> "Ignored":
    """Whoever names an ignored folder wants it read, so the rules above it are then set aside.

    Within a boundary git is not asked, since it would read the user's own files outside.
    """
    above = list(takewhile(may_read or bool, ancestors(folder)))
    top = next((one for one in above if is_repository_root(Disk(), one)), None)
    if top is None and may_read and above:
        top = above[-1]
    nothing = _Patterns(may_read)
    if top is None:
        return nothing
    with suppress(SuitewiseError):
        if may_read is None and (listed := _ask_git(folder)):
            return listed
    patterns = nothing.reading(top, os.path.join(top, ".git", "info", "exclude"))
    for parent in reversed(above[1 : above.index(top) + 1]):
        patterns = patterns.entering(parent)
    return nothing if folder != top and patterns.holds(folder, True) else patterns


def _ask_git(folder: str) -> "_Listed | None":
    from suitewise.git.repository import Repository

    repository = Repository.find(folder)
    if repository is None:
        return None
    inside = repository.relative(os.path.realpath(folder))
    prefix = "" if inside == "." else inside + "/"
    # The extra pattern keeps git out of a node_modules that nobody told it to ignore.
    options = ("--others", "--ignored", "--exclude-standard", "--exclude=node_modules/")
    output = repository.run("ls-files", "-z", "--directory", *options, "--", inside)
    names = os.fsdecode(output).split("\0")[:-1]
    if any(prefix.startswith(name) for name in names if name.endswith("/")):
        return None
    return _Listed({os.path.normpath(os.path.join(folder, name[len(prefix) :])) for name in names})


class _Listed:
    def __init__(self, paths: set[str]) -> None:
        self._paths = paths

    def holds(self, path: str, is_folder: bool) -> bool:
        return path in self._paths

    def entering(self, folder: str) -> "_Listed":
        return self


class _Patterns:
    """Ignore files, the innermost first, each with the length of its folder's path."""

    def __init__(
        self, may_read: Boundary | None, levels: tuple[tuple[int, "GitIgnoreSpec"], ...] = ()
    ) -> None:
        self._may_read = may_read
        self._levels = levels

    def holds(self, path: str, is_folder: bool) -> bool:
        for prefix, spec in self._levels:
            verdict = spec.check_file(path[prefix:] + "/" * is_folder).include
            if verdict is not None:
                return verdict
        return False

    def entering(self, folder: str) -> "_Patterns":
        """What is ignored inside a folder that has a .gitignore."""
        return self.reading(folder, os.path.join(folder, ".gitignore"))

    def reading(self, folder: str, path: str) -> "_Patterns":
        if self._may_read and not self._may_read(path):
            return self
        lines = list(filter(_is_valid, map(_contents_only, Disk().text(path).splitlines())))
        if not lines:
            return self
        level = len(os.path.join(folder, "")), gitignore_spec(lines)
        return _Patterns(self._may_read, (level, *self._levels))


# Says which paths a walk leaves out.
Ignored = _Listed | _Patterns


def _is_valid(line: str) -> bool:
    """Git passes over a pattern that it cannot read."""
    try:
        gitignore_spec([line])
    except ValueError:
        return False
    return True


def _contents_only(line: str) -> str:
    """pathspec lets `a/**` match `a/` itself, which would put `!a/b` out of reach."""
    return line + "/*" if line.endswith("/**") else line

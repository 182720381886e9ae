"""Matches paths against patterns: the config's, a workspace's, and Playwright's `testMatch`.

Each library takes longer to import than the hook takes to check a file, so plain patterns do
without them.
"""

import os
import re
import warnings
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from suitewise.files.base import Files
from suitewise.patterns import pattern as lazy

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_PLAIN_NAME = re.compile(r"[\w.@-]+")
_SIMPLE = lazy(r"[\w.@*/-]+")
_BRACES = lazy(r"(?<!\\)\{([^{},]*,[^{}]*)\}")
_MOST_ALTERNATIVES = 256
_MOST_FOLDER_LEVELS = 4
# The libraries build regular expressions, which backtrack at each wildcard inside a name, and
# without bound in a repeated group that holds more than words or one character class.
_WILDCARD = lazy(r"\*+(?=[^*/])|[?+@!]\(")
_MOST_WILDCARDS = 8
_OPEN_ENDED_GROUP = lazy(r"[*+]\((?![\w.|-]*\)|\[[^\]]*\]\))")
_MOST_REPEATS = 3
_ANY_AT_AN_END = lazy(r"^\^?\.\*\??|(?<!\\)\.\*\$?$")
_GROUP_NAME = lazy(r"(?<!\\)\(\?<\w+>")
_GROUP_KIND = lazy(r"\(\?:")
_ATOM = lazy(r"\\.|\[(?:\\.|[^\]\\])*\]")
_LOOKAHEAD = lazy(r"\(\?<?[!=][^()*+{]*\)")
_OPEN_ENDED_REGEX = lazy(r"[)|?*+}][^()]*\)[*+{]")
_NOT_PYTHONS = lazy(r"\[\^?\]|(?<!\\)\\[AZzaNU]|\{,")


class Globs:
    """The config's patterns: gitignore's, plus `{a,b}` and a leading `./`.

    Paths are relative, with forward slashes. Raises ValueError for a bad pattern.
    """

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        anchored = (re.sub(r"^(!?)\./", r"\1/", pattern) for pattern in patterns)
        lines = [line for pattern in anchored for line in _alternatives(pattern)]
        self._has_exceptions = any(line.startswith("!") for line in lines)
        plain = () if self._has_exceptions else filter(_PLAIN_NAME.fullmatch, lines)
        self._names = frozenset(plain)
        self._rest = [line for line in lines if line not in self._names]
        # A simple pattern is valid, and can match only a path that has all of its words.
        self._words = [re.split("[*/]", line) for line in self._rest]
        is_simple = all(
            _SIMPLE.fullmatch(line) and not _has_too_many_wildcards(line) for line in self._rest
        )
        self._spec = None if is_simple else gitignore_spec(self._rest)

    def match(self, path: str, is_folder: bool = False) -> bool:
        """A folder matches only if everything in it does."""
        if not self._names.isdisjoint(path.split("/")):
            return True
        if is_folder and self._has_exceptions:
            return False
        if self._spec is None:
            if not any(all(word in path for word in words) for words in self._words):
                return False
            self._spec = gitignore_spec(self._rest)
        return self._spec.match_file(path + "/" * is_folder)


def gitignore_spec(lines: list[str]) -> "GitIgnoreSpec":
    """Compiles lines as git reads them. Raises ValueError for a bad one."""
    from pathspec import GitIgnoreSpec

    if any(map(_has_too_many_wildcards, lines)):
        raise ValueError("too many wildcards")
    try:
        return GitIgnoreSpec.from_lines(lines)
    except re.error as error:
        raise ValueError(str(error)) from None


def matches_test_glob(pattern: str, path: str) -> bool:
    """Whether a `testMatch` or `testIgnore` string covers an absolute path.

    As in Playwright, it may start at any depth, ignores case and sees dot files. A bad pattern
    matches nothing.
    """
    relative = path.replace(os.sep, "/").lstrip("/")
    return _minimatch("**/" + pattern.removeprefix("**/"), ignore_case=True)(relative)


def matches_test_regex(literal: str, path: str) -> bool | None:
    """Whether a `testMatch` or `testIgnore` such as `/\\.setup\\./i` is found in an absolute path.

    None for one that Python reads otherwise than JavaScript does, or that could run for ever.
    """
    regex = _javascript_regex(literal)
    return regex and any(map(regex.search, {path, path.replace(os.sep, "/")}))


@lru_cache(maxsize=256)
def _javascript_regex(literal: str) -> re.Pattern[str] | None:
    source, _, flags = literal[1:].rpartition("/")
    source = _ANY_AT_AN_END.sub("", _GROUP_NAME.sub("(", source))
    shape = _GROUP_KIND.sub("(", _ATOM.sub("x", source))
    # A lookahead is tried once at each place, so the common `((?!a|b).)*` is harmless.
    repeated = _LOOKAHEAD.sub("", shape)
    if (
        not set(flags) <= set("dgimsu")
        or _NOT_PYTHONS.search(source)
        or _OPEN_ENDED_REGEX.search(repeated)
        or sum(map(shape.count, "*+{")) > _MOST_REPEATS
        or shape.count("?") + shape.count("(") > _MOST_WILDCARDS * 2
    ):
        return None
    try:
        with warnings.catch_warnings(action="error"):
            return re.compile(source, re.IGNORECASE if "i" in flags else re.ASCII)
    except (re.error, Warning, OverflowError):
        return None


def matching_folders(files: Files, top: str, pattern: str) -> list[str]:
    """The folders that a workspace pattern such as `packages/*` names, from `top`."""

    def children(folders: list[str], part: str) -> list[str]:
        paths = (
            os.path.join(folder, name)
            for folder in folders
            for name in files.names(folder)
            if name != "node_modules" and not name.startswith(".")
            if part == "*" or _minimatch(part, ignore_case=False)(name)
        )
        return list(filter(files.is_folder, paths))

    folders = [top]
    for part in pattern.split("/"):
        if part == "**":
            level = folders
            for _ in range(_MOST_FOLDER_LEVELS):
                level = children(level, "*")
                folders = list(dict.fromkeys(folders + level))
        elif set(part).isdisjoint("*?[{("):
            paths = (os.path.normpath(os.path.join(folder, part)) for folder in folders)
            folders = list(dict.fromkeys(paths))
        else:
            folders = children(folders, part)
    return folders


@lru_cache(maxsize=256)
def _minimatch(pattern: str, ignore_case: bool) -> Callable[[str], bool]:
    """The dialect of Node's tools: `**`, `{a,b}` and `@(a|b)`."""
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.BRACE | glob.EXTGLOB | glob.DOTGLOB | glob.FORCEUNIX
    flags |= glob.IGNORECASE if ignore_case else glob.CASE
    try:
        lines = _alternatives(pattern)
        if not any(_has_too_many_wildcards(one) or _OPEN_ENDED_GROUP.search(one) for one in lines):
            return glob.compile(lines, flags=flags).match
    except Exception:  # wcmatch's own errors have no public class.
        pass
    return lambda path: False


def _has_too_many_wildcards(line: str) -> bool:
    return len(_WILDCARD.findall(line)) > _MOST_WILDCARDS


def _alternatives(pattern: str) -> list[str]:
    done: list[str] = []
    pending = [pattern]
    while pending:
        line = pending.pop()
        if braces := _BRACES.search(line):
            head, tail = line[: braces.start()], line[braces.end() :]
            pending += (head + choice + tail for choice in braces[1].split(",", _MOST_ALTERNATIVES))
        else:
            done.append(line)
        if len(done) + len(pending) > _MOST_ALTERNATIVES:
            raise ValueError("too many alternatives")
    return done

"""The config's file patterns: gitignore's, plus `{a,b}` and a leading `./`."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_PLAIN_NAME = re.compile(r"[\w.@-]+")
_BRACES = re.compile(r"(?<!\\)\{([^{},]*,[^{}]*)\}")
_MOST_ALTERNATIVES = 256


class Globs:
    """Paths are relative, with forward slashes. Raises ValueError for a bad pattern."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        lines = [line for pattern in patterns for line in _alternatives(pattern)]
        self._has_exceptions = any(line.startswith("!") for line in lines)
        plain = () if self._has_exceptions else filter(_PLAIN_NAME.fullmatch, lines)
        self._names = frozenset(plain)
        self._spec: GitIgnoreSpec | None = None
        if rest := [line for line in lines if line not in self._names]:
            import pathspec

            try:
                self._spec = pathspec.GitIgnoreSpec.from_lines(rest)
            except re.error as error:
                raise ValueError(str(error)) from None

    def __bool__(self) -> bool:
        return bool(self._names) or self._spec is not None

    def match(self, path: str, is_folder: bool = False) -> bool:
        """A folder matches only if everything in it does."""
        if not self._names.isdisjoint(path.split("/")):
            return True
        if self._spec is None or (is_folder and self._has_exceptions):
            return False
        return self._spec.match_file(path + "/" * is_folder)


def _alternatives(pattern: str) -> list[str]:
    done: list[str] = []
    pending = [re.sub(r"^(!?)\./", r"\1/", pattern)]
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

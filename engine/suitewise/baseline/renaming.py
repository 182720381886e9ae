"""Recognises two pieces of code that differ only by names that the change renamed."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property

from suitewise.findings import Finding
from suitewise.git.changes import FileChange
from suitewise.syntax.tokens import code_only

# These compile on first use, which most commits never reach.
_NAME = r"(?:[^\W\d]|\$)[\w$]*"
_TOKEN = rf"{_NAME}|\d[\w.]*|\.\.\.|\S"
_ALIAS = rf"(?<![\w$])({_NAME})(?:\s*:\s*|\s+as\s+)({_NAME})\s*[,}}]"
# A name that is renamed changes where it is declared and where it is used.
_FEWEST_PLACES = 2

Text = Callable[[str], str]


def shape(code: str) -> str:
    """The code with every name blanked."""
    return re.sub(_NAME, "_", code)


class Renamings:
    """The names that a change renamed. `before` and `now` give a file's text."""

    def __init__(self, before: Text, now: Text, changes: Sequence[FileChange]) -> None:
        self._code_before = cache(lambda path: code_only(before(path)))
        self._code_now = cache(lambda path: code_only(now(path)))
        self._names_before = cache(lambda path: _names(self._code_before(path)))
        self._names_now = cache(lambda path: _names(self._code_now(path)))
        self._aliases_before = cache(lambda path: _aliases(self._code_before(path)))
        self._aliases_now = cache(lambda path: _aliases(self._code_now(path)))
        self._changes = changes
        self._now = now
        self._tokens = cache(lambda code: re.findall(_TOKEN, code))

    def explain(self, old: Finding, new: Finding) -> bool:
        """For two findings of one shape: whether each difference is a renamed name."""
        words = self._tokens(old.identity.code), self._tokens(new.identity.code)
        previous = "."  # A finding's code may begin at a method's name.
        for was, becomes in zip(*words, strict=False):
            is_member = previous == "."
            if was != becomes and not self._is_renamed(was, becomes, old.path, new.path, is_member):
                return False
            previous = becomes
        return True

    def still_says(self, path: str, title: str) -> bool:
        """Whether a file has a title after the change. One that is gone has none."""
        return re.search(rf"['\"`]{re.escape(title)}['\"`]", self._now(path)) is not None

    def _is_renamed(
        self, was: str, becomes: str, old_path: str, new_path: str, is_member: bool
    ) -> bool:
        if _replaced(was, becomes, self._names_before(old_path), self._names_now(new_path)):
            return True
        # A method is declared in another file than the one that calls it.
        if (is_member or old_path != new_path) and _replaced(was, becomes, *self._all_names):
            return True
        # `{ page }` can only be renamed as `{ page: tab }`, which keeps the old name in the file.
        pair = frozenset((was, becomes))
        return self._aliases_before(old_path)[pair] != self._aliases_now(new_path)[pair]

    @cached_property
    def _all_names(self) -> tuple[Counter[str], Counter[str]]:
        before, now = Counter[str](), Counter[str]()
        for old, new in self._changes:
            before.update(self._names_before(old) if old else ())
            now.update(self._names_now(new) if new else ())
        return before, now


def _replaced(was: str, becomes: str, before: Counter[str], now: Counter[str]) -> bool:
    lost, gained = before[was] - now[was], now[becomes] - before[becomes]
    # Other tests in the file may go on using either name for variables of their own.
    is_thorough = now[was] == before[becomes] == 0
    return min(lost, gained) >= _FEWEST_PLACES and (lost == gained or is_thorough)


def _aliases(code: str) -> Counter[frozenset[str]]:
    return Counter(map(frozenset, re.findall(_ALIAS, code)))


def _names(code: str) -> Counter[str]:
    return Counter(re.findall(_NAME, code))

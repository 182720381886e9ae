"""Recognises two pieces of code that differ only by names that the change renamed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from suitewise.findings import Finding

# These compile on first use, which most commits never reach.
_NAME = r"(?:[^\W\d]|\$)[\w$]*"
_TOKEN = rf"{_NAME}|\d[\w.]*|\.\.\.|\S"
# Comments and strings are passed over, but not the `${…}` of a template.
_NOT_CODE = (
    r"//[^\n]*|/\*.*?(?:\*/|\Z)"
    r"|'(?:[^'\\\n]|\\.)*+'?|\"(?:[^\"\\\n]|\\.)*+\"?|`(?:[^`\\]|\\.)*+`?"
)
_SUBSTITUTION = r"\$\{([^{}]*)\}"
# A name that is renamed changes where it is declared and where it is used.
_FEWEST_PLACES = 2

Text = Callable[[str], str]


def shape(code: str) -> str:
    """The code with every name blanked."""
    return re.sub(_NAME, "_", code)


class Renamings:
    """`before` and `now` give a file's text. `changed` maps old paths to new ones or to None."""

    def __init__(self, before: Text, now: Text, changed: Mapping[str, str | None]) -> None:
        self._code_before = cache(lambda path: code_only(before(path)))
        self._code_now = cache(lambda path: code_only(now(path)))
        self._names_before = cache(lambda path: _names(self._code_before(path)))
        self._names_now = cache(lambda path: _names(self._code_now(path)))
        self._changed = changed
        self._is_renamed = cache(self._was_renamed)

    def explain(self, old: Finding, new: Finding) -> bool:
        """For two findings of one shape: whether each difference is a renamed name."""
        words = (re.findall(_TOKEN, finding.identity.code) for finding in (old, new))
        previous = "."  # A finding's code may begin at a method's name.
        for was, becomes in zip(*words, strict=False):
            is_member = previous == "."
            if was != becomes and not self._is_renamed(was, becomes, old.path, new.path, is_member):
                return False
            previous = becomes
        return True

    def _was_renamed(
        self, was: str, becomes: str, old_path: str, new_path: str, is_member: bool
    ) -> bool:
        if self._replaced(was, becomes, [old_path], [new_path]):
            return True
        if is_member or old_path != new_path:
            # A method is declared in another file than the one that calls it.
            now = {new_path, *filter(None, self._changed.values())}
            if self._replaced(was, becomes, {old_path, *self._changed}, now):
                return True
        # `{ page }` can only be renamed as `{ page: tab }`, which keeps the old name in the file.
        one, other = re.escape(was), re.escape(becomes)
        alias = rf"(?<![\w$])(?:{one}\s*(?::|as)\s*{other}|{other}\s*(?::|as)\s*{one})\s*[,}}]"
        codes = self._code_before(old_path), self._code_now(new_path)
        return len({len(re.findall(alias, code)) for code in codes}) > 1

    def _replaced(self, was: str, becomes: str, before: Iterable[str], now: Iterable[str]) -> bool:
        olds, news = [*map(self._names_before, before)], [*map(self._names_now, now)]
        had, has = (sum(names[was] for names in side) for side in (olds, news))
        held, holds = (sum(names[becomes] for names in side) for side in (olds, news))
        lost, gained = had - has, holds - held
        # Other tests in the file may go on using either name for variables of their own.
        return min(lost, gained) >= _FEWEST_PLACES and (lost == gained or has == held == 0)


def code_only(text: str) -> str:
    """A script without its comments and strings."""

    def substitutions(found: re.Match[str]) -> str:
        parts = re.findall(_SUBSTITUTION, found[0]) if found[0].startswith("`") else []
        return f" {' '.join(parts)} "

    return re.sub(_NOT_CODE, substitutions, text, flags=re.S)


def _names(code: str) -> Counter[str]:
    return Counter(re.findall(_NAME, code))

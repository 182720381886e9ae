"""Finds the users of a number that a change altered, such as the length of a sleep.

A file of constants is not suite code, and nor is most of what is committed. So this goes by the
text, parses nothing, and may name a file too many.
"""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Set

from suitewise.syntax.suffixes import is_script

# The files that hold one of some words.
Search = Callable[[Collection[str]], Iterable[str]]

_DEFINITION = r"(?<![\w$])([\w$]++)\s*+(?::\s*+number\s*+)?[=:](?![=>])\s*+(?=([^,;{}\n]{1,200}))"
_NUMBER = r"(?<![\w$])\d"
_EXPORTED = r"(?:\b(?:const|let|var|enum|class|function)\s+|\bexports\.)([\w$]+)"
_TOP_LEVEL = (
    rf"(?m)^(?:(?:export|default|abstract|async|const(?= enum))\s+)*(?:module\.)?{_EXPORTED}"
)
_MOST_HOPS = 3


def names_a_number(text: str) -> bool:
    return any(re.search(_NUMBER, value) for _, value in _definitions(text))


def altered_numbers(before: str, now: str) -> set[str]:
    """The names that both texts define, and differently, by way of a number."""
    old, new = set(_definitions(before)), set(_definitions(now))
    altered = {name for name, value in old ^ new if re.search(_NUMBER, value)}
    return altered & {name for name, _ in old} & {name for name, _ in new}


def users_of(
    names: set[str], paths: Set[str], text: Callable[[str], str], search: Search
) -> set[str]:
    """The scripts that may use these names of `paths`, or a constant that is derived from them.

    All of a commit's files are followed together, since each search reads the whole repository.
    """
    users: set[str] = set()
    sources = paths

    def passes_on(user: str) -> bool:
        derived = _derived(names, text(user)) if "export" in text(user) else set()
        return bool(derived - names if user in paths else derived)

    for _ in range(_MOST_HOPS):
        if not sources:
            break
        names = names | {name for source in sources for name in _derived(names, text(source))}
        handles = {handle for source in sources for handle in _handles(source, text(source))}
        others = (other for other in search(handles) if is_script(other) and other not in users)
        found = {other for other in others if _mentions(text(other), names)}
        users |= found - paths
        sources = set(filter(passes_on, found))
    return users


def _definitions(text: str) -> Iterator[tuple[str, str]]:
    return ((name, "".join(value.split())) for name, value in re.findall(_DEFINITION, text))


def _derived(names: set[str], text: str) -> set[str]:
    derived: set[str] = set()
    for name, value in re.findall(_DEFINITION, text):
        if _mentions(value, names) or _mentions(value, derived):
            derived.add(name)
    return derived


def _mentions(text: str, names: set[str]) -> bool:
    return not names.isdisjoint(re.findall(r"[\w$]+", text))


def _handles(path: str, text: str) -> set[str]:
    """An importer holds one of these words: a top-level name, or that of the module."""
    folder, name = os.path.split(os.path.splitext(path)[0])
    return {os.path.basename(folder) if name == "index" else name, *re.findall(_TOP_LEVEL, text)}

"""Pairs today's findings with earlier ones, each at most once, from the surest match down."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from suitewise.baseline.renaming import Renamings, shape
from suitewise.findings import Finding

# None leaves a finding out of a round.
_Key = Callable[[Finding], Hashable | None]
# Bounds the work on a generated file with thousands of findings that look alike.
_MOST_TRIES = 50


class Leftovers(NamedTuple):
    """The findings of each side that have no partner on the other."""

    new: list[Finding]
    gone: list[Finding]


def pair_up(
    now: Iterable[Finding],
    before: Iterable[Finding],
    renamed: Mapping[str, str],
    renamings: Renamings,
    *,
    even_if_worse: bool = False,
) -> Leftovers:
    """Pairs the findings of `now` with those of `before`. `renamed` maps old paths to new ones."""
    left, earlier = list(now), list(before)

    def fits(old: Finding, new: Finding, key: _Key) -> bool:
        path = renamed.get(old.path, old.path)
        is_worse = _grew_worse(old, new) or not _has_one_subject(old, new, path, renamings)
        # One shape is not enough: each name that differs must have been renamed.
        return (even_if_worse or not is_worse) and (
            key is not _shape or renamings.explain(old, new)
        )

    # Each round takes some away from both sides.
    for key, in_one_file in _ROUNDS:
        if not (left and earlier):
            break
        waiting: dict[Hashable, list[Finding]] = defaultdict(list)
        # The shortest sleep that is long enough is taken, which leaves the others for longer ones.
        for old in sorted(earlier, key=_allowance):
            path = renamed.get(old.path, old.path)
            waiting[old.rule_id, in_one_file and path, key(old)].append(old)
        unpaired, left = left, []
        for new in unpaired:
            likeness = key(new)
            alike = waiting.get((new.rule_id, in_one_file and new.path, likeness), [])
            least = 0 if even_if_worse else new.identity.milliseconds or 0
            first = bisect_left(alike, least, key=_allowance)
            for at in range(first, len(alike))[: _MOST_TRIES * (likeness is not None)]:
                if fits(alike[at], new, key):
                    del alike[at]
                    break
            else:
                left.append(new)
        earlier = sorted(chain(*waiting.values()), key=lambda old: (old.path, old.range))
    return Leftovers(left, earlier)


def _allowance(old: Finding) -> float:
    """The longest sleep that an old finding accounts for."""
    return math.inf if old.identity.milliseconds is None else old.identity.milliseconds


def _grew_worse(old: Finding, new: Finding) -> bool:
    """Both sides have one config, so in one file only the code can have raised the severity."""
    return old.path == new.path and not old.severity.reaches(new.severity)


def _has_one_subject(old: Finding, new: Finding, path: str, renamings: Renamings) -> bool:
    """A `.only` stays old on its own test, renamed or moved. `path` is the old file's name now."""
    was, subject = old.identity.subject, new.identity.subject
    if was is None or subject is None:
        return was is subject
    has_same_title = was.titles[-1] == subject.titles[-1]
    if path != new.path:
        is_alike = has_same_title and was.body == subject.body
        return is_alike and not renamings.still_says(path, was.titles[-1])
    is_retitled = was.titles not in subject.in_file and subject.titles not in was.in_file
    return was.titles == subject.titles or (
        is_retitled and (has_same_title or was.body == subject.body)
    )


def _neighbours(finding: Finding) -> tuple[str, str]:
    lines, first = finding.excerpt.lines, finding.excerpt.first_line
    above = lines[0] if lines and first < finding.range.line else ""
    below = lines[-1] if lines and first + len(lines) - 1 > finding.range.end_line else ""
    return "".join(above.split()), "".join(below.split())


def _scope_and_code(finding: Finding) -> Hashable:
    return finding.identity.scope, finding.identity.code


def _code(finding: Finding) -> Hashable:
    return finding.identity.code


def _whole_scope(finding: Finding) -> Hashable | None:
    return finding.identity.scope if finding.identity.whole_scope else None


def _shape(finding: Finding) -> Hashable:
    return shape(finding.identity.code)


def _length(finding: Finding) -> Hashable | None:
    return finding.identity.milliseconds


def _scope(finding: Finding) -> Hashable:
    return finding.identity.scope


def _above(finding: Finding) -> Hashable:
    return _neighbours(finding)[0]


def _below(finding: Finding) -> Hashable:
    return _neighbours(finding)[1]


def _sleeps_by(*keys: _Key) -> _Key:
    """A round for the sleeps whose length is known, in which their spelling counts for nothing."""
    return lambda found: None if _length(found) is None else tuple(key(found) for key in keys)


# Neighbouring lines tell which of several equal findings is new, and where a sleep has stayed.
_IN_ONE_FILE: tuple[_Key, ...] = (
    _sleeps_by(_length, _scope, _neighbours),
    _sleeps_by(_length, _scope, _above),
    _sleeps_by(_length, _scope, _below),
    _sleeps_by(_length, _scope),
    lambda finding: (_scope_and_code(finding), _neighbours(finding)),
    lambda finding: (_scope_and_code(finding), _above(finding)),
    lambda finding: (_scope_and_code(finding), _below(finding)),
    _scope_and_code,
    _whole_scope,
    # A shorter sleep is the old one only in its place. That comes before moves, or it would be
    # taken for another that was as long, and leave that one's successor with no partner.
    _sleeps_by(_scope, _neighbours),
    _sleeps_by(_scope),
    _sleeps_by(_length, _neighbours),
    lambda finding: (_code(finding), _neighbours(finding)),
    _sleeps_by(_neighbours),
    _length,
    _code,
    _shape,
)
_ACROSS_FILES: tuple[_Key, ...] = (
    _scope_and_code,
    lambda finding: _whole_scope(finding) or None,
    _length,
    _code,
    _shape,
)
_ROUNDS = (*((key, True) for key in _IN_ONE_FILE), *((key, False) for key in _ACROSS_FILES))

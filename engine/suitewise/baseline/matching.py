"""Pairs today's findings with earlier ones, each at most once, from the surest match down."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import chain, islice

from suitewise.baseline.renaming import Renamings, shape
from suitewise.findings import Finding

# None leaves a finding out of a round.
_Key = Callable[[Finding], Hashable | None]
# Bounds the work on a generated file with thousands of findings that look alike.
_MOST_TRIES = 50


def unmatched(
    now: Iterable[Finding],
    before: Iterable[Finding],
    renamed: Mapping[str, str],
    renamings: Renamings,
) -> list[Finding]:
    """The findings of `now` that are none of `before`. `renamed` maps old paths to new ones."""
    left, earlier = list(now), list(before)
    # Each round takes some away from both sides.
    for key, in_one_file in _ROUNDS:
        if not (left and earlier):
            break
        waiting: dict[Hashable, deque[Finding]] = defaultdict(deque)
        for old in earlier:
            path = renamed.get(old.path, old.path)
            waiting[old.rule_id, in_one_file and path, key(old)].append(old)
        unpaired, left = left, []
        for new in unpaired:
            likeness = key(new)
            alike = waiting.get((new.rule_id, in_one_file and new.path, likeness), deque())
            for old in islice(alike, _MOST_TRIES * (likeness is not None)):
                # One shape is not enough: each name that differs must have been renamed.
                if not _grew_worse(old, new) and (key is not _shape or renamings.explain(old, new)):
                    alike.remove(old)
                    break
            else:
                left.append(new)
        earlier = sorted(chain(*waiting.values()), key=lambda old: (old.path, old.range))
    return left


def _grew_worse(old: Finding, new: Finding) -> bool:
    """Both sides have one config, so in one file only the code can have raised the severity."""
    return old.path == new.path and not old.severity.reaches(new.severity)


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


# Neighbouring lines never change how many findings are new, only which of several equal ones is.
_IN_ONE_FILE: tuple[_Key, ...] = (
    lambda finding: (_scope_and_code(finding), _neighbours(finding)),
    lambda finding: (_scope_and_code(finding), _neighbours(finding)[0]),
    lambda finding: (_scope_and_code(finding), _neighbours(finding)[1]),
    _scope_and_code,
    _whole_scope,
    lambda finding: (_code(finding), _neighbours(finding)),
    _code,
    _shape,
)
_ACROSS_FILES: tuple[_Key, ...] = (
    _scope_and_code,
    lambda finding: _whole_scope(finding) or None,
    _code,
    _shape,
)
_ROUNDS = (*((key, True) for key in _IN_ONE_FILE), *((key, False) for key in _ACROSS_FILES))

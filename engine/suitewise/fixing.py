"""Applies fixes to a file's bytes, and changes nothing outside their spans."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.base import Files
from suitewise.files.overlay import Overlay
from suitewise.findings import Edit, FindingFix, Range
from suitewise.source import LINE_END, Source
from suitewise.syntax.suffixes import is_script
from suitewise.syntax.validity import syntax_faults
from suitewise.workspace import Workspace

_MOST_ROUNDS = 20
_Factory = Callable[[Files], Workspace]


class Fixed(NamedTuple):
    """A file's bytes before and after its fixes, and how many were applied."""

    before: bytes
    after: bytes
    count: int  # type: ignore[assignment]  # It hides tuple.count, which nobody wants here.


def apply_edits(source: Source, edits: Iterable[Edit]) -> bytes:
    """The file's bytes after edits that do not overlap.

    Raises `SuitewiseError` if the encoding cannot hold their text.
    """
    text = source.text
    line_ends = list(LINE_END.finditer(text))
    starts = [0, *(found.end() for found in line_ends)]
    ends = [*(found.start() for found in line_ends), len(text)]

    def offset(line: int, column: int) -> int:
        return (
            min(starts[line - 1] + column - 1, ends[line - 1]) if line <= len(ends) else len(text)
        )

    parts: list[str] = []
    done = 0
    for (line, column, end_line, end_column), new in sorted(edits, key=lambda edit: edit.range):
        start = offset(line, column)
        if start < done:
            raise ValueError(f"overlapping edits at line {line}")
        newline = line_ends[line - 1][0] if line <= len(line_ends) else source.newline
        parts += text[done:start], LINE_END.sub(newline, _writable(source, new))
        done = offset(end_line, end_column)
    return source.encode("".join((*parts, text[done:])))


def _writable(source: Source, new: str) -> str:
    """A file that is not UTF-8 can be trusted to hold only ASCII and the letters that it has."""
    new = source.escaped(new)
    for character in new if source.encoding == "latin-1" else ():
        if not character.isascii() and character not in source.text:
            problem = f"the file is saved as latin-1, which cannot hold {character!a}"
            raise SuitewiseError(f"{problem}; save it as UTF-8")
    return new


def is_safe(fix: FindingFix) -> bool:
    return fix.safe


def is_safe_on_save(fix: FindingFix) -> bool:
    return fix.safe and not fix.ends_debugging


def keeping_syntax(source: Source, path: str) -> Callable[[FindingFix], bool]:
    """A test of whether a script parses as well after one fix as before. Other files pass it."""
    if not is_script(path):
        return lambda _: True
    allowed = _script_errors(source.raw, path)
    return lambda fix: _script_errors(apply_edits(source, fix.edits), path) <= allowed


def fixed(
    workspace_factory: _Factory,
    files: Files,
    path: str,
    is_wanted: Callable[[FindingFix], bool] = is_safe,
) -> Fixed:
    """The file with the wanted fixes applied, again and again until none is left."""
    overlay = Overlay(files)
    before = data = files.read(path)
    seen, count = {data}, 0
    for _ in range(_MOST_ROUNDS):
        overlay.set_bytes(path, data)
        findings = workspace_factory(overlay).check_file(path).findings
        fixes = (found.fix for found in findings if found.fix and is_wanted(found.fix))
        step = fixed_once(workspace_factory, overlay, path, fixes)
        if step.after in seen:
            break
        seen.add(step.after)
        data, count = step.after, count + step.count
    return Fixed(before, data, count)


def fixed_once(
    workspace_factory: _Factory, files: Files, path: str, fixes: Iterable[FindingFix]
) -> Fixed:
    """The file with the fixes after which it parses as well as before, found by halving."""
    before = after = files.read(path)
    group = _without_overlaps(fix for fix in fixes if fix.edits)
    if not group:
        return Fixed(before, after, 0)
    errors_in = partial(_syntax_errors, workspace_factory, files, path)
    source, allowed = Source(before), errors_in(before)
    kept: list[FindingFix] = []
    pending = [group]
    while pending:
        group = pending.pop()
        try:
            tried = apply_edits(source, (edit for fix in (*kept, *group) for edit in fix.edits))
        except SuitewiseError as error:
            raise SuitewiseError(f"{path}: {error}") from None
        if errors_in(tried) <= allowed:
            kept, after = [*kept, *group], tried
        elif len(group) > 1:
            pending += group[len(group) // 2 :], group[: len(group) // 2]
    return Fixed(before, after, len(kept))


def _without_overlaps(fixes: Iterable[FindingFix]) -> list[FindingFix]:
    """The fixes that do not touch an earlier one. The others wait for the next round."""
    taken: list[Range] = []

    def is_free(where: Range) -> bool:
        index = bisect_left(taken, where)
        return not any(_touch(where, other) for other in taken[max(0, index - 1) : index + 1])

    chosen = []
    for fix in fixes:
        if all(is_free(edit.range) for edit in fix.edits):
            chosen.append(fix)
            for edit in fix.edits:
                taken.insert(bisect_left(taken, edit.range), edit.range)
    return chosen


def _touch(one: Range, other: Range) -> bool:
    """Two replacements may meet end to end; an insertion at either end is too close."""
    if one[:2] == one[2:] or other[:2] == other[2:]:
        return one[:2] <= other[2:] and other[:2] <= one[2:]
    return one[:2] < other[2:] and other[:2] < one[2:]


def _syntax_errors(workspace_factory: _Factory, files: Files, path: str, raw: bytes) -> float:
    if is_script(path):
        return _script_errors(raw, path)
    overlay = Overlay(files)
    overlay.set_bytes(path, raw)
    try:
        document = workspace_factory(overlay).document(path)
    except Unreadable:
        return float("inf")
    return bool(document and document.partial_reason)


def _script_errors(raw: bytes, path: str) -> float:
    try:
        return syntax_faults(Source(raw).data, path)
    except Unreadable:
        return float("inf")

"""Puts a `quality` value into a file's bytes, and changes nothing else."""

import json
import re

from suitewise.document import Document
from suitewise.errors import SuitewiseError
from suitewise.quality.comments import MARKER
from suitewise.quality.field import note_problem, quality_fields
from suitewise.quality.formula import Grades
from suitewise.quality.scenario import ScenarioFile
from suitewise.source import Source, Span

# Other tools' directives lose their target if anything comes between it and them.
_NEXT_LINE_DIRECTIVE = re.compile(r"-(next-line|ignore)\b|@ts-expect-error|\bignore next\b")


def full_note(note: str, override: str | None = None) -> str:
    """Trimmed, and with the rubric's suffix if there is an override. Raises `SuitewiseError`."""
    note = _decoded(note).strip()
    override = override and _decoded(override)
    if note and override is not None:
        if not override.strip():
            raise SuitewiseError("--override needs a reason")
        note = f"{note}; override: {override.strip()}"
    if problem := note_problem(note):
        raise SuitewiseError(problem)
    return note


def with_header_quality(scenario: ScenarioFile, grades: Grades, note: str) -> bytes:
    """Replaces the header's value, or adds it as the last key. Raises `SuitewiseError`."""
    if scenario.header_flaw:
        raise SuitewiseError(scenario.header_flaw.message)
    value = _compact(grades, note, scenario.source)
    if scenario.quality_members:
        return _replaced(scenario.source, scenario.quality_members[0].value, value)
    brace = scenario.header_line.end - 1
    comma = "," if scenario.header.members else ""
    return _replaced(scenario.source, Span(brace, brace), f'{comma}"quality":{value}')


def with_comment_quality(script: Document, line: int, grades: Grades, note: str) -> bytes:
    """Replaces the value above the test on `line`, or adds a comment. Raises `SuitewiseError`."""
    source = script.source
    # JSON lets a slash be escaped, which keeps the note from ending a block comment.
    value = _compact(grades, note, source).replace("*/", r"*\/")
    fields = [field for field in quality_fields(script) if field.test_line == line]
    if len(fields) > 1:
        raise SuitewiseError("The test has more than one quality comment. Leave one.")
    if fields:
        old = fields[0].value
        gap = "" if source.data[old.start - 1 : old.start].isspace() else " "
        return _replaced(source, old, gap + value)
    text = source.line(line)
    indent = text[: len(text) - len(text.lstrip(" \t"))]
    start = source.line_starts[_above_directives(script, line) - 1]
    return _replaced(source, Span(start, start), f"{indent}// {MARKER} {value}{source.newline}")


def _decoded(argument: str) -> str:
    """In an ASCII locale, Python hands over the UTF-8 that was typed as undecoded bytes."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise SuitewiseError("The note is not valid UTF-8.") from None


def _above_directives(script: Document, line: int) -> int:
    source = script.source
    for comment in sorted(script.comments, reverse=True):
        is_whole_line = line > 1 and source.line(line - 1).strip() == source.slice(comment).strip()
        if is_whole_line and _NEXT_LINE_DIRECTIVE.search(comment.text):
            line -= 1
    return line


def _compact(grades: Grades, note: str, source: Source) -> str:
    value = {**grades._asdict(), "score": grades.score, "note": note}
    # A file that is not UTF-8 was only guessed to be Latin-1; escapes are right in any of its kin.
    return json.dumps(value, separators=(",", ":"), ensure_ascii=source.encoding == "latin-1")


def _replaced(source: Source, span: Span, text: str) -> bytes:
    """`Source.data` and `Source.text` agree character for character, line ends aside."""
    start = len(source.slice(Span(0, span.start)))
    end = start + len(source.slice(span))
    return source.encode(source.text[:start] + text + source.text[end:])

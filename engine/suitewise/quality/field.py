"""The `quality` fields of a document: a scenario's header key, or a comment above a test."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

from suitewise.document import Document
from suitewise.model.file import SuiteFile
from suitewise.quality.comments import quality_comments
from suitewise.quality.formula import Grades
from suitewise.quality.json_spans import Flaw, scan, shortened
from suitewise.quality.scenario import ScenarioFile
from suitewise.source import Span


class QualityField(NamedTuple):
    """The grading that is recorded for one test, with what is wrong with the record.

    `grades`, `score` and `note` are as recorded, and None where the record is malformed.
    `span` runs from the key or the comment's marker to the end of `value`, the JSON. `spans` has
    the place of each valid value. `test_line` is where a comment's test begins.
    """

    span: Span
    value: Span
    flaws: tuple[Flaw, ...] = ()
    grades: Grades | None = None
    score: int | None = None
    note: str | None = None
    spans: Mapping[str, Span] = {}
    test_line: int | None = None

    @property
    def problem(self) -> str | None:
        """The first thing that makes the field an error."""
        if self.flaws:
            return self.flaws[0].message
        return self.score_problem or note_problem(self.note or "")

    @property
    def score_problem(self) -> str | None:
        if self.grades is None or self.score in (None, self.grades.score):
            return None
        return f"The score is {self.score}, but these four values give {self.grades.score}."


_FIELDS: WeakKeyDictionary[Document, list[QualityField]] = WeakKeyDictionary()


def quality_fields(document: Document) -> list[QualityField]:
    """In file order. Any kind of document may be asked."""
    if document not in _FIELDS:
        if isinstance(document, ScenarioFile):
            _FIELDS[document] = list(_in_header(document))
        elif isinstance(document, SuiteFile):
            _FIELDS[document] = list(_above_tests(document))
    return _FIELDS.get(document, [])


def note_problem(note: str) -> str | None:
    if not note.strip():
        return "The note is blank. Say what the test guards and what decided its grades."
    first = note.splitlines()[0]
    if first != note:
        return f"The note must be one line, but holds the line break U+{ord(note[len(first)]):04X}."
    return None


def _in_header(scenario: ScenarioFile) -> Iterator[QualityField]:
    if scenario.header_flaw:
        return
    for member in scenario.quality_members:
        # Headers spell an absent value as null.
        if scenario.source.slice(member.value) != "null":
            yield _read(scenario.source.data, member.key_span, member.value)


def _above_tests(document: SuiteFile) -> Iterator[QualityField]:
    comments = list(quality_comments(document))
    if not comments:
        return
    test_lines = {test.line for test in document.tests}
    scored: set[int] = set()
    for marker, value, line in comments:
        field = _read(document.source.data, marker, value)
        if line is None or line not in test_lines:
            if document.partial_reason:
                continue  # A syntax error may be hiding its test.
            message = "This quality comment stands above no test. Move it directly above its test."
            yield field._replace(flaws=(Flaw(marker, message), *field.flaws))
            continue
        if line in scored:
            message = "The test below already has a quality comment. Leave one."
            field = field._replace(flaws=(Flaw(marker, message), *field.flaws))
        scored.add(line)
        yield field._replace(test_line=line)


def _read(data: bytes, name: Span, value: Span) -> QualityField:
    field = QualityField(Span(name.start, value.end), value)
    if not data.startswith(b"{", value.start, value.end):
        found = shortened(data[value.start : value.end].decode())
        message = "The quality value must be a JSON object" + (
            f", not `{found}`." if found else " on this same line."
        )
        return field._replace(flaws=(Flaw(value if found else name, message),))
    scanned = scan(data, value)
    if scanned.flaw:
        message = f"The quality value is not valid JSON: {scanned.flaw.message}."
        return field._replace(flaws=(Flaw(scanned.flaw.span, message),))

    from suitewise.quality.shape import read_shape

    values, spans, flaws = read_shape(data, scanned.members, name)
    levels = [int(values[key]) for key in Grades._fields if key in values]
    return field._replace(
        flaws=tuple(flaws),
        grades=Grades(*levels) if len(levels) == len(Grades._fields) else None,
        score=int(values["score"]) if "score" in values else None,
        note=str(values["note"]) if "note" in values else None,
        spans=spans,
    )

"""What `quality report` prints: every test with its recorded values."""

from collections import Counter

from suitewise.quality.formula import Grades
from suitewise_reports.output.blocks import Cell, Json, Table
from suitewise_reports.output.caveats import DISCLAIMER
from suitewise_reports.output.json_report import SCHEMA_VERSION, json_path, skipped_entries
from suitewise_reports.output.plain import counted, well_formed
from suitewise_reports.quality.corpus import Corpus
from suitewise_reports.quality.profile import Profile
from suitewise_reports.quality.sheet import Closing, Sheet
from suitewise_reports.quality.staleness import staleness

NUMBERS = ("score", *Grades._fields)
_NOT_MEASURED = "whether the recorded values are right, and what each test costs to run"
_QUESTION = "Do tests that guard against the same harm have the same impact?"


class Listing:
    """The tests with their values. `order` is one of `NUMBERS`, highest first, or "scenario"."""

    def __init__(self, corpus: Corpus, order: str) -> None:
        self._corpus = corpus
        self._changed, self._limit = staleness(corpus)
        self._tests = corpus.tests
        if order in NUMBERS:
            self._tests = sorted(corpus.tests, key=lambda test: -_numbers(test).get(order, -1))

    def sheet(self) -> Sheet:
        # A scenario's name is its title, so a list of scenarios needs no column for it.
        titled = any(test.line for test in self._tests)
        rows = [(*self._row(test), *[test.full_title] * titled) for test in self._tests]
        table = Table(("score", *"ICKD", "test"), list(map(self._table_row, self._tests)))
        closing = Closing(self._notes(), _NOT_MEASURED, _QUESTION)
        return Sheet((*NUMBERS, "scenario", "note", *["title"] * titled), rows, table, closing)

    def document(self) -> Json:
        root = self._corpus.workspace.root
        return {
            "schemaVersion": SCHEMA_VERSION,
            "tests": [self._entry(test) for test in self._tests],
            "skipped": skipped_entries(self._corpus.skipped, root),
            "notMeasured": [_NOT_MEASURED.capitalize(), *filter(None, [self._limit])],
            "openQuestions": [_QUESTION],
            "disclaimer": DISCLAIMER,
        }

    def _row(self, test: Profile) -> tuple[str, ...]:
        name = self._corpus.name(test)
        if test.field_problem:
            return *"!" * len(NUMBERS), name, f"(malformed quality: {test.field_problem})"
        if test.field is None:
            return *"-" * len(NUMBERS), name, "(unscored)"
        return *map(str, _numbers(test).values()), name, test.note

    def _table_row(self, test: Profile) -> tuple[Cell, ...]:
        score, *grades, _, note = self._row(test)
        name = self._corpus.titled(test)
        return f"{score:>5}", *grades, [*filter(None, (name, note, self._change_note(test)))]

    def _entry(self, test: Profile) -> Json:
        scoring = self._changed.get(test)
        return {
            "scenario": well_formed(self._corpus.name(test)),
            "path": json_path(test.path, self._corpus.workspace.root),
            "line": test.line,
            "title": well_formed(test.title),
            "state": _state(test),
            **dict.fromkeys(NUMBERS) | _numbers(test),
            "note": test.note if test.grades else None,
            "problem": test.field_problem,
            "stepsChangedSince": scoring and {"commit": scoring.commit, "date": scoring.date},
        }

    def _change_note(self, test: Profile) -> str:
        scoring = self._changed.get(test)
        if scoring is None:
            return ""
        return f"steps changed since it was scored in {scoring.commit} on {scoring.date}"

    def _notes(self) -> list[str]:
        states = Counter(map(_state, self._tests))
        summary = (
            f"{counted(len(self._tests), 'test')}: {states['scored']:,} scored,"
            f" {states['unscored']:,} unscored (-), {states['malformed']:,} malformed (!)."
        )
        return [
            summary,
            *(f"{self._corpus.name(test)}: {self._change_note(test)}." for test in self._changed),
            *filter(None, [self._limit]),
            *self._corpus.skipped_notes(),
        ]


def _state(test: Profile) -> str:
    return "malformed" if test.field_problem else "scored" if test.field else "unscored"


def _numbers(test: Profile) -> dict[str, int]:
    return {"score": test.grades.score, **test.grades._asdict()} if test.grades else {}

from collections.abc import Iterator

from suitewise.model.file import SuiteFile
from suitewise.quality.field import QualityField, quality_fields
from suitewise.quality.scenario import ScenarioFile
from suitewise.quality.siblings import named_scenario
from suitewise.rule import WARNING, Cause, Problem, rule
from suitewise_rules.quality.examples import PATH, scenario
from suitewise_rules.quality.note_claims import (
    explains_no_coverage,
    hyphenated_words,
    quotes_a_title,
    supersets,
)

_MOSTLY_DUPLICATED = 2


@rule(
    id="QLT-105",
    title="Duplicate that nothing is shown to cover",
    severity=WARNING,
    heuristic=True,
    bad=scenario(note="Undo restores a removed item; covered elsewhere", coverage=1),
    good=scenario(note="Undo restores a removed item; subset of undo-and-redo", coverage=1),
    example_path=PATH,
)
def unbacked_duplicate(file: ScenarioFile | SuiteFile) -> Iterator[Problem]:
    """A test scored as a duplicate may get deleted on that claim, so the claim must be checkable.

    With coverage 1, the note names the scenario, test or unit test that checks the same, or says
    that the test checks only layout. And two scenarios cannot each be the other's subset: both
    would score low, and the behaviour could lose both. One of them takes the coverage for what
    they share.
    """
    for field in quality_fields(file):
        if not (field.grades and field.note and field.note.strip()):
            continue
        if field.grades.coverage == 1 and not _is_backed(file, field, field.note):
            yield Problem(
                field.spans["note"],
                "Coverage is 1, but the note names nothing that covers this test."
                " Name it, or say that the test checks only layout.",
            )
        if isinstance(file, ScenarioFile):
            yield from _circular_claims(file, field)


def _is_backed(file: ScenarioFile | SuiteFile, field: QualityField, note: str) -> bool:
    if explains_no_coverage(note):
        return True
    if isinstance(file, SuiteFile):
        return quotes_a_title(note) or any(title in note.lower() for title in _titles(file, field))
    return any(named_scenario(file, word) for word in hyphenated_words(note))


def _titles(file: SuiteFile, field: QualityField) -> Iterator[str]:
    """Those of the file's other tests."""
    for test in file.tests:
        if test.title and file.source.line_of(test.call.start) != field.test_line:
            yield test.title.lower()


def _circular_claims(file: ScenarioFile, field: QualityField) -> Iterator[Problem]:
    for other in _supersets(file, field):
        for theirs in quality_fields(other):
            if any(back.path == file.path for back in _supersets(other, theirs)):
                yield Problem(
                    field.spans["note"],
                    f"This scenario and {other.name} each name the other as their superset."
                    " Give one of them the coverage for what they share.",
                    causes=(Cause(other.path, other.source, theirs.spans["note"], "Its note"),),
                )


def _supersets(file: ScenarioFile, field: QualityField) -> Iterator[ScenarioFile]:
    # With coverage of its own, "x covers the other route" describes a neighbour, not a superset.
    is_low = field.grades is not None and field.grades.coverage <= _MOSTLY_DUPLICATED
    names = supersets(field.note or "", loosely=is_low)
    return filter(None, (named_scenario(file, name) for name in names))

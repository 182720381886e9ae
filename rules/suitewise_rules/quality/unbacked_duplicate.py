from collections.abc import Iterator

from suitewise.api import (
    WARNING,
    Cause,
    Problem,
    QualityField,
    ScenarioFile,
    SuiteFile,
    example,
    named_scenario,
    notes,
    quality_fields,
    rule,
)

_MOSTLY_DUPLICATED = 2


@rule(
    id="QLT-105",
    title="Duplicate that nothing is shown to cover",
    severity=WARNING,
    heuristic=True,
    bad=example.scenario(note="Undo restores a removed item; covered elsewhere", coverage=1),
    good=example.scenario(note="Undo restores a removed item; subset of undo-and-redo", coverage=1),
    example_path=example.PATH,
)
def unbacked_duplicate(file: ScenarioFile | SuiteFile) -> Iterator[Problem]:
    """A test scored as a duplicate may get deleted on that claim, so the claim must be checkable.

    With coverage 1, the note names the scenario, test or unit test that checks the same, or says
    that the test checks only layout. And two scenarios cannot each be the other's subset: both
    would score low, and the behaviour could lose both. One of them takes the coverage for what
    they share.
    """
    fields = [f for f in quality_fields(file) if f.grades and f.note and f.note.strip()]
    duplicates = [field for field in fields if field.grades and field.grades.coverage == 1]
    for field in _naming_nothing(file, duplicates):
        yield Problem(
            field.spans["note"],
            "Coverage is 1, but the note names nothing that covers this test."
            " Name it, or say that the test checks only layout.",
        )
    if isinstance(file, ScenarioFile):
        for field in fields:
            yield from _circular_claims(file, field)


def _naming_nothing(
    file: ScenarioFile | SuiteFile, fields: list[QualityField]
) -> Iterator[QualityField]:
    tests = file.tests if fields and isinstance(file, SuiteFile) else []
    titles = notes.Titles((test.title, test.line) for test in tests)
    for field in fields:
        note = field.note or ""
        if notes.explains_no_coverage(note):
            continue
        if isinstance(file, ScenarioFile):
            is_named = any(named_scenario(file, word) for word in notes.hyphenated_words(note))
        else:
            others = (line for line in titles.named_in(note) if line != field.test_line)
            is_named = notes.quotes_a_title(note) or any(others)
        if not is_named:
            yield field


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
    names = notes.supersets(field.note or "", loosely=is_low)
    return filter(None, (named_scenario(file, name) for name in names))

from collections.abc import Iterator

from suitewise.api import (
    INFO,
    Problem,
    ScenarioFile,
    SuiteFile,
    example,
    notes,
    quality_fields,
    rule,
)

# About 140 is the advice; real notes that read well reach 180.
_LONGEST = 200


@rule(
    id="QLT-104",
    title="Note gives a verdict or runs long",
    severity=INFO,
    heuristic=True,
    bad=example.scenario(note=f"{example.NOTE}; keep this test"),
    good=example.scenario(),
    example_path=example.PATH,
)
def verdict_note(file: ScenarioFile | SuiteFile) -> Iterator[Problem]:
    """A note records evidence. Whether a test stays is decided later, with its cost in view.

    A verdict in the note outlives the reasons for it. Give the behaviour and the deciding fact in
    about 140 characters; this rule speaks up beyond 200, not counting an override's reason. The
    same words as names or actions, as in "Keep Both" or "drag and drop", are no verdict.
    """
    for field in quality_fields(file):
        if not field.note:
            continue
        span, length = field.spans["note"], len(field.note.partition("; override:")[0])
        if verdict := notes.verdict_in(field.note):
            yield Problem(span, f'"{verdict}" is a verdict. Give the evidence, not the decision.')
        if length > _LONGEST:
            yield Problem(span, f"The note has {length} characters. Aim for about 140.")

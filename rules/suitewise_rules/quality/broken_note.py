from collections.abc import Iterator

from suitewise.api import (
    ERROR,
    Problem,
    ScenarioFile,
    SuiteFile,
    example,
    note_problem,
    quality_fields,
    rule,
)


@rule(
    id="QLT-103",
    title="Note is blank or more than one line",
    severity=ERROR,
    bad=example.scenario(note=""),
    good=example.scenario(),
    example_path=example.PATH,
)
def broken_note(file: ScenarioFile | SuiteFile) -> Iterator[Problem]:
    """The note is the only record of why a test got its values, and reports give it one row.

    Say what the test guards, then what decided the grades. Besides LF and CR, a line ends at a
    vertical tab, a form feed, U+001C to U+001E, U+0085, U+2028 and U+2029, escaped or not.
    """
    for field in quality_fields(file):
        if field.note is not None and (problem := note_problem(field.note)):
            yield Problem(field.spans["note"], problem)

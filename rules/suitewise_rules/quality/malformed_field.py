from collections.abc import Iterator

from suitewise.api import ERROR, Problem, ScenarioFile, SuiteFile, example, quality_fields, rule


@rule(
    id="QLT-101",
    title="Malformed quality field",
    severity=ERROR,
    bad=example.scenario(score='"52"'),
    good=example.scenario(),
    example_path=example.PATH,
)
def malformed_field(file: ScenarioFile | SuiteFile) -> Iterator[Problem]:
    """A quality field of the wrong shape cannot be ranked, so its test drops out of every report.

    The value is a JSON object with six keys, each once: `impact`, `coverage`, `criticality` and
    `diagnostic` are integers from 1 to 5, `score` is an integer from 0 to 100, and `note` is a
    string. In a scenario it is a key of the header, which must be a JSON object on one line. For
    a Playwright test it follows `// suitewise-quality` in one comment directly above the test.

    `suitewise quality write` writes it in this shape.
    """
    if isinstance(file, ScenarioFile) and file.header_flaw:
        yield Problem(*file.header_flaw)
    for field in quality_fields(file):
        for span, message in field.flaws:
            yield Problem(span, message)

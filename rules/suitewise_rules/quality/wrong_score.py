from collections.abc import Iterator

from suitewise.api import (
    ERROR,
    Change,
    Fix,
    Problem,
    ScenarioFile,
    SuiteFile,
    example,
    quality_fields,
    rule,
)


@rule(
    id="QLT-102",
    title="Score is not the formula's",
    severity=ERROR,
    fix="safe",
    bad=example.scenario(score=75),
    good=example.scenario(),
    example_path=example.PATH,
)
def wrong_score(file: ScenarioFile | SuiteFile) -> Iterator[Problem]:
    """A score that does not follow from its four values ranks the test where nobody put it.

    This usually means that a value was edited by hand. The score is
    `100 × (coverage − 1)/4 × risk/32` with a half rounded up, where `risk` is
    `3 × (impact − 1) + 3 × (criticality − 1) + 2 × (diagnostic − 1)`. To disagree with a score,
    change the values.
    """
    for field in quality_fields(file):
        if field.grades and field.score_problem:
            span, score = field.spans["score"], str(field.grades.score)
            fix = Fix(f"Set the score to {score}", (Change(*span, score),), safe=True)
            yield Problem(span, field.score_problem, fix)

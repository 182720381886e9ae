"""What the tools return. A key that is not declared here never reaches a client."""

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from suitewise_reports.output.caveats import DISCLAIMER, NOT_MEASURED, STANDING_QUESTION

# For a result that has no report to draw its own from.
STANDING_CAVEATS = {
    "notMeasured": NOT_MEASURED,
    "openQuestions": [STANDING_QUESTION],
    "disclaimer": DISCLAIMER,
}


class Entry(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
    )


class Result(Entry):
    """Every result names what was not measured and leaves a question for a person."""

    not_measured: list[str] = Field(min_length=1)
    open_questions: list[str] = Field(min_length=1)
    disclaimer: str


class FindingEntry(Entry):
    """Lines and columns start at 1, columns count characters, and the end is exclusive."""

    rule_id: str
    dimension: str
    severity: str
    confidence: str
    title: str
    message: str
    rationale: str
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    match: str


class SuppressedEntry(Entry):
    rule_id: str
    path: str
    line: int
    reason: str


class SkippedEntry(Entry):
    path: str
    reason: str


class Review(Result):
    findings: list[FindingEntry]
    suppressed: list[SuppressedEntry]
    skipped: list[SkippedEntry]


class Coverage(Entry):
    measured: int
    total: int


class DimensionEntry(Entry):
    dimension: str
    score: int | None
    findings: int
    opportunities: int


class Scorecard(Review):
    schema_version: int
    hygiene_score: int | None
    coverage: Coverage
    files_scanned: int
    dimensions: list[DimensionEntry]


class RuleEntry(Entry):
    rule_id: str
    title: str
    dimension: str
    severity: str
    qaiq_severity: str | None
    confidence: str
    rationale: str


class RuleList(Result):
    rules: list[RuleEntry]


class Explanation(Result, RuleEntry):
    """`bad` and `good` are the same for every caller."""

    explanation: str
    bad: str
    good: str

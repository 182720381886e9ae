"""What the tools return. A key that is not declared here never reaches a client."""

import json

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from suitewise_reports.output.caveats import DISCLAIMER, NOT_MEASURED, STANDING_QUESTION

# For a result that has no report to draw its own from.
STANDING_CAVEATS = {
    "notMeasured": NOT_MEASURED,
    "openQuestions": [STANDING_QUESTION],
    "disclaimer": DISCLAIMER,
}


def as_text(content: object) -> str:
    """JSON as a client is sent it."""
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"))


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
    test: str | None


class BriefFinding(Entry):
    """A finding on a page: without what `explain_rule` says of its rule, and with less code."""

    rule_id: str
    severity: str
    confidence: str
    message: str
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


class UnderstoodEntry(Entry):
    """How many calls the tests await, and for how many it is known what they go to."""

    calls: int
    resolved: int


class UnresolvedEntry(Entry):
    """Something that could not be followed, and how many of those calls it hides."""

    kind: str
    name: str
    path: str
    line: int
    calls: int


class Review(Result):
    findings: list[FindingEntry]
    suppressed: list[SuppressedEntry]
    skipped: list[SkippedEntry]
    understood: UnderstoodEntry
    unresolved: list[UnresolvedEntry]


class Coverage(Entry):
    measured: int
    total: int


class DimensionEntry(Entry):
    dimension: str
    score: int | None
    findings: int
    opportunities: int


class Totals(Entry):
    """What all pages hold together, and as `unfiltered` the findings before any filter."""

    findings: int
    unfiltered: int
    by_severity: dict[str, int]
    by_rule: dict[str, int]
    suppressed: int
    skipped: int


class Scorecard(Result):
    """Only a page has `totals`, and only one that is not the last has `nextCursor`."""

    findings: list[FindingEntry] | list[BriefFinding]
    suppressed: list[SuppressedEntry]
    skipped: list[SkippedEntry]
    understood: UnderstoodEntry
    unresolved: list[UnresolvedEntry]
    schema_version: int
    hygiene_score: int | None
    coverage: Coverage
    files_scanned: int
    dimensions: list[DimensionEntry]
    totals: Totals | None = Field(default=None, exclude_if=lambda totals: totals is None)
    next_cursor: str | None = Field(default=None, exclude_if=lambda cursor: cursor is None)


class RuleEntry(Entry):
    rule_id: str
    title: str
    dimension: str
    severity: str
    on_by_default: bool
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

"""The `preflight` tool."""

from importlib.util import find_spec
from typing import Annotated

from pydantic import Field

from suitewise.errors import SuitewiseError
from suitewise.files.overlay import Overlay
from suitewise_rules import RULES
from suitewise_server.mcp.results import (
    Entry,
    Result,
    SkippedEntry,
    SuppressedEntry,
    UnderstoodEntry,
    UnresolvedEntry,
)
from suitewise_server.mcp.roots import Roots


class EvidenceEntry(Entry):
    path: str
    line: int
    note: str
    code: str


class PointEntry(Entry):
    """A point of the checklist: what the code shows, and the `question` left for a person."""

    number: int
    title: str
    findings: list[EvidenceEntry]
    question: str


class SignalEntry(Entry):
    """One measurement. `score` is the most that it allows its category."""

    id: str
    statement: str
    value: float
    unit: str
    score: int
    recommendation: str | None
    places: int
    evidence: list[EvidenceEntry]


class CategoryEntry(Entry):
    number: int
    name: str
    score: int | None
    provisional: bool
    not_applicable: str | None
    impact: str | None
    recommendations: list[str]
    signals: list[SignalEntry]


class Preflight(Result):
    schema_version: int
    files: list[str]
    tests: int
    checklist: list[PointEntry]
    categories: list[CategoryEntry]
    suppressed: list[SuppressedEntry]
    rules_off_in_config: list[str]
    skipped: list[SkippedEntry]
    understood: UnderstoodEntry
    unresolved: list[UnresolvedEntry]


def preflight(
    roots: Roots,
    path: Annotated[
        str, Field(description="A spec or feature file, absolute or from the first root")
    ],
    code: Annotated[
        str | None, Field(description="The whole file's text, if it is not saved there yet")
    ] = None,
) -> Preflight:
    """The seven-point checklist for a new test, and its scores in audit categories 1 to 10.

    It follows the test into its page objects, fixtures and step definitions. Revise what scores
    under 4 because of this test. No findings does not mean that the test is right.
    """
    if any(find_spec(name) is None for name in ("gherkin", "cucumber_expressions", "regex")):
        raise SuitewiseError("this needs the 'audit' extra: install suitewise[all]")
    from suitewise_reports.audit.preflight import preflight_document
    from suitewise_reports.audit.reading import read_suite

    target = roots.admit(path)
    files = Overlay(roots)
    if code is not None:
        files.set(target, code)
    suite = read_suite(roots.workspace(target).root, RULES, [target], files=files)
    return Preflight.model_validate(preflight_document(suite, roots.base))

"""The checklist for a new test, and categories 1 to 10 for it, as JSON."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from suitewise import wordlists
from suitewise.membership.options import Options
from suitewise_reports.audit.assessment import assess
from suitewise_reports.audit.categories import (
    CORE,
    assertions,
    data,
    design,
    sessions,
    soft_assertions,
)
from suitewise_reports.audit.categories.matrix import phones
from suitewise_reports.audit.entries import Entries
from suitewise_reports.audit.evidence import Kind, Place, Suite
from suitewise_reports.output.blocks import Json
from suitewise_reports.output.json_report import SCHEMA_VERSION

_ADDRESS = re.compile(r"https?://(?!(?:[\w-]+\.)*example\.\w+(?:/|$))[\w.-]+")
_THE_REST = "The rest of the suite, which may have the failure, mobile and accessibility tests"


class Point(NamedTuple):
    """One point of the checklist. `question` is the part of it that code cannot answer."""

    title: str
    find: Callable[[Suite], Iterable[Place]]
    question: str


def preflight_document(suite: Suite, base_folder: str) -> Json:
    """The suite must have a test. The config's overrides are about the whole suite, not these."""
    entries = Entries(suite, base_folder)
    checklist = [
        {
            "number": number,
            "title": point.title,
            "findings": entries.evidence(sorted(set(point.find(suite)))),
            "question": point.question,
        }
        for number, point in enumerate(CHECKLIST, 1)
    ]
    assessments = assess(suite, CORE, {})
    caveats = entries.caveats(assessments)
    return {
        "schemaVersion": SCHEMA_VERSION,
        "files": sorted({entries.path(case.path) for case in suite.cases}),
        "tests": len(suite.cases),
        "checklist": checklist,
        "categories": [entries.category(each) for each in assessments],
        **caveats,
        "notMeasured": [_THE_REST, *caveats["notMeasured"]],
    }


def _several_rules(suite: Suite) -> Iterator[Place]:
    yield from design.long_tests(suite)
    yield from design.mixed_tests(suite)


def _state_by_ui(suite: Suite) -> Iterator[Place]:
    yield from _noting("the set-up clicks or types", data.ui_setups(suite))
    for case in suite.running:
        givens = (step for step in case.steps if step.is_given and not step.is_by_api)
        givens = (step for step in givens if step.does(Kind.ACTION))
        yield from _noting("a Given that clicks or types", (step.place for step in givens))


def _inexact(suite: Suite) -> Iterator[Place]:
    """A check for presence is a fair wait beside a check for a value, so only a lone one counts."""
    yield from assertions.CANNOT_FAIL.of(suite).places
    yield from _noting("fails with only true or false", suite.places(Kind.BOOLEAN))
    for case in suite.running:
        kinds = {effect.kind for effect in case.assertions}
        if Kind.PRESENCE in kinds and Kind.EXACT not in kinds:
            yield case.place.noting("checks presence, and no value")


def _hard_blocks(suite: Suite) -> list[Place]:
    return soft_assertions.blocks(suite, Kind.BLOCK)


def _sign_ins(suite: Suite) -> Iterator[Place]:
    return _noting("signs in through the UI", sessions.ui_sign_ins(suite))


def _mistagged(suite: Suite) -> Iterator[Place]:
    has_phone = phones(suite) or suite.effects(Kind.SMALL_SCREEN)
    projects = [each for config in suite.runners.playwright for each in config.options.projects]
    selecting = [each for each in projects if each.get("grep").found]
    others = [each for each in projects if each not in selecting and not _is_setup(each)]
    for case in suite.running:
        if wordlists.MOBILE.among(" ".join(case.tags)) and not has_phone:
            yield case.place.noting("tagged for mobile, but no project has a small screen")
        elif selecting and not others and not case.tags:
            yield case.place.noting("has no tag, and every project selects its tests with grep")


def _is_setup(project: Options) -> bool:
    return any(map(wordlists.SETUP.search, project.texts("name")))


def _fixed_data(suite: Suite) -> Iterator[Place]:
    yield from _noting("a password or token is written out", data.credentials(suite))
    yield from _noting("a hard-coded SKU", suite.unless_suppressed("ISO-004", data.skus(suite)))
    fixed = "a fixed address; use baseURL"
    yield from _noting(fixed, (at for at in suite.places(Kind.ADDRESS) if at.path in suite.own))
    going = (step for step in suite.gherkin_steps if wordlists.GOING.among(step.text))
    yield from _noting(fixed, (step.place for step in going if _ADDRESS.search(step.text)))


def _noting(note: str, places: Iterable[Place]) -> Iterator[Place]:
    return (place.noting(note) for place in places)


CHECKLIST = (
    Point(
        "One business rule in each test",
        _several_rules,
        "Can each test's rule be said in one sentence?",
    ),
    Point(
        "State set up through the API, not the UI",
        _state_by_ui,
        "Do the test's own first steps only build a state that the API could give?",
    ),
    Point(
        "Assertions on exact values, not just presence",
        _inexact,
        "Do the expected values come from the requirement, or from what the page shows today?",
    ),
    Point(
        "expect.soft() in blocks of UI checks",
        _hard_blocks,
        "Are the checks in each block independent of each other?",
    ),
    Point(
        "Signed in by storageState or a fixture, not the login form",
        _sign_ins,
        "Does the test run as the user with the fewest rights that it needs?",
    ),
    Point(
        "Tagged for the right device or browser project",
        _mistagged,
        "On which devices and browsers does this behaviour matter?",
    ),
    Point(
        "No credentials or environment-specific data",
        _fixed_data,
        "Would the test run on a fresh environment?",
    ),
)

"""The checklist for a new test, and categories 1 to 10 for it, as JSON."""

import re
from collections.abc import Iterable, Iterator

from suitewise import wordlists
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


def preflight_document(suite: Suite, base_folder: str) -> Json:
    """The suite must have a test. The config's overrides are about the whole suite, not these."""
    entries = Entries(suite, base_folder)
    checklist = [
        {
            "number": number,
            "title": title,
            "findings": entries.evidence(sorted(set(find(suite)))),
            "question": find.__doc__,
        }
        for number, (title, find) in enumerate(CHECKLIST.items(), 1)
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
    """Can each test's rule be said in one sentence?"""
    yield from design.long_tests(suite)
    yield from design.mixed_tests(suite)


def _state_by_ui(suite: Suite) -> Iterator[Place]:
    """Do the test's own first steps only build a state that the API could give?"""
    yield from _noting("the set-up clicks or types", data.ui_setups(suite))
    for case in suite.running:
        givens = (s for s in case.steps if s.is_given and s.does_in_browser(Kind.ACTION))
        yield from _noting("a Given that clicks or types", (step.place for step in givens))


def _inexact(suite: Suite) -> Iterator[Place]:
    """Do the expected values come from the requirement, or from what the page shows today?"""
    # A check for presence is a fair wait beside a check for a value, so only a lone one counts.
    yield from assertions.CANNOT_FAIL.of(suite).places
    yield from _noting("fails with only true or false", suite.places(Kind.BOOLEAN))
    for case in suite.running:
        kinds = {effect.kind for effect in case.assertions}
        if Kind.PRESENCE in kinds and kinds.isdisjoint((Kind.EXACT, Kind.UNSEEN_CHECK)):
            yield case.place.noting("checks presence, and no value")


def _hard_blocks(suite: Suite) -> list[Place]:
    """Are the checks in each block independent of each other?"""
    return soft_assertions.blocks(suite, Kind.BLOCK)


def _sign_ins(suite: Suite) -> Iterator[Place]:
    """Does the test run as the user with the fewest rights that it needs?"""
    return _noting("signs in through the UI", sessions.ui_sign_ins(suite))


def _mistagged(suite: Suite) -> Iterator[Place]:
    """On which devices and browsers does this behaviour matter?"""
    has_phone = phones(suite) or suite.effects(Kind.SMALL_SCREEN)
    projects = [(p, run) for config, p, run in suite.runners.sections if p is not config.options]
    unselective = [run for project, run in projects if not project.get("grep").found]
    run_anyway = {case for run in unselective for case in run}
    for case in suite.running:
        if wordlists.MOBILE.among(" ".join(case.tags)) and not has_phone:
            yield case.place.noting("tagged for mobile, but no project has a small screen")
        elif len(unselective) < len(projects) and case not in run_anyway and not case.tags:
            yield case.place.noting("has no tag, and every project for its file selects with grep")


def _fixed_data(suite: Suite) -> Iterator[Place]:
    """Would the test run on a fresh environment?"""
    yield from _noting("a password or token is written out", data.credentials(suite))
    yield from _noting("a hard-coded SKU", suite.unless_suppressed("ISO-004", data.skus(suite)))
    fixed = "a fixed address; use baseURL"
    yield from _noting(fixed, (at for at in suite.places(Kind.ADDRESS) if at.path in suite.own))
    going = (step for step in suite.gherkin_steps if wordlists.GOING.among(step.text))
    yield from _noting(fixed, (step.place for step in going if _ADDRESS.search(step.text)))


def _noting(note: str, places: Iterable[Place]) -> Iterator[Place]:
    return (place.noting(note) for place in places)


# Each docstring asks the part of its point that code cannot answer.
CHECKLIST = {
    "One business rule in each test": _several_rules,
    "State set up through the API, not the UI": _state_by_ui,
    "Assertions on exact values, not just presence": _inexact,
    "expect.soft() in blocks of UI checks": _hard_blocks,
    "Signed in by storageState or a fixture, not the login form": _sign_ins,
    "Tagged for the right device or browser project": _mistagged,
    "No credentials or environment-specific data": _fixed_data,
}

"""1. Coverage & Journey Fidelity."""

import re
from collections import Counter

from suitewise import wordlists
from suitewise.wordlists import spelled
from suitewise_reports.audit.categories.recurring import PLACEHOLDERS, RESTORE_SKIPPED, placeholders
from suitewise_reports.audit.evidence import Case, Suite
from suitewise_reports.audit.rubric import ANY, Action, Count, Reach, Readings, Share, category

_ADD_FAILURES = Action(
    "Test the failure paths",
    "For each critical journey, add a test in which the input is refused or a service fails, and"
    " assert the message that the user gets.",
)
_ADD_EDGES = Action(
    "Test the business rules at their limits",
    "For each limit or threshold, add a test just inside it and one just outside.",
)
_ADD_VARIANTS = Action(
    "Test more than one path through each feature",
    "Beside each lone test, add one for the next most common route, and one for a failure.",
)
FAILURE_PATHS = Reach(
    "failure-paths",
    "Tests that name a failure path",
    {5: 20, 4: 10, 3: 3, 2: ANY, 1: None},
    _ADD_FAILURES,
)
EDGE_CASES = Reach(
    "edge-cases", "Tests that name a limit or an edge case", {5: 10, 4: 2, 3: None}, _ADD_EDGES
)
CRITICAL_SKIPS = Count(
    "critical-skips",
    "Skipped tests of sign-in, checkout, payment or smoke flows",
    {5: 0, 3: 2, 2: None},
    RESTORE_SKIPPED,
)
LONE_TESTS = Share(
    "lone-tests", "Features or describes with a single test", {5: 25, 4: 50, 3: None}, _ADD_VARIANTS
)


@category(1, "Coverage & Journey Fidelity", weight=2)
def measure(suite: Suite) -> Readings:
    """A journey with no running test for its failures and limits can break unnoticed.

    Which user journeys and business rules have no test at all?
    """
    english = [case for case in suite.running if case.is_english]
    for signal, topic in ((FAILURE_PATHS, wordlists.FAILURES), (EDGE_CASES, wordlists.EDGES)):
        if english:
            named = {c: [c.place] if c.can_fail and _names(c, topic) else [] for c in english}
            yield signal.among(suite, named)
    skipped = (case for case in suite.cases if case.skip and case.is_about(wordlists.CRITICAL))
    yield CRITICAL_SKIPS.of(case.place for case in skipped)
    # An area is a Feature or an outermost describe, which files may share, or else a file.
    areas = {case: case.groups[0] if case.groups else case.path for case in suite.running}
    tests = Counter(area for case, area in areas.items() for _ in range(case.examples))
    yield from LONE_TESTS.of([c.place for c, area in areas.items() if tests[area] == 1], len(tests))
    yield PLACEHOLDERS.of(suite, placeholders(suite))


def _names(case: Case, topic: wordlists.Words) -> bool:
    """A list that "should be empty" is an ordinary outcome, so that word counts in titles only."""
    outcomes = (spelled(step.text) for step in case.steps if case.is_gherkin and step.checks)
    said = (re.sub(r"\bempty\b", "", text) for text in outcomes)
    return case.is_about(topic) or any(map(topic.among, said))

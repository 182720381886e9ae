"""8. Suite Health & Active Maintenance."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise_reports.audit.categories.recurring import (
    COMMENTED_STEPS,
    DELETE_DEAD_CODE,
    PLACEHOLDERS,
    RESTORE_SKIPPED,
    commented_steps,
    placeholders,
)
from suitewise_reports.audit.evidence import Case, Place, Suite
from suitewise_reports.audit.rubric import Action, Count, Fact, Rate, Readings, category

_ITEM_STEP = r'\b(add|remove|delete)s? (?:the )?(?:product |item )?"([^"]+)" \w+ \w+ '
_UNFOCUS = Action("Let all the tests run again", "Delete each `.only` or `@only`.")
_RETITLE = Action("Correct the titles", "Make each title unique, and spell it right.")
_MEND_STEPS = Action(
    "Mend the steps that refer to nothing",
    "Define each step or delete it, and add an item before a step removes it.",
)
_GET_RUNNING = Action(
    "Get a test to run",
    "Restore a skipped test, fill in a placeholder, or let the config collect the specs.",
)
RUNNING = Fact("running", "A test that runs", 1, _GET_RUNNING)
SKIPPED = Rate(
    "skipped", "Tests that are always skipped", {5: 0, 4: 2, 3: 20, 2: 30, 1: None}, RESTORE_SKIPPED
)
UNTRACKED = Rate(
    "untracked-skips",
    "Skipped tests with no ticket",
    {5: 0, 4: 1, 3: 5, 2: 15, 1: None},
    RESTORE_SKIPPED,
)
COMMENTED_TESTS = Rate(
    "commented-tests",
    "Commented-out tests",
    {5: 0, 4: 2, 3: 10, 2: None},
    DELETE_DEAD_CODE,
    rules=("HLT-103",),
)
FOCUSED = Count("focused", "Tests marked `only`", {5: 0, 2: None}, _UNFOCUS, rules=("HLT-101",))
TITLES = Rate(
    "titles",
    "Titles that are repeated or hold a common misspelling",
    {5: 0, 4: 10, 3: None},
    _RETITLE,
    rules=("HLT-105",),
)
BROKEN_STEPS = Rate(
    "broken-steps",
    "Steps with no definition, or that remove an item never added",
    {5: 0, 4: 2, 3: 20, 2: None},
    _MEND_STEPS,
)


@category(8, "Suite Health & Active Maintenance", weight=3)
def measure(suite: Suite) -> Readings:
    """Skipped and dead tests look like coverage in the repository, and give none."""
    if not suite.running:
        yield RUNNING.of(instead=(case.place for case in suite.cases))
    skipped = [(case, case.skip) for case in suite.cases if case.skip]
    yield SKIPPED.of(suite, (case.place for case, _ in skipped))
    yield UNTRACKED.of(suite, (case.place for case, skip in skipped if not skip.ticket))
    yield PLACEHOLDERS.of(suite, placeholders(suite))
    yield COMMENTED_TESTS.of(suite, commented_scenarios(suite))
    yield COMMENTED_STEPS.of(suite, commented_steps(suite))
    only = (case.place for case in suite.cases if case.is_gherkin and "@only" in case.tags)
    yield FOCUSED.of([*suite.findings(*FOCUSED.rules), *only])
    yield TITLES.of(suite, (c.place for c in suite.cases if wordlists.MISSPELLED.among(c.title)))
    if suite.features:
        never_added = (place for case in suite.running for place in _never_added(case))
        yield BROKEN_STEPS.of(suite, (*_undefined(suite), *never_added))


def commented_scenarios(suite: Suite) -> list[Place]:
    found = (
        Place(file.path, line, title)
        for file in suite.features
        for line, title in file.commented_out(scenarios=True)
    )
    return suite.unless_suppressed("HLT-103", found)


def _undefined(suite: Suite) -> list[Place]:
    """When most steps have no definition here, they come from a package."""
    steps = {step.place: step for step in suite.gherkin_steps}
    missing = [
        place.noting("no definition") for place, step in steps.items() if not step.is_defined
    ]
    return missing if suite.definitions.is_complete and 2 * len(missing) < len(steps) else []


def _never_added(case: Case) -> Iterator[Place]:
    earlier, has_added = "", False
    for step in case.all_steps if case.is_gherkin else ():
        if found := re.search(rf"{_ITEM_STEP}{wordlists.BASKETS.regex}\b", step.text):
            if found[1] != "add" and has_added and found[2].lower() not in earlier:
                yield step.place.noting(f"{found[2]} was never added")
            has_added |= found[1] == "add"
        earlier += step.text.lower()

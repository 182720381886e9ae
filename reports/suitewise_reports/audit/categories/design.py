"""4. Test Design & Maintainability."""

from itertools import takewhile

from suitewise import wordlists
from suitewise.resolve.config_files import SPEC_NAME
from suitewise_reports.audit.categories.recurring import COMMENTED_STEPS, commented_steps
from suitewise_reports.audit.evidence import ASSERTIONS, Case, Kind, Line, Place, Suite
from suitewise_reports.audit.rubric import Action, Count, Readings, Share, category

MOST_STEPS = 20
MOST_ROUNDS = 3
MOST_LINES = 1000
_SPLIT_TESTS = Action(
    "Split the long tests",
    "Keep one business rule in each test, and reach its starting state through the API.",
)
_SPLIT_PAGES = Action(
    "Split the largest page objects", "Make one class for each page or component, and compose them."
)
_CLEAN_UP_IN_HOOKS = Action(
    "Move clean-up into hooks or fixtures",
    "Clean-up at the end of a test is skipped when the test fails. Put it in an after hook.",
)
LONG = Share(
    "long-tests",
    f"Tests of over {MOST_STEPS} steps",
    {5: 0, 4: 5, 3: 20, 2: 40, 1: None},
    _SPLIT_TESTS,
)
MIXED = Share(
    "mixed-tests",
    f"Tests that act and then check more than {MOST_ROUNDS} times",
    {5: 5, 4: 15, 3: 50, 2: None},
    _SPLIT_TESTS,
)
HUGE_PAGES = Count(
    "huge-page-objects",
    f"Page objects and UI helpers of over {MOST_LINES:,} lines",
    {5: 0, 2: 1, 1: None},
    _SPLIT_PAGES,
)
INLINE_CLEAN_UP = Share(
    "inline-clean-up",
    "Tests that end in clean-up steps",
    {5: 0, 4: 5, 3: 25, 2: None},
    _CLEAN_UP_IN_HOOKS,
)


@category(4, "Test Design & Maintainability", weight=2)
def measure(suite: Suite) -> Readings:
    """A test that does many things stops at its first failure, hides the rest, and is costly to
    change.

    Does each of the longest tests check one business rule, or several unrelated ones?
    """
    cases = suite.running
    yield from LONG.of(long_tests(suite), len(cases))
    yield from MIXED.of(mixed_tests(suite), len(cases))
    drivers = {each.path for each in suite.page_objects} | {
        p.path for p in suite.places(Kind.ACTION)
    }
    scripts = map(suite.scripts.get, drivers - suite.test_paths - suite.definitions.paths)
    yield HUGE_PAGES.of(
        Place(each.path, 1, f"{each.lines:,} lines")
        for each in scripts
        if each and each.lines > MOST_LINES and not SPEC_NAME.search(each.path)
    )
    cleaning = (_clean_up(case) for case in cases)
    yield from INLINE_CLEAN_UP.of([step.place for step in cleaning if step], len(cases))
    yield COMMENTED_STEPS.of(suite, commented_steps(suite))


def long_tests(suite: Suite) -> list[Place]:
    cases = (case for case in suite.running if case.length > MOST_STEPS)
    return [case.place.noting(f"{case.length} steps") for case in cases]


def mixed_tests(suite: Suite) -> list[Place]:
    cases = (case for case in suite.running if case.rounds > MOST_ROUNDS)
    return [case.place.noting(f"{case.rounds} rounds of checks") for case in cases]


def _clean_up(case: Case) -> Line | None:
    """A step after the last check that removes something, where removal is not the subject."""
    last = list(takewhile(lambda step: not _verifies(step), reversed(case.steps)))
    if len(last) == len(case.steps) or wordlists.CLEAN_UP.among(case.title):
        return None
    # Clearing a filter or a field leaves no data behind, and a step may check what it removed.
    unchecked = (step for step in last if not step.does(*ASSERTIONS) or step.is_by_api)
    return next((step for step in unchecked if _removes_data(case, step)), None)


def _verifies(step: Line) -> bool:
    """`And I delete the order` follows a `Then`, but checks nothing."""
    said = step.text[:120]
    if wordlists.OUTCOMES.among(said):
        return True
    return step.checks and not wordlists.CLEAN_UP.among(said)


def _removes_data(case: Case, step: Line) -> bool:
    """In code the function's name tells; `deleteButton.click()` is an ordinary action."""
    verb = step.text if case.is_gherkin else step.text.partition("(")[0].rpartition(".")[2]
    return bool(wordlists.CLEAN_UP.among(verb)) and not wordlists.VIEW_STATE.among(verb)

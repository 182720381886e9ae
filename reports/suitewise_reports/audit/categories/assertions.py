"""2. Assertion Quality & Depth."""

from collections.abc import Iterator

from suitewise_reports.audit.evidence import ASSERTIONS, Kind, Place, Suite
from suitewise_reports.audit.rubric import Action, NotApplicable, Rate, Readings, Share, category
from suitewise_reports.output.questions import CANNOT_FAIL_RULES

_ASSERT_VALUES = Action(
    "Assert values, not presence",
    "Where an element carries text or a value, use `toHaveText`, `toHaveValue` or `toHaveCount`"
    " in place of a visibility check.",
    webdriverio="Where an element carries text or a value, use `toHaveText` or `toHaveValue`.",
)
_UNFOLD = Action(
    "Replace true-or-false assertions with matchers",
    "Write `await expect(banner).toBeVisible()` for `expect(await banner.isVisible()).toBe(true)`,"
    " and `expect(text).toContain(x)` for `expect(text.includes(x)).toBe(true)`.",
    webdriverio="Write `await expect(banner).toBeDisplayed()`, and `expect(text).toContain(x)`.",
)
_MAKE_FAIL = Action(
    "Mend the checks that cannot fail",
    "Give each test an assertion that is awaited, has a matcher and is not caught."
    " `suitewise explain` shows each rule's fix.",
)
INEXACT = Share(
    "inexact-assertions",
    "Assertions that check only presence or truth",
    {5: 10, 4: 30, 3: 60, 2: 85, 1: None},
    _ASSERT_VALUES,
)
BOOLEAN = Share(
    "boolean-assertions",
    "Assertions that ask only for true, false or truthy",
    {5: 2, 4: 10, 3: 35, 2: 50, 1: None},
    _UNFOLD,
)
CANNOT_FAIL = Rate(
    "cannot-fail",
    "Tests with no assertion, and checks that cannot fail",
    {5: 0, 4: 3, 3: 10, 2: 30, 1: None},
    _MAKE_FAIL,
    rules=CANNOT_FAIL_RULES,
)


@category(2, "Assertion Quality & Depth", weight=3)
def measure(suite: Suite) -> Readings:
    """A wrong value in a visible element stays green, and a failure that says only true or false
    does not show what went wrong.
    """
    require_code(suite)
    # That something is gone has no value to check, so it counts neither way.
    inexact = suite.places(Kind.BOOLEAN, Kind.PRESENCE)
    total = len(inexact) + len(suite.effects(Kind.EXACT))
    yield from INEXACT.of(inexact, total)
    yield from BOOLEAN.of(suite.places(Kind.BOOLEAN), total)
    yield CANNOT_FAIL.of(suite, suite.unless_suppressed("ASR-001", _never_checking(suite)))


def require_code(suite: Suite) -> None:
    """Assertions are in a step's definition, so features alone cannot be judged on them."""
    if suite.features and not suite.definitions.paths:
        raise NotApplicable("No step definitions in JavaScript or TypeScript were found.")


def _never_checking(suite: Suite) -> Iterator[Place]:
    """ASR-001 judges Playwright's specs. Elsewhere calls get lost, so only plain cases count."""
    others = {file.path for file in suite.inventory.others}
    asserts_nowhere = not suite.effects(*ASSERTIONS)
    for case in suite.running:
        if (case.is_gherkin or case.path in others) and not case.assertions:
            is_known = all(step.is_defined for step in case.steps)
            has_no_then = case.is_gherkin and not any(step.checks for step in case.steps)
            if is_known and (asserts_nowhere or has_no_then):
                yield case.place

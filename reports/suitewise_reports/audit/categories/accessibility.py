"""10. Accessibility Coverage."""

from suitewise import wordlists
from suitewise_reports.audit.evidence import Case, Kind, Suite
from suitewise_reports.audit.rubric import ANY, Action, Fact, Reach, Readings, Share, category

MOST_ACTIONS = 4
_SCAN = Action(
    "Scan the key pages for accessibility",
    "In tests of their own, run `new AxeBuilder({ page }).analyze()` from `@axe-core/playwright`"
    " and expect no violations.",
    webdriverio="In separate tests, scan with `@axe-core/webdriverio` and expect no violations.",
)
_SEPARATE = Action(
    "Move accessibility scans into tests of their own",
    "Reach the state through the API, scan it, and leave the journey to another test.",
)
_KEYBOARD = Action(
    "Test keyboard use and focus",
    "Press Tab and Escape through each dialog and menu, and assert `toBeFocused()` after each.",
)
CHECKS = Reach(
    "accessibility-checks",
    "Tests that scan for accessibility, or assert ARIA or focus",
    {5: 5, 4: 2, 3: ANY, 1: None},
    _SCAN,
)
SCANS = Fact("accessibility-scan", "Pages are scanned with axe, Evinced or the like", 2, _SCAN)
FUSED = Share(
    "fused-scans",
    f"Scans in a test of something else, or after more than {MOST_ACTIONS} actions",
    {5: 0, 4: 25, 3: None},
    _SEPARATE,
)
KEYBOARD = Fact("keyboard", "Keyboard navigation is tested", 4, _KEYBOARD)
FOCUS = Fact("focus", "Focus is asserted", 4, _KEYBOARD)


@category(10, "Accessibility Coverage", weight=2)
def measure(suite: Suite) -> Readings:
    """A change that locks out keyboard or screen-reader users is released unseen."""
    scanning = [case for case in suite.running if _scans(case)]
    found = {case: case.where(Kind.ARIA, Kind.FOCUS) for case in suite.running}
    for case in scanning:
        found[case] += case.where(Kind.ACCESSIBILITY_SCAN) or [case.place]
    yield CHECKS.among(suite, found)
    if any(found.values()):
        yield SCANS.of(*(found[case][-1] for case in scanning))
    yield from FUSED.of([case.place for case in scanning if _is_fused(case)], len(scanning))
    yield KEYBOARD.of(*(case.place for case in suite.running if _tests_the_keyboard(case)))
    overlays = (
        case.place for case in suite.running if wordlists.OVERLAYS.among_spelled(case.prose)
    )
    yield FOCUS.of(*suite.places(Kind.FOCUS), instead=overlays)


def _scans(case: Case) -> bool:
    unseen = (step.text for step in case.steps if not step.is_defined)
    in_body = any(effect.kind is Kind.ACCESSIBILITY_SCAN for effect in case.effects)
    return in_body or any(map(wordlists.ACCESSIBILITY.among, unseen))


def _is_fused(case: Case) -> bool:
    actions = sum(step.does(Kind.ACTION) for step in case.steps)
    return actions > MOST_ACTIONS or not case.is_about(wordlists.ACCESSIBILITY)


def _tests_the_keyboard(case: Case) -> bool:
    """Tab is also pressed just to leave a field."""
    subjects = (case.is_about(each) for each in (wordlists.ACCESSIBILITY, wordlists.KEYBOARD))
    return bool(case.where(Kind.KEYBOARD) and (any(subjects) or case.where(Kind.FOCUS)))

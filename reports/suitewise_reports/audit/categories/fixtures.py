"""13. Fixture Architecture."""

from collections.abc import Callable, Iterator
from functools import cache

from suitewise.files.paths import relative
from suitewise.syntax.tokens import normalised
from suitewise_reports.audit.evidence import Case, Kind, Place, Suite
from suitewise_reports.audit.rubric import (
    ANY,
    Action,
    Fact,
    NotApplicable,
    Reach,
    Readings,
    Share,
    category,
)

_Opening = tuple[str, ...]
OPENING_STEPS = 3
_EXTEND = Action(
    "Move repeated set-up into fixtures",
    "In a `fixtures/` folder, give each page object and precondition a `test.extend()` entry,"
    " and import `test` from there.",
)
USED = Reach(
    "fixtures", "Tests that use a fixture of the suite", {5: 50, 4: 20, 3: ANY, 1: None}, _EXTEND
)
FOLDER = Fact("fixtures-folder", "They are in a file or folder named for fixtures", 4, _EXTEND)
HOOKED = Share(
    "hook-setup", "Tests that a before-each hook sets up", {5: 25, 4: 50, 3: None}, _EXTEND
)
REPEATED = Share(
    "repeated-setup",
    f"Tests whose hook, or first {OPENING_STEPS} steps, another file repeats",
    {5: 5, 4: 20, 3: 60, 2: None},
    _EXTEND,
)


@category(13, "Fixture Architecture", weight=1)
def measure(suite: Suite) -> Readings:
    """Set-up that is copied between files drifts apart, and runs for tests that do not need it."""
    if not suite.is_playwright:
        raise NotApplicable("Only Playwright's runner has fixtures.")
    yield USED.of(suite, Kind.FIXTURE)
    if defined := [each.place for each in suite.effects(Kind.FIXTURE) if each.detail]:
        home = suite.inventory.home
        named = (each for each in defined if "fixture" in relative(each.path, home).lower())
        yield FOLDER.of(*named, instead=defined[:1])
    specs = [case for case in suite.running if not case.is_gherkin]
    hooked = [case.setups[0].place for case in specs if case.setups]
    yield from HOOKED.of(hooked, len(specs))
    yield from REPEATED.of(_repeated_openings(specs), len(specs))


def _repeated_openings(specs: list[Case]) -> list[Place]:
    """For each test, its first hook or start that another file has too."""
    tokens = cache(normalised)
    home: dict[_Opening, str] = {}
    copied = {
        key
        for case in specs
        for key, place in _openings(case, tokens)
        if home.setdefault(key, place.path) != place.path
    }
    found = ([at for key, at in _openings(case, tokens) if key in copied] for case in specs)
    return [places[0] for places in found if places]


def _openings(case: Case, tokens: Callable[[str], str]) -> Iterator[tuple[_Opening, Place]]:
    first = case.steps[:OPENING_STEPS] if len(case.steps) > OPENING_STEPS else ()
    for place, steps in (*case.setups, (case.place, first)):
        if steps:
            yield tuple([tokens(step.text) for step in steps]), place

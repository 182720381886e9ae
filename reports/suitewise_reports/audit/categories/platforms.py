"""7. Cross-Platform Coverage."""

from collections.abc import Sequence

from suitewise import wordlists
from suitewise.files.paths import relative
from suitewise_reports.audit.categories.matrix import ADD_MOBILE, phones
from suitewise_reports.audit.evidence import ASSERTIONS, Case, Kind, Suite
from suitewise_reports.audit.evidence.scripts import Script
from suitewise_reports.audit.rubric import Action, Count, Fact, Reach, Reading, Readings, category

_MATCH_DESKTOP = Action(
    "Assert as much on mobile as on desktop",
    "Give mobile tests and page objects the desktop's assertions, and test what differs there:"
    " menus, touch and layout.",
)
SMALL_SCREEN = Fact("small-screen", "Some tests run on a small screen", 1, ADD_MOBILE)
SILENT_PAGES = Count(
    "silent-mobile-pages", "Mobile page objects with no assertion", {5: 0, 1: None}, _MATCH_DESKTOP
)
DIFFERENCES = Fact("mobile-behaviour", "Mobile behaviour has code of its own", 3, _MATCH_DESKTOP)
REACH = Reach(
    "mobile-reach", "Tests that run on a small screen", {5: 20, 4: 10, 3: 5, 2: None}, ADD_MOBILE
)
DEPTH = Reach(
    "mobile-depth",
    "Assertions in a mobile test, against a desktop test",
    {5: 90, 4: 70, 3: 40, 2: 1, 1: None},
    _MATCH_DESKTOP,
)


@category(7, "Cross-Platform Coverage", weight=1)
def measure(suite: Suite) -> Readings:
    """A layout or a flow that breaks only on a phone is first seen by users.

    What share of real users are on a phone, and what works differently for them?
    """
    on_small = {case: case.where(Kind.SMALL_SCREEN) for case in suite.running}
    for setting in phones(suite):
        for case in setting.tests:
            on_small[case].append(setting.place)
    reach = REACH.among(suite, on_small)
    small = next(iter(reach.places), None)
    tagged = [case for case in suite.running if case.is_about(wordlists.MOBILE)]
    untested = (c.place.noting("tagged @mobile") for c in tagged if "@mobile" in c.tags)
    yield SMALL_SCREEN.of(small, instead=untested)._replace(lacking=())
    pages = [file for file in suite.page_objects if _is_mobile(suite, file)]
    mobile = [case for case in tagged if "desktop" not in case.subject]
    # Page objects that never assert are a style, as long as the tests do.
    asserting = {place.path for place in suite.places(*ASSERTIONS)}
    is_style = asserting.isdisjoint(each.path for each in suite.page_objects)
    is_style &= any(case.assertions for case in tagged)
    silent = (each.first_class for each in pages if not is_style and each.path not in asserting)
    yield SILENT_PAGES.of(filter(None, silent))
    if small:
        yield reach
        paths = {each.path for each in pages}
        own = [*(case.place for case in mobile), *suite.places(Kind.SMALL_SCREEN, Kind.TOUCH)]
        own += (place for place in suite.places(Kind.ACTION, *ASSERTIONS) if place.path in paths)
        yield DIFFERENCES.of(*own)
    chosen = set(tagged)
    desktop = _depth([case for case in suite.running if case not in chosen])
    # With no small screen, "mobile" in a title is more likely something that the shop sells.
    if small and mobile and desktop:
        figure = f"{_depth(mobile):.1f} against {desktop:.1f}"
        yield Reading(DEPTH, 100 * _depth(mobile) / desktop, figure, [c.place for c in mobile])


def _is_mobile(suite: Suite, page: Script) -> bool:
    names = page.first_class.note if page.first_class else ""
    return bool(wordlists.MOBILE.among(f"{relative(page.path, suite.inventory.home)} {names}"))


def _depth(cases: Sequence[Case]) -> float:
    return sum(len(case.assertions) for case in cases) / len(cases) if cases else 0

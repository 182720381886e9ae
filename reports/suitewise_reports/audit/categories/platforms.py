"""7. Cross-Platform Coverage."""

from collections.abc import Iterator, Sequence

from suitewise import wordlists
from suitewise.files.paths import relative
from suitewise.model.file import SuiteFile
from suitewise_reports.audit.categories.matrix import ADD_MOBILE, phone
from suitewise_reports.audit.evidence.cases import Case
from suitewise_reports.audit.evidence.effects import ASSERTIONS, Kind
from suitewise_reports.audit.evidence.location import Place, place_of
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.audit.rubric import (
    Action,
    Category,
    Count,
    Fact,
    Reading,
    Share,
    at_least,
    never,
)

_MATCH_DESKTOP = Action(
    "Assert as much on mobile as on desktop",
    "Give mobile tests and page objects the desktop's assertions, and test what differs there:"
    " menus, touch and layout.",
    "M",
)
SMALL_SCREEN = Fact("small-screen", "Some tests run on a small screen", 1, ADD_MOBILE)
SILENT_PAGES = Count(
    "silent-mobile-pages", "Mobile page objects with no assertion", never(1), _MATCH_DESKTOP
)
DIFFERENCES = Fact("mobile-behaviour", "Mobile behaviour has code of its own", 3, _MATCH_DESKTOP)
REACH = Share(
    "mobile-reach",
    "With no mobile project, tests that narrow the screen themselves",
    at_least({5: 20, 4: 5}, 3),
    ADD_MOBILE,
)
DEPTH = Share(
    "mobile-depth",
    "Assertions in a mobile test, against a desktop test",
    at_least({5: 90, 4: 70, 3: 40, 2: 1}, 1),
    _MATCH_DESKTOP,
)


def measure(suite: Suite) -> Iterator[Reading]:
    narrowed = suite.places(Kind.SMALL_SCREEN)
    small = phone(suite) or next(iter(narrowed), None)
    tagged = [case for case in suite.running if wordlists.MOBILE.among(case.subject)]
    untested = (c.place.noting("tagged @mobile") for c in tagged if "@mobile" in c.tags)
    yield SMALL_SCREEN.of(small, instead=untested)
    pages = [file for file in suite.page_objects if _is_mobile(suite, file)]
    mobile = [case for case in tagged if "desktop" not in case.subject]
    # Page objects that never assert are a style, as long as the tests do.
    is_style = not any(_asserts(suite, file) for file in suite.page_objects) and any(
        case.assertions for case in tagged
    )
    yield SILENT_PAGES.of(
        place_of(file, file.module.contents.classes[0])
        for file in pages
        if not is_style and not _asserts(suite, file)
    )
    if narrowed and not phone(suite):
        on_small = [case.place for case in suite.running if Kind.SMALL_SCREEN in case.kinds]
        files = {place.path for place in narrowed}
        on_small = on_small or [case.place for case in suite.running if case.path in files]
        yield from REACH.of(on_small, len(suite.running))
    if small:
        own = [*(case.place for case in mobile), *(Place(f.path, 1) for f in pages), *narrowed]
        yield DIFFERENCES.of(*own, _branch(suite), instead=[small])
    chosen = set(tagged)
    desktop = _depth([case for case in suite.running if case not in chosen])
    # With no small screen, "mobile" in a title is more likely something that the shop sells.
    if small and mobile and desktop:
        figure = f"{_depth(mobile):.1f} against {desktop:.1f}"
        yield Reading(DEPTH, 100 * _depth(mobile) / desktop, figure, [c.place for c in mobile])


def _is_mobile(suite: Suite, file: SuiteFile) -> bool:
    names = (each.name for each in file.module.contents.classes)
    tail = relative(file.path, suite.inventory.home)
    return wordlists.MOBILE.among(" ".join((tail, *names))) is not None


def _asserts(suite: Suite, file: SuiteFile) -> bool:
    by_function = suite.code.effects_in(file).values()
    return any(effect.kind in ASSERTIONS for effects in by_function for effect in effects)


def _branch(suite: Suite) -> Place | None:
    for file in suite.files:
        uses = [each.node for each in file.module.contents.bindings if each.name == "isMobile"]
        if found := (*uses, *file.script.calls_by_name.get("tap", ())):
            return place_of(file, found[0])
    return None


def _depth(cases: Sequence[Case]) -> float:
    return sum(len(case.assertions) for case in cases) / len(cases) if cases else 0


CATEGORY = Category(
    7,
    "Cross-Platform Coverage",
    weight=1,
    impact="A layout or a flow that breaks only on a phone is first seen by users.",
    signals=(SMALL_SCREEN, REACH, SILENT_PAGES, DIFFERENCES, DEPTH),
    measure=measure,
    question="What share of real users are on a phone, and what works differently for them?",
)

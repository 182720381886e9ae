"""12. Storage State & Session Management."""

from collections.abc import Iterator

from suitewise_reports.audit.evidence.effects import Kind
from suitewise_reports.audit.evidence.location import Place
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.audit.rubric import (
    Action,
    Category,
    Fact,
    NotApplicable,
    Reading,
    Share,
    at_most,
)

_REUSE = Action(
    "Sign in once and reuse the session",
    "Sign in in a setup project, save `storageState` and name it under `use`. In WebdriverIO, get"
    " a session from the API and call `browser.setCookies()`.",
    "M",
)
REUSED = Fact("stored-session", "A session is stored or injected", 2, _REUSE)
UI_SIGN_INS = Share(
    "ui-sign-ins",
    "Tests of something else that sign in through the UI",
    at_most({5: 0, 4: 5, 3: 30, 2: 70}, 1),
    _REUSE,
)


def measure(suite: Suite) -> Iterator[Reading]:
    options = suite.runners.option("use", "storageState")
    saved = suite.places(Kind.SESSION)
    stored = [*(each.place for each in options if each.node or saved), *saved]
    places = ui_sign_ins(suite)
    if not stored and not places:
        raise NotApplicable("No test was seen to sign in, other than tests of signing in.")
    yield REUSED.of(*stored)
    yield from UI_SIGN_INS.of(places, sum(not case.is_about_sign_in for case in suite.running))


def ui_sign_ins(suite: Suite) -> list[Place]:
    """One for each test, so a hook's line comes as often as it runs."""
    return [c.sign_in.place for c in suite.running if c.sign_in and not c.is_about_sign_in]


CATEGORY = Category(
    12,
    "Storage State & Session Management",
    weight=2,
    impact="Each test pays for a sign-in, and one fault in the sign-in page fails them all.",
    signals=(REUSED, UI_SIGN_INS),
    measure=measure,
)

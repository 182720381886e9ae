"""12. Storage State & Session Management."""

from suitewise_reports.audit.evidence import Kind, Place, Suite
from suitewise_reports.audit.evidence.calls import keeps_a_session
from suitewise_reports.audit.evidence.runners import UNSEEN
from suitewise_reports.audit.rubric import Action, NotApplicable, Reach, Readings, Share, category

_REUSE = Action(
    "Sign in once and reuse the session",
    "Sign in in a setup project, save `storageState` and name it under `use`.",
    webdriverio="Get a session from the API, and hand it over with `browser.setCookies()`.",
    cucumber="Sign in once in `BeforeAll`, and give `newContext()` the saved `storageState`.",
)
# Of the tests, in percent. Under it, a session is the sample data of a few.
LEAST_SHARE = 5
REUSED = Reach(
    "stored-session",
    "Signed-in tests whose session is stored or injected",
    {5: 50, 4: 25, 3: 5, 2: None},
    _REUSE,
)
UI_SIGN_INS = Share(
    "ui-sign-ins",
    "Tests of something else that sign in through the UI",
    {5: 0, 4: 5, 3: 30, 2: 70, 1: None},
    _REUSE,
)


@category(12, "Storage State & Session Management", weight=2)
def measure(suite: Suite) -> Readings:
    """Each test pays for a sign-in, and one fault in the sign-in page fails them all."""
    stored = {case: case.where(Kind.SESSION) for case in suite.running}
    for setting in suite.runners.option("use", "storageState"):
        if setting.place.note != UNSEEN and keeps_a_session(setting.node):
            for case in setting.tests:
                stored[case].append(setting.place)
    signed_in = {c: at for c, at in stored.items() if at or c.sign_in}
    reused, places = REUSED.among(suite, signed_in), ui_sign_ins(suite)
    if not places and (reused.is_lone or 100 * len(signed_in) < LEAST_SHARE * len(stored)):
        raise NotApplicable(
            f"{len(signed_in):,} of {len(stored):,} tests were seen to be signed in."
        )
    yield reused._replace(lacking=places) if places else reused
    yield from UI_SIGN_INS.of(places, sum(not case.is_about_sign_in for case in suite.running))


def ui_sign_ins(suite: Suite) -> list[Place]:
    """One for each test, so a hook's line comes as often as it runs."""
    return [step.place for case in suite.running if (step := case.sign_in)]

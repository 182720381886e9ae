"""5. Test Data Strategy."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.files.paths import relative
from suitewise_reports.audit.categories.recurring import SHARED_ACCOUNTS, shared_accounts
from suitewise_reports.audit.evidence import Kind, Place, Suite
from suitewise_reports.audit.rubric import Action, Count, Rate, Readings, Share, category

_SKU_IN_A_STEP = re.compile(r"""\bsku(?: id)?[ :|]+["']?(?=[\w-]{0,30}\d)[\w-]{4,}""", re.I)
_FROM_ENVIRONMENT = Action(
    "Take credentials out of the repository",
    "Read them from environment variables, and change any that was real.",
)
_SET_UP_BY_API = Action(
    "Set state up through the API",
    "Create preconditions with `request` in a fixture, and open the page under test directly.",
    webdriverio="Create preconditions by calling the API in a hook, and open the page directly.",
    cucumber="Create preconditions by calling the API in a `Given`, and open the page directly.",
)
_OWN_DATA = Action(
    "Let each test make and remove its own data",
    "Create records with unique values before each test, and delete them after it.",
)
CREDENTIALS = Count(
    "credentials",
    "Passwords and tokens written out",
    {5: 0, 2: 2, 1: None},
    _FROM_ENVIRONMENT,
    rules=("ISO-101",),
)
MADE_UP = Count(
    "mock-credentials",
    "Passwords and tokens that look made up, or belong to a mock",
    {5: 0, 4: None},
    Action("Generate the made-up passwords", "Generate each one, unless it opens a real account."),
)
UI_SETUP = Share(
    "ui-setup",
    "Tests whose set-up clicks or types",
    {5: 0, 4: 10, 3: 40, 2: 75, 1: None},
    _SET_UP_BY_API,
)
NAVIGATING_SETUP = Count(
    "navigating-setup", "Set-up hooks that navigate", {5: 0, 4: None}, _SET_UP_BY_API
)
NO_TEARDOWN = Rate(
    "no-teardown",
    "Set-up hooks that create data and never remove it",
    {5: 0, 4: 5, 3: 20, 2: None},
    _OWN_DATA,
    rules=("ISO-003",),
)
FIXED_DATA = Rate(
    "fixed-data",
    "Hard-coded SKUs, and fixed names for new users",
    {5: 0, 4: 5, 3: None},
    _OWN_DATA,
    rules=("ISO-004",),
)


@category(5, "Test Data Strategy", weight=2)
def measure(suite: Suite) -> Readings:
    """Credentials in a repository leak, and tests that rely on fixed or UI-made data fail for
    reasons that are not their subject.
    """
    written = credentials(suite)
    mocked = {place for place in written if _is_made_up(suite, place)}
    yield CREDENTIALS.of(place for place in written if place not in mocked)
    if mocked:
        yield MADE_UP.of(mocked)
    acting = set(ui_setups(suite))
    by_ui = [case for case in suite.running if any(each.place in acting for each in case.setups)]
    for reading in UI_SETUP.of([case.place for case in by_ui], len(suite.running)):
        yield reading._replace(places=sorted(acting))
    yield NAVIGATING_SETUP.of(ui_setups(suite, Kind.NAVIGATION))
    yield NO_TEARDOWN.of(suite)
    yield FIXED_DATA.of(suite, suite.unless_suppressed("ISO-004", skus(suite)))
    yield SHARED_ACCOUNTS.of(shared_accounts(suite))


def credentials(suite: Suite) -> list[Place]:
    own = suite.unless_suppressed("ISO-101", (each.place for each in suite.credentials))
    return [*suite.findings("ISO-101"), *own]


def _is_made_up(suite: Suite, place: Place) -> bool:
    """Such a password opens no real account, nor does one in a file or folder named for mocks."""
    script = suite.scripts.get(place.path)
    known = script.credentials if script else suite.credentials
    here = [each for each in known if each.place[:2] == place[:2]]
    is_a_mocks = wordlists.MOCKS.among(relative(place.path, suite.inventory.upward[-1]))
    return bool(is_a_mocks or (here and all(each.is_made_up for each in here)))


def ui_setups(suite: Suite, kind: Kind = Kind.ACTION) -> list[Place]:
    setups = {setup.place: setup.steps for case in suite.running for setup in case.setups}
    return [at for at, steps in setups.items() if any(s.does_in_browser(kind) for s in steps)]


def skus(suite: Suite) -> Iterator[Place]:
    yield from (step.place for step in suite.gherkin_steps if _SKU_IN_A_STEP.search(step.text))
    yield from (place for path in suite.own for place in suite.scripts[path].skus)

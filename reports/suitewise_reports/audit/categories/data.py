"""5. Test Data Strategy."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise.files.paths import relative
from suitewise.syntax.nodes import Assign, Name, Number, Property, Text
from suitewise_reports.audit.categories.recurring import SHARED_ACCOUNTS, shared_accounts
from suitewise_reports.audit.evidence.effects import Kind
from suitewise_reports.audit.evidence.location import Place, place_of
from suitewise_reports.audit.evidence.suite import Suite
from suitewise_reports.audit.rubric import (
    Action,
    Category,
    Count,
    Rate,
    Reading,
    Share,
    at_most,
    never,
)

_SKU_NAME = re.compile(r"(?:\w*_)?(?:sku|SKU)(?:_?(?:id|Id|ID))?|\w*Sku(?:Id)?")
_SKU_IN_A_STEP = re.compile(r"""\bsku(?: id)?[ :|]+["']?(?=[\w-]{0,30}\d)[\w-]{4,}""", re.I)
_FROM_ENVIRONMENT = Action(
    "Take credentials out of the repository",
    "Read them from environment variables, name a role in feature files, and change any password"
    " that was real.",
    "S",
)
_SET_UP_BY_API = Action(
    "Set state up through the API",
    "Create preconditions with `request` in a fixture, and open the page under test directly.",
    "L",
)
_OWN_DATA = Action(
    "Let each test make and remove its own data",
    "Create records with unique values in a fixture, and delete them after `use()`.",
    "M",
)
CREDENTIALS = Count(
    "credentials",
    "Passwords and tokens written out",
    at_most({5: 0, 2: 2}, 1),
    _FROM_ENVIRONMENT,
    rules=("ISO-101",),
)
MOCK_CREDENTIALS = Count(
    "mock-credentials", "Passwords and tokens that belong to a mock", never(4), _FROM_ENVIRONMENT
)
UI_SETUP = Share(
    "ui-setup",
    "Tests whose set-up clicks or types",
    at_most({5: 0, 4: 10, 3: 40, 2: 75}, 1),
    _SET_UP_BY_API,
)
NAVIGATING_SETUP = Count("navigating-setup", "Set-up hooks that navigate", never(4), _SET_UP_BY_API)
NO_TEARDOWN = Rate(
    "no-teardown",
    "Set-up hooks that create data and never remove it",
    at_most({5: 0, 4: 5, 3: 20}, 2),
    _OWN_DATA,
    rules=("ISO-003",),
)
FIXED_DATA = Rate(
    "fixed-data",
    "Hard-coded SKUs, and fixed names for new users",
    at_most({5: 0, 4: 5}, 3),
    _OWN_DATA,
    rules=("ISO-004",),
)


def measure(suite: Suite) -> Iterator[Reading]:
    written = credentials(suite)
    mocked = {place for place in written if _is_a_mocks(suite, place)}
    yield CREDENTIALS.of(place for place in written if place not in mocked)
    if mocked:
        yield MOCK_CREDENTIALS.of(mocked)
    by_ui = [
        case for case in suite.running if any(s.does_in_browser(Kind.ACTION) for s in case.setups)
    ]
    for reading in UI_SETUP.of([case.place for case in by_ui], len(suite.running)):
        yield reading._replace(places=ui_setups(suite))
    yield NAVIGATING_SETUP.of(
        each.place for each in suite.setups if each.does_in_browser(Kind.NAVIGATION)
    )
    yield NO_TEARDOWN.of(suite)
    yield FIXED_DATA.of(suite, suite.unless_suppressed("ISO-004", skus(suite)))
    yield shared_accounts(suite)


def credentials(suite: Suite) -> list[Place]:
    own = suite.unless_suppressed("ISO-101", (each.place for each in suite.credentials))
    return [*suite.findings("ISO-101"), *own]


def _is_a_mocks(suite: Suite, place: Place) -> bool:
    """A password in a file or folder that is named for mocks opens no real account."""
    return bool(wordlists.MOCKS.among(relative(place.path, suite.inventory.upward[-1])))


def ui_setups(suite: Suite) -> list[Place]:
    return [setup.place for setup in suite.setups if setup.does_in_browser(Kind.ACTION)]


def skus(suite: Suite) -> Iterator[Place]:
    """A value with a fallback, such as `process.env.SKU ?? '123'`, is no literal."""
    yield from (step.place for step in suite.gherkin_steps if _SKU_IN_A_STEP.search(step.text))
    for file in suite.own:
        if b"sku" not in file.source.data.lower():
            continue
        for node in file.script.root.walk():
            if isinstance(node, Property | Assign) and isinstance(node.value, Text | Number):
                named = node if isinstance(node, Property) else node.target
                name = named.name if isinstance(named, Property | Name) else ""
                if _SKU_NAME.fullmatch(name) and re.fullmatch(
                    r"[\w.-]*\d[\w-]*", str(node.value.value)[:60]
                ):
                    yield place_of(file, node)


CATEGORY = Category(
    5,
    "Test Data Strategy",
    weight=2,
    impact="Credentials in a repository leak, and tests that rely on fixed or UI-made data fail"
    " for reasons that are not their subject.",
    signals=(
        CREDENTIALS,
        MOCK_CREDENTIALS,
        UI_SETUP,
        NAVIGATING_SETUP,
        NO_TEARDOWN,
        FIXED_DATA,
        SHARED_ACCOUNTS,
    ),
    measure=measure,
)

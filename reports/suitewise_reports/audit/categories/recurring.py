"""The signals that count in more than one category."""

import re
from collections.abc import Iterator

from suitewise import wordlists
from suitewise_reports.audit.evidence import Kind, Place, Suite
from suitewise_reports.audit.rubric import Action, Count, Rate

MOCK_SERVICES = Action(
    "Mock the outside services",
    "Answer payment, shipping and other third-party calls with `page.route()`, and keep live calls"
    " to a few contract tests that do not gate a release.",
    webdriverio="Answer third-party calls with `browser.mock()` and `respond()`.",
)
FINISH_PLACEHOLDERS = Action(
    "Write or delete the placeholder tests",
    "Give each one real steps and an assertion, or delete it and track the gap in a ticket.",
)
RESTORE_SKIPPED = Action(
    "Mend or delete the skipped tests",
    "Switch each one back on or delete it. Beside any that must wait, name its ticket.",
)
DELETE_DEAD_CODE = Action(
    "Delete the commented-out tests and steps",
    "Restore those that still matter and delete the rest: git remembers them.",
)
_OWN_ACCOUNTS = Action(
    "Give each worker its own account",
    "Create the user through the API once for each worker, and name it after the worker.",
)
_OWN_STATE = Action(
    "Stop tests from sharing variables",
    "Move each shared variable into a fixture, or into the one test that needs it.",
)

PLACEHOLDERS = Rate(
    "placeholders", "Placeholder tests", {5: 0, 4: 1, 3: 10, 2: None}, FINISH_PLACEHOLDERS
)
COMMENTED_STEPS = Rate(
    "commented-steps", "Commented-out steps", {5: 0, 4: 5, 3: 20, 2: None}, DELETE_DEAD_CODE
)
SHARED_ACCOUNTS = Count(
    "shared-accounts",
    "Literal accounts that several tests sign in to",
    {5: 0, 3: None},
    _OWN_ACCOUNTS,
)
SHARED_STATE = Rate(
    "shared-state",
    "Variables that one test writes and another uses",
    {5: 0, 4: 1, 3: 10, 2: 20, 1: None},
    _OWN_STATE,
    rules=("ISO-001",),
)
LIVE_SERVICES = Rate(
    "live-services",
    "Tests tied to a live outside service",
    {5: 0, 3: 5, 2: 10, 1: None},
    MOCK_SERVICES,
)


def placeholders(suite: Suite) -> list[Place]:
    """A skipped one counts as skipped."""
    empty = [Place(file.path, 1, "no scenario") for file in suite.features if not file.scenarios]
    unskipped = (case for case in suite.cases if case.is_collected and not case.skip)
    return [*empty, *(case.place for case in unskipped if case.is_placeholder)]


def commented_steps(suite: Suite) -> list[Place]:
    found = [
        Place(file.path, line)
        for file in suite.features
        for line, _ in file.commented_out(scenarios=False)
    ]
    dead_tests = {place[:2] for place in suite.findings("HLT-103")}
    for path in suite.test_paths & suite.scripts.keys():
        for lines in suite.scripts[path].commented_steps:
            if dead_tests.isdisjoint((path, line) for line in lines):
                found.append(Place(path, lines[-1]))
    return suite.unless_suppressed("HLT-103", found)


def shared_accounts(suite: Suite) -> list[Place]:
    named = rf"""(?i)\b{wordlists.BEFORE_AN_ACCOUNT.regex} ["']([^"'<>]+)["']"""
    users: dict[str, list[Place]] = {}
    for case in suite.running:
        # A test of signing in needs a known account, and one that calls the API may make its own.
        if not case.sign_in or case.where(Kind.API_WRITE):
            continue
        accounts: dict[str, Place] = {}
        for step in case.all_steps:
            accounts.update((d.detail, d.place) for d in step.effects if d.kind is Kind.ACCOUNT)
            signs_in = step.does(Kind.PASSWORD) or wordlists.SIGN_IN.among(step.text)
            if case.is_gherkin and (signs_in or "username" in step.text):
                accounts.update((name, step.place) for name in re.findall(named, step.text)[:1])
        for name, place in accounts.items():
            users.setdefault(name, []).append(place)
    return [at[0].noting(f"used by {len(at):,} tests") for at in users.values() if at[1:]]


def live_services(suite: Suite) -> Iterator[Place]:
    for case in suite.running:
        causes = [tag for tag in case.tags if tag.lower() in wordlists.LIVE_SERVICE_TAGS]
        causes += (effect.detail for effect in case.effects if effect.kind is Kind.PROVIDER)
        if causes and not case.where(Kind.MOCK):
            yield case.place.noting(", ".join(dict.fromkeys(causes)))

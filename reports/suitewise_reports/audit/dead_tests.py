"""The tests that never run, and for how long."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from suitewise.errors import SuitewiseError
from suitewise.git.blame import line_dates
from suitewise.git.repository import Repository
from suitewise.syntax.tokens import first_string
from suitewise_reports.audit.categories.health import commented_scenarios
from suitewise_reports.audit.evidence import Place, Suite


class DeadTest(NamedTuple):
    """`state` is skipped, placeholder, uncollected or commented-out, by the line `cause`."""

    place: Place
    cause: Place
    state: str
    reason: str = ""
    ticket: str = ""


def dead_tests(suite: Suite) -> list[DeadTest]:
    found = []
    for case in suite.cases:
        if skip := case.skip:
            found.append(DeadTest(case.place, skip.place, "skipped", skip.reason, skip.ticket))
        elif case.is_placeholder or not case.runs:
            state = "placeholder" if case.is_collected else "uncollected"
            found.append(DeadTest(case.place, case.place, state))
    for place in suite.findings("HLT-103"):
        title = first_string(suite.shown_line(place)[:500].partition("(")[2])
        found.append(DeadTest(place.noting(title), place, "commented-out"))
    found += (DeadTest(place, place, "commented-out") for place in commented_scenarios(suite))
    return sorted(found)


def ages(folder: str, places: Sequence[Place], now: datetime) -> tuple[str, dict[Place, int]]:
    """Whether the history is full, shallow or none, and the days since each committed line."""
    try:
        repository = Repository.find(folder)
        if repository is None or not repository.has_commits:
            return "none", {}
        by_path: dict[str, list[Place]] = {}
        for place in places:
            by_path.setdefault(place.path, []).append(place)
        days: dict[Place, int] = {}
        for path, here in by_path.items():
            dates = line_dates(repository, path, {place.line for place in here})
            days |= {p: max(0, (now - dates[p.line]).days) for p in here if p.line in dates}
        return "shallow" if repository.is_shallow else "full", days
    except SuitewiseError:
        return "none", {}

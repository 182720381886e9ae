"""Says how many of the tests' awaited calls were understood, and what hides the rest."""

from collections.abc import Iterator, Mapping
from typing import Any

from suitewise.findings import Report
from suitewise_reports.output.plain import counted, relative_path, well_formed

_MOST_IN_JSON = 10
_MOST_IN_TEXT = 3


def understood_entries(report: Report, base_folder: str) -> dict[str, Any]:
    """The keys `understood` and `unresolved` of a JSON document."""
    calls, resolved, unresolved = report.understood
    return {
        "understood": {"calls": calls, "resolved": resolved},
        "unresolved": [
            each._replace(path=well_formed(relative_path(each.path, base_folder)))._asdict()
            for each in unresolved[:_MOST_IN_JSON]
        ],
    }


def understood_lines(document: Mapping[str, Any]) -> Iterator[str]:
    """Those keys in a sentence or two; in none if no test awaits a call."""
    calls, resolved = document["understood"]["calls"], document["understood"]["resolved"]
    if calls:
        # Rounded down, so that 100% means all.
        share = f"{resolved:,} of {counted(calls, 'awaited call')} ({100 * resolved // calls}%)"
        yield f"Understood {share} in Playwright tests."
    if causes := [
        f"{each['kind']} `{each['name']}` ({counted(each['calls'], 'call')},"
        f" `{each['path']}:{each['line']}`)"
        for each in document["unresolved"][:_MOST_IN_TEXT]
    ]:
        more = ", and more" if len(document["unresolved"]) > len(causes) else ""
        yield f"Not followed: {', '.join(causes)}{more}."

"""Filters the document of a scan and cuts it into pages that fit an agent's context."""

import re
from collections import Counter
from collections.abc import Collection
from hashlib import sha256
from typing import Any

from suitewise.errors import SuitewiseError
from suitewise.findings import Finding, Report, Severity
from suitewise_server.mcp.results import BriefFinding, as_text

USUAL_LIMIT = 50
_CHARACTERS_AN_ENTRY = 498
_LONGEST_MATCH = 60
_LISTS = ("findings", "skipped", "suppressed")
_CURSOR = re.compile(r"(\d{1,9})-(\d{1,9})-(\d{1,9})-([0-9a-f]{12})")

Json = dict[str, Any]


def filtered(document: Json, report: Report, lowest: Severity, rules: Collection[str]) -> Json:
    """With brief findings and their totals. No `rules` means all. The scores stay as they are."""

    def is_wanted(finding: Finding) -> bool:
        return (not rules or finding.rule_id in rules) and finding.severity.reaches(lowest)

    found = zip(report.findings, document["findings"], strict=True)
    findings = [_brief(entry) for finding, entry in found if is_wanted(finding)]
    hidden = zip(report.suppressed, document["suppressed"], strict=True)
    suppressed = [entry for each, entry in hidden if is_wanted(each.finding)]
    severities = Counter(entry["severity"] for entry in findings)
    totals = {
        "findings": len(findings),
        "unfiltered": len(document["findings"]),
        "bySeverity": {level.value: severities[level.value] for level in reversed(Severity)},
        "byRule": dict(Counter(entry["ruleId"] for entry in findings).most_common()),
        "suppressed": len(suppressed),
        "skipped": len(document["skipped"]),
    }
    return document | {"findings": findings, "suppressed": suppressed, "totals": totals}


def page_of(document: Json, limit: int, cursor: str | None) -> Json:
    """Up to `limit` entries of each list, and fewer where they would make the page too long."""
    digest = sha256(as_text([document[key] for key in _LISTS]).encode()).hexdigest()[:12]
    places = _places(cursor, digest)
    page: Json = document | {key: [] for key in _LISTS}
    room = max(limit, USUAL_LIMIT) * _CHARACTERS_AN_ENTRY - len(as_text(page))
    for key in _LISTS:
        for entry in document[key][places[key] : places[key] + limit]:
            size = len(as_text(entry)) + 1
            if size > room and any(page[name] for name in _LISTS):
                break
            room -= size
            page[key].append(entry)
        places[key] += len(page[key])
    if any(places[key] < len(document[key]) for key in _LISTS):
        page["nextCursor"] = "-".join([*map(str, places.values()), digest])
    return page


def _places(cursor: str | None, digest: str) -> dict[str, int]:
    if not cursor:
        return dict.fromkeys(_LISTS, 0)
    found = _CURSOR.fullmatch(cursor)
    if not found:
        raise SuitewiseError("the cursor is not the nextCursor of a page")
    # Going on from the same place would skip or repeat findings.
    if found[4] != digest:
        raise SuitewiseError(
            "the findings or the filters have changed since this cursor: start again without it"
        )
    return dict(zip(_LISTS, map(int, found.groups()[:3]), strict=True))


def _brief(entry: Json) -> Json:
    start = entry["match"].partition("\n")[0][:_LONGEST_MATCH]
    match = start if start == entry["match"] else f"{start}…"
    return BriefFinding.model_validate(entry | {"match": match}).model_dump()

"""Findings as a SARIF 2.1.0 log, for code-scanning services."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from urllib.parse import quote

from suitewise import __version__
from suitewise.findings import FileReport, Finding, Range, Report, Severity
from suitewise.rule import Rule
from suitewise_reports.output.blocks import Json
from suitewise_reports.output.catalogue import rule_body
from suitewise_reports.output.json_report import caveat_entries
from suitewise_reports.output.plain import printable, relative_path

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
_BASE = "SRCROOT"
# GitHub reads only the second.
_FINGERPRINTS = ("suitewise/v1", "primaryLocationLineHash")


def sarif_log(report: Report, base_folder: str, rules: Sequence[Rule]) -> Json:
    indexes = {rule.id: index for index, rule in enumerate(rules)}
    notifications = [
        {
            "level": "warning",
            "message": _message(f"Skipped: {entry.reason}"),
            "locations": [_location(entry.path, None, base_folder)],
        }
        for entry in report.skipped
    ]
    run = {
        "tool": {
            "driver": {
                "name": "suitewise",
                "version": __version__,
                "rules": [_descriptor(rule) for rule in rules],
            }
        },
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "originalUriBaseIds": {_BASE: {"uri": Path(base_folder).as_uri().removesuffix("/") + "/"}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [
            result for file in report.files for result in _results(file, base_folder, indexes)
        ],
        "properties": caveat_entries(report, base_folder),
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _descriptor(rule: Rule) -> Json:
    return {
        "id": rule.id,
        "shortDescription": {"text": _literal_braces(rule.title)},
        "fullDescription": {"text": _literal_braces(rule.rationale)},
        "help": {
            "text": _literal_braces(rule.explanation),
            "markdown": _literal_braces(rule_body(rule)),
        },
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": {
            "tags": [rule.dimension],
            "precision": "medium" if rule.heuristic else "high",
        },
    }


def _results(file: FileReport, base_folder: str, indexes: dict[str, int]) -> Iterator[Json]:
    entries: list[tuple[Finding, list[Json]]] = [(finding, []) for finding in file.findings]
    for finding, reason, line in file.suppressed:
        directive = _location(file.path, None, base_folder)
        directive["physicalLocation"]["region"] = {"startLine": line}
        why = {"kind": "inSource", "justification": printable(reason), "location": directive}
        entries.append((finding, [why]))
    # Equal findings are numbered down the file, suppressed ones too, so that suppressing one does
    # not renumber the rest.
    seen: Counter[str] = Counter()
    for finding, suppressions in sorted(entries, key=lambda entry: entry[0].range):
        digest = _digest(finding, base_folder)
        seen[digest] += 1
        result = {
            "ruleId": finding.rule_id,
            "ruleIndex": indexes[finding.rule_id],
            "level": _LEVELS[finding.severity],
            "message": _message(finding.message),
            "locations": [_location(finding.path, finding.range, base_folder)],
            "partialFingerprints": dict.fromkeys(_FINGERPRINTS, f"{digest}:{seen[digest]}"),
            "suppressions": suppressions,
        }
        if finding.related:
            result["relatedLocations"] = [
                {"id": number, "message": _message(message), **_location(path, where, base_folder)}
                for number, (path, where, message) in enumerate(finding.related, 1)
            ]
        yield result


def _digest(finding: Finding, base_folder: str) -> str:
    """Free of lines and layout. A finding about a whole test outlives edits to its body."""
    scope, code, whole_scope = finding.identity[:3]
    path = relative_path(finding.path, base_folder)
    parts = (finding.rule_id, path, scope, "" if whole_scope and scope else code)
    return sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]


def _location(path: str, where: Range | None, base_folder: str) -> Json:
    name = relative_path(path, base_folder)
    artifact = {"uri": quote(os.fsencode(name)), "uriBaseId": _BASE}
    if os.path.isabs(name):
        # On another drive, which no relative address leads to.
        artifact = {"uri": PureWindowsPath(name).as_uri()}
    physical: Json = {"artifactLocation": artifact}
    if where:
        names = ("startLine", "startColumn", "endLine", "endColumn")
        physical["region"] = dict(zip(names, where, strict=True))
    return {"physicalLocation": physical}


def _message(text: str) -> Json:
    """Even in a plain message, SARIF reads `{0}` as a placeholder and `[a](b)` as a link."""
    text = printable(text)
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", r"\[").replace("]", r"\]")
    return {"text": _literal_braces(text)}


def _literal_braces(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")

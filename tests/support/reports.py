"""Builds findings and reports by hand, for the renderers' tests."""

import os

from suitewise.findings import Excerpt, FileReport, Finding, Identity, Range, Report, Severity
from suitewise_rules import RULES

DIMENSIONS = {rule.id.partition("-")[0]: rule.dimension for rule in RULES}

BASE = os.path.abspath("/suite")
FORBIDDEN_KEYS = {"ok", "approved", "ready", "safe", "passed"}
HOSTILE = "\x1b[2J\x9b1m\u202e\n::error::forged ##[error]forged [red]x[/red]"


def finding(rule_id="WAIT-001", path="a.spec.ts", where=(1, 1, 1, 2), lines=("x",), **fields):
    """`lines` start at the file's first line."""
    defaults = {
        "rule_id": rule_id,
        "dimension": DIMENSIONS[rule_id.partition("-")[0]],
        "severity": Severity.ERROR,
        "heuristic": False,
        "title": "A title",
        "message": "A message.",
        "rationale": "A rationale.",
        "path": os.path.join(BASE, path),
        "range": Range(*where),
        "match": "x",
        "excerpt": Excerpt(1, tuple(lines)),
        "identity": Identity("a test", "x"),
    }
    return Finding(**(defaults | fields))


def report(*findings, opportunities=None, suppressed=(), skipped=()):
    """One file for each path that is mentioned. The opportunities go to the first."""
    paths = {os.path.join(BASE, "a.spec.ts"), *(found.path for found in findings)}
    paths |= {entry.finding.path for entry in suppressed}
    unread = {entry.path for entry in skipped if not entry.partly}
    files = [
        FileReport(
            path,
            checked=path not in unread,
            findings=tuple(found for found in findings if found.path == path),
            suppressed=tuple(entry for entry in suppressed if entry.finding.path == path),
            skipped=tuple(entry for entry in skipped if entry.path == path),
        )
        for path in sorted(paths | {entry.path for entry in skipped})
    ]
    files[0] = files[0]._replace(opportunities=opportunities or {})
    return Report(tuple(files))


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def assert_inert(output):
    """Nothing in it acts on a terminal or on a CI runner."""
    assert not set(output) & set("\x1b\x9b\x07\r\u202e")
    assert "##[" not in output
    assert not [line for line in output.splitlines() if line.lstrip().startswith("::")]

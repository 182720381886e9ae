"""Finds and opens run reports, as CI and people really save them."""

import json
import os
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import ParseError

from suitewise.errors import Unreadable
from suitewise.files.disk import cause_of
from suitewise.patterns import pattern
from suitewise.runs.json_reports import read_json
from suitewise.runs.junit_reports import read_junit
from suitewise.runs.reported import RunReport

# A report that was redirected to a file follows whatever npm and the config printed.
_JSON_START = pattern(r'(?m)^[ \t]*\{\s*"(?:config|suites|errors|stats)"\s*:')
_JUNIT_START = pattern(r"<testsuites[\s>]")
_DAMAGE = (ParseError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)
_BLOB = "a blob report; `npx playwright merge-reports --reporter json FOLDER` makes JSON of it"


class NoReport(Unreadable):
    """A file that is something else, which is no fault in a folder of artifacts."""


def report_paths(given: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each file, and whether it was named itself. A folder stands for its JSON and XML files."""
    for path in given:
        if not os.path.isdir(path):
            yield path, True
            continue
        found: list[str] = []
        for folder, inner, names in os.walk(path):
            inner[:] = sorted(name for name in inner if name not in ("node_modules", ".git"))
            wanted = (name for name in sorted(names) if name.lower().endswith((".json", ".xml")))
            found += filter(os.path.isfile, (os.path.join(folder, name) for name in wanted))
        yield from ((each, False) for each in found) if found else [(path, True)]


def read_report(path: str) -> RunReport:
    """Raises `Unreadable`."""
    text = _text_of(path)
    as_json = _JSON_START.search(text)
    as_junit = _JUNIT_START.search(text, 0, as_json.start() if as_json else len(text))
    try:
        if as_junit:
            return read_junit(text, as_junit.start())
        if as_json and (report := read_json(text, as_json.start())):
            return report
    except (*_DAMAGE, RecursionError):
        raise Unreadable("this report is cut off or damaged") from None
    if not text.strip():
        raise Unreadable("this report is empty")
    raise NoReport("not a report of Playwright's json or junit reporter")


def _text_of(path: str) -> str:
    if os.path.isdir(path):
        has_blobs = any(name.endswith(".zip") for name in os.listdir(path))
        raise NoReport(f"holds {_BLOB}" if has_blobs else "holds no JSON or XML file")
    try:
        with open(path, "rb") as file:
            raw = file.read()
    except OSError as error:
        raise Unreadable(cause_of(error)) from None
    if raw.startswith(b"PK\3\4"):
        raise NoReport(f"a zip file. Unpack it, unless it is {_BLOB}")
    return raw.decode(json.detect_encoding(raw), "replace")

"""Reads the report of Playwright's `json` reporter."""

import json
from collections.abc import Iterator
from typing import Any

from suitewise.files.json_files import table
from suitewise.runs.reported import Result, RunReport, Trace, run_digest, trace_in
from suitewise.runs.stacks import Frame

JSON = "json"
_FAILED = ("failed", "timedOut")

_Table = dict[str, Any]


def read_json(text: str, start: int) -> RunReport | None:
    """None for JSON that is something else. A damaged report raises whatever it runs into."""
    document, _ = json.JSONDecoder().raw_decode(text, start)
    if "suites" not in document or "config" not in document:
        return None
    config, stats = table(document, "config"), table(document, "stats")
    found = [each for file in document["suites"] for each in _tests(file, file.get("file"), ())]
    summed = sum(attempt.get("duration", 0) for *_, test in found for attempt in test["results"])
    return RunReport(
        JSON,
        str(stats.get("startTime", "")),
        run_digest(stats.get("duration", 0), summed, len(found)),
        [_result(*each) for each in found],
        str(config.get("rootDir", "")),
        str(table(config, "metadata", "ci").get("commitHash") or ""),
        bool(config.get("shard")),
    )


def _tests(
    suite: _Table, file: str | None, titles: tuple[str, ...]
) -> Iterator[tuple[str | None, tuple[str, ...], _Table, _Table]]:
    for spec in suite.get("specs", ()):
        yield from ((file, titles, spec, test) for test in spec["tests"])
    for inner in suite.get("suites", ()):
        yield from _tests(inner, file, (*titles, str(inner["title"])))


def _result(file: str | None, describes: tuple[str, ...], spec: _Table, test: _Table) -> Result:
    # A test that is meant to fail passes by failing, and a retry that is skipped says nothing.
    attempts = [] if test.get("expectedStatus") == "failed" else test["results"]
    return Result(
        tuple(map(str, dict.fromkeys(filter(None, (spec.get("file"), file))))),
        (*describes, str(spec["title"])),
        int(spec.get("line", 0)),
        str(test.get("projectName", "")),
        str(attempts[0].get("startTime", "")) if attempts else "",
        # A serial group runs again as a whole. JUnit shows one pass of that, so one counts.
        int(any(each.get("status") == "passed" for each in attempts)),
        tuple(_trace(each) for each in attempts if each.get("status") in _FAILED),
    )


def _trace(attempt: _Table) -> Trace:
    errors = [*attempt.get("errors", ()), table(attempt, "error")]
    for error in errors:
        text = "\n".join(error.get(key) or "" for key in ("message", "snippet", "stack"))
        trace, place = trace_in(text), table(error, "location")
        if place and not trace.frames:
            frame = Frame(str(place["file"]), int(place["line"]), int(place.get("column", 0)))
            trace = trace._replace(frames=(frame,))
        if trace.frames:
            return trace
    return Trace()

"""Reads the report of Playwright's `junit` reporter."""

from xml.etree.ElementTree import Element, fromstring

from suitewise.patterns import pattern
from suitewise.runs.reported import Result, RunReport, run_digest, trace_in

# Without `includeRetries`, a test that passed on a retry is reported as if it had never failed.
JUNIT, JUNIT_WITH_RETRIES = "junit", "junit-retries"
END = "</testsuites>"

_RETRY = pattern(r"\n\s*Retry #\d+ \S*\n")
_FAILED = ("failure", "error")
_RETRIED = ("flakyFailure", "flakyError", "rerunFailure", "rerunError")


def read_junit(text: str, start: int) -> RunReport:
    """A damaged report raises whatever it runs into."""
    # From the root element on, so no entity can be declared.
    root = fromstring(text[start : text.rindex(END) + len(END)])
    suites = list(root.iter("testsuite"))
    results = [
        _result(case, suite.get("hostname", ""))
        for suite in suites
        for case in suite.iterfind("testcase")
    ]
    has_retries = any(each.passed and each.failures for each in results)
    return RunReport(
        JUNIT_WITH_RETRIES if has_retries else JUNIT,
        suites[0].get("timestamp", "") if suites else "",
        run_digest(_ms(root), sum(map(_ms, suites)), len(results)),
        results,
    )


def _result(case: Element, project: str) -> Result:
    final = [each for each in case if each.tag in _FAILED]
    texts = [each.findtext("stackTrace", "") for each in case if each.tag in _RETRIED]
    # A failure's text has every attempt, even where each also has an element of its own.
    if final:
        attempts = _RETRY.split(final[0].text or "")
        texts = attempts + texts[len(attempts) - 1 :]
    is_meant_to_fail = case.find("properties/property[@name='fail']") is not None
    counts = case.find("skipped") is None and not is_meant_to_fail
    name = case.get("name", "").removeprefix(f"[{project}] ")
    return Result(
        (case.get("classname", ""),),
        tuple(name.split(" \u203a ")),
        0,
        project,
        "",
        int(counts and not final),
        tuple(map(trace_in, texts)) if counts else (),
    )


def _ms(element: Element) -> float:
    return float(element.get("time") or 0) * 1000

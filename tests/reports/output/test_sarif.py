import json
import os
from urllib.parse import unquote_to_bytes

import pytest
from jsonschema import ValidationError

from suitewise.findings import Identity, Range, Related, Severity, Skipped, Suppressed
from suitewise_reports.output.sarif import sarif_log
from suitewise_rules import RULES
from tests.support.reports import (
    BASE,
    FORBIDDEN_KEYS,
    HOSTILE,
    assert_inert,
    finding,
    keys_in,
    report,
)
from tests.support.sarif import only_run


def run_of(*findings, **parts):
    log = json.loads(json.dumps(sarif_log(report(*findings, **parts), BASE, RULES)))
    assert not keys_in(log) & FORBIDDEN_KEYS
    return only_run(log)


def fingerprints(*findings, **parts):
    results = run_of(*findings, **parts)["results"]
    return [result["partialFingerprints"]["suitewise/v1"] for result in results]


def test_the_schema_refuses_a_wrong_log():
    log = sarif_log(report(finding()), BASE, RULES)
    log["runs"][0]["results"][0]["level"] = "info"
    with pytest.raises(ValidationError):
        only_run(log)


def test_a_result_points_at_its_rule_its_code_and_its_cause():
    cause = Related(os.path.join(BASE, "lib", "time.ts"), Range(3, 5, 3, 9), "It sleeps.")
    run = run_of(finding(where=(2, 3, 4, 5), severity=Severity.INFO, related=(cause,)))
    (result,) = run["results"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] == "WAIT-001"
    assert "Good:" in rule["help"]["markdown"]
    assert result["level"] == "note"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a.spec.ts", "uriBaseId": "SRCROOT"},
        "region": {"startLine": 2, "startColumn": 3, "endLine": 4, "endColumn": 5},
    }
    (related,) = result["relatedLocations"]
    assert related["physicalLocation"]["artifactLocation"]["uri"] == "lib/time.ts"
    assert run["columnKind"] == "unicodeCodePoints"
    assert run["properties"]["openQuestions"]


def test_suppressions_keep_their_reasons_and_skipped_files_are_listed():
    suppressed = [Suppressed(finding(where=(7, 1, 7, 2)), "the widget gives no signal", 6)]
    skipped = [Skipped(os.path.join(BASE, "big.ts"), "larger than 2 MB")]
    run = run_of(finding(), suppressed=suppressed, skipped=skipped)
    standing, silenced = run["results"]
    assert standing["suppressions"] == []
    (why,) = silenced["suppressions"]
    assert (why["kind"], why["justification"]) == ("inSource", "the widget gives no signal")
    (notification,) = run["invocations"][0]["toolExecutionNotifications"]
    assert notification["message"]["text"] == "Skipped: larger than 2 MB"


@pytest.mark.parametrize("name", ["a b/é#1?.ts", "c:d.ts", "100%.ts", "caf\udce9.ts"])
def test_uris_are_escaped_byte_for_byte(name):
    (result,) = run_of(finding(path=name))["results"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri.isascii() and not set(uri) & set(" #?:")
    assert unquote_to_bytes(uri) == os.fsencode(name)


def test_a_fingerprint_outlives_moving_but_not_changing():
    (original,) = fingerprints(finding())
    assert fingerprints(finding(where=(90, 7, 90, 8))) == [original]
    assert fingerprints(finding(identity=Identity("a test", "y"))) != [original]
    assert fingerprints(finding(identity=Identity("another test", "x"))) != [original]


def test_a_fingerprint_of_a_whole_test_outlives_edits_to_its_body():
    before, after = (finding(identity=Identity("t", body, whole_scope=True)) for body in "xy")
    assert fingerprints(before) == fingerprints(after)


def test_equal_findings_keep_distinct_fingerprints_when_one_is_suppressed():
    first, second = finding(), finding(where=(2, 1, 2, 2))
    both = fingerprints(first, second)
    assert len(set(both)) == 2
    assert fingerprints(second, suppressed=[Suppressed(first, "a reason", 1)]) == both


def test_a_message_holds_no_link_placeholder_or_control():
    linked, hostile = run_of(finding(message="[a](1) {0}"), finding(message=HOSTILE))["results"]
    assert linked["message"] == {"text": r"\[a\](1) {{0}}"}
    assert_inert(hostile["message"]["text"])


def test_github_is_given_the_fingerprint_under_the_one_key_that_it_reads():
    twins = finding(), finding(where=(2, 1, 2, 2))
    given = [one["partialFingerprints"] for one in run_of(*twins)["results"]]
    assert [one["primaryLocationLineHash"] for one in given] == fingerprints(*twins)

import os
from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from suitewise.findings import Severity, Skipped, Suppressed
from suitewise_reports.output.caveats import NOT_MEASURED, STANDING_QUESTION
from suitewise_reports.output.json_report import report_document
from suitewise_reports.output.scorecard import scorecard
from tests.support.reports import BASE, FORBIDDEN_KEYS, finding, keys_in, report

WEIGHTS = {
    Severity.ERROR: Fraction(3),
    Severity.WARNING: Fraction(1),
    Severity.INFO: Fraction(1, 4),
}


def wait_score(opportunities, *kinds):
    findings = [finding(severity=Severity(name), heuristic=flag) for name, flag in kinds]
    card = scorecard(report(*findings, opportunities={"wait-discipline": opportunities}))
    return card.dimensions[0].score


@pytest.mark.parametrize(
    ("opportunities", "kinds", "score"),
    [
        (10, [], 100),
        (0, [], None),
        (10, [("error", False)], 70),
        (10, [("error", True)], 85),
        (10, [("warning", False)], 90),
        (2, [("error", False)], 0),
        (8, [("error", False)], 63),  # 62.5, which Python's round() takes down
        (10, [("info", False)], 98),  # 97.5
        (10_000, [("info", True)], 99),
    ],
)
def test_a_dimensions_score(opportunities, kinds, score):
    assert wait_score(opportunities, *kinds) == score


@given(
    st.integers(1, 500), st.lists(st.tuples(st.sampled_from(Severity), st.booleans()), min_size=1)
)
def test_the_score_is_the_formula_in_exact_fractions(opportunities, kinds):
    weight = sum(WEIGHTS[severity] / (2 if heuristic else 1) for severity, heuristic in kinds)
    exact = 100 * (1 - min(1, weight / opportunities))
    assert wait_score(opportunities, *kinds) == min(99, floor(exact + Fraction(1, 2)))


def test_the_headline_is_the_floor_of_the_mean_of_what_was_measured():
    chances = {"wait-discipline": 300, "locator-quality": 1, "test-isolation": 1}
    document = report_document(report(finding(), opportunities=chances), BASE)
    assert [entry["score"] for entry in document["dimensions"]] == [99, 100, 100, None, None]
    assert document["hygieneScore"] == 99
    assert document["coverage"] == {"measured": 3, "total": 5}


def test_nothing_measured_is_no_score():
    assert scorecard(report()).headline is None


def test_unscored_dimensions_do_not_count():
    card = scorecard(report(finding("HLT-101"), opportunities={"test-isolation": 1}))
    assert card.headline == 100


@pytest.mark.parametrize("opportunities", [0, 50])
def test_a_missing_playwright_config_is_the_worst_ci_score(opportunities):
    missing = finding("CI-005", severity=Severity.INFO)
    card = scorecard(report(missing, opportunities={"ci-hygiene": opportunities}))
    assert card.dimensions[4].score == 0


def test_skipped_files_are_named_as_not_measured():
    skipped = [
        Skipped(os.path.join(BASE, "big.ts"), "larger than 2 MB"),
        Skipped(os.path.join(BASE, "odd.ts"), "partly read", partly=True),
    ]
    document = report_document(report(skipped=skipped), BASE)
    whole, partly, *standing = document["notMeasured"]
    assert whole == "1 skipped file: the findings and score are incomplete"
    assert partly.startswith("Parts of 1 file")
    assert standing == list(NOT_MEASURED)
    assert document["skipped"][0] == {"path": "big.ts", "reason": "larger than 2 MB"}


def test_the_document_has_the_contracts_keys():
    suppressed = [Suppressed(finding(where=(7, 1, 7, 2)), "a reason", 6)]
    document = report_document(report(finding(heuristic=True), suppressed=suppressed), BASE)
    assert " ".join(document) == (
        "schemaVersion hygieneScore coverage filesScanned dimensions findings suppressed skipped"
        " understood unresolved notMeasured openQuestions disclaimer"
    )
    assert " ".join(document["dimensions"][0]) == "dimension score findings opportunities"
    assert " ".join(document["findings"][0]) == (
        "ruleId dimension severity confidence title message rationale"
        " path line column endLine endColumn match test"
    )
    assert document["findings"][0]["confidence"] == "heuristic"
    assert document["suppressed"] == [
        {"ruleId": "WAIT-001", "path": "a.spec.ts", "line": 7, "reason": "a reason"}
    ]
    assert not keys_in(document) & FORBIDDEN_KEYS


def test_a_suite_with_no_finding_still_gets_a_question():
    assert report_document(report(), BASE)["openQuestions"] == [STANDING_QUESTION]


def test_questions_come_from_the_suites_own_findings_gravest_first():
    findings = [finding(), finding(path="b.ts"), finding(path="b.ts"), finding("ASR-001")]
    first, second, _ = report_document(report(*findings), BASE)["openQuestions"]
    assert first.startswith("1 check that cannot fail, in a.spec.ts. ")
    assert second.startswith("3 waits that guess at timing, 2 of them in b.ts. ")

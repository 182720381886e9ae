import re

import pytest

from tests.support.command_line import CONFIG, spec, suitewise
from tests.support.project import write_files

SLEEP = "await page.waitForTimeout(500);"


@pytest.fixture
def suite(tmp_path):
    """One error among ten awaited promises: wait discipline is 70, and the headline 94."""
    text = spec(SLEEP, *["await page.reload();"] * 8)
    return write_files(tmp_path, {"playwright.config.ts": CONFIG, "a.spec.ts": text})


def score(suite, *args):
    return suitewise("score", *args, cwd=suite)


def test_the_scorecard(suite):
    code, out, err = score(suite)
    assert (code, err) == (0, "")
    assert out.startswith("Hygiene score  94/100\n")
    assert re.search(r"Wait discipline +█{14}·{6} +70 +1 finding in 10 opportunities\n", out)
    assert re.search(r"CI hygiene +█{20} +100 ", out)
    assert re.search(r"Findings \(1\)\n +1 +error +WAIT-001 ", out)
    assert "Not measured" in out
    assert "? 1 wait that guesses at timing, in a.spec.ts." in out


def test_score_and_check_print_the_same_document(suite):
    assert score(suite, "--json").out == suitewise("check", "--json", cwd=suite).out


def test_suppressions_that_applied_are_listed(suite):
    excuse = "// suitewise-disable-next-line WAIT-001 -- the widget gives no signal"
    out = score(write_files(suite, {"a.spec.ts": spec(excuse, SLEEP)})).out
    assert out.startswith("Hygiene score  100/100\n")
    assert re.search(
        r"Suppressed \(1\)\n.*\n  a.spec.ts:5  WAIT-001  the widget gives no signal\n", out
    )


def test_the_minimum_comes_from_the_flag_or_else_the_config(suite):
    assert score(suite, "--min-score", "94").code == 0
    code, _, err = score(suite, "--min-score=95")
    assert (code, err) == (1, "The score, 94, is under the minimum of 95.\n")
    write_files(suite, {"suitewise.config.json": '{"minScore": 95}'})
    assert score(suite, "--json").code == 1
    assert score(suite, "--min-score", "0").code == 0


def test_the_preset_sets_the_weights(suite):
    write_files(suite, {"b.spec.ts": spec("await page.locator('div > .a').click();")})
    recommended, qaiq = (
        score(suite, "--json", "--preset", name) for name in ("recommended", "qaiq")
    )
    assert qaiq.json["hygieneScore"] < recommended.json["hygieneScore"]


def test_a_dimension_whose_rules_did_not_run_is_not_measured(suite):
    out = score(suite, "--select", "WAIT-001").out
    assert out.startswith("Hygiene score  70/100  (1 of 5 dimensions measured)\n")
    assert re.search(r"Locator quality +·{20} +n/a", out)
    assert "nothing was scored" in score(suite, "--select", "HLT-101", "--min-score", "1").failure


def test_deleting_a_bad_config_does_not_pay(suite):
    bad = "import { defineConfig } from '@playwright/test';\nexport default defineConfig({ retries: 9 });"
    before = score(write_files(suite, {"playwright.config.ts": bad}), "--json").json
    (suite / "playwright.config.ts").unlink()
    after = score(suite, "--json").json
    assert after["dimensions"][4]["score"] == 0
    assert after["hygieneScore"] <= before["hygieneScore"] < 94


def test_making_a_file_unreadable_does_not_pay(suite):
    write_files(suite, {"bad.spec.ts": spec(*[SLEEP] * 9)})
    assert score(suite, "--min-score", "90").code == 1
    write_files(suite, {"bad.spec.ts": b"\xff\x00\xfe" + spec(*[SLEEP] * 9).encode()})
    outcome = score(suite, "--min-score", "90")
    assert outcome.out.startswith("Hygiene score  94/100  incomplete: 1 file skipped\n")
    assert "the score is incomplete; bad.spec.ts was skipped" in outcome.failure
    assert score(suite).code == 0
    assert "incomplete" in score(suite, "--json").json["notMeasured"][0]


def test_no_test_is_a_failure(suite):
    (suite / "a.spec.ts").unlink()
    assert score(suite).failure == ".: no Playwright test to score"


def test_html(suite):
    outcome = score(suite, "--html", "score.html", "--json")
    assert (outcome.json["hygieneScore"], outcome.err) == (94, "Wrote score.html\n")
    assert "WAIT-001" in (suite / "score.html").read_text(encoding="utf-8")
    assert "cannot be written" in score(suite, "--html", "missing/score.html").failure

"""The suite that the README's first command checks."""

import shutil

from tests.support.command_line import suitewise
from tests.support.project import REPOSITORY

EXAMPLE = REPOSITORY / "examples" / "flawed-suite"


def test_it_yields_the_faults_that_its_readme_lists():
    outcome = suitewise("check", "--json", cwd=EXAMPLE)
    assert outcome.code == 1
    assert [(one["path"], one["line"], one["ruleId"]) for one in outcome.json["findings"]] == [
        ("pages/checkout-page.ts", 12, "LOC-001"),
        ("pages/checkout-page.ts", 20, "ASR-004"),
        ("playwright.config.ts", 7, "CI-002"),
        ("tests/cart.spec.ts", 11, "WAIT-102"),
        ("tests/cart.spec.ts", 12, "ASR-101"),
        ("tests/checkout.spec.ts", 4, "ISO-001"),
        ("tests/checkout.spec.ts", 6, "ASR-001"),
        ("tests/checkout.spec.ts", 21, "WAIT-001"),
    ]
    assert [one["ruleId"] for one in outcome.json["suppressed"]] == ["WAIT-001"]
    assert outcome.json["skipped"] == []


def test_its_findings_point_into_other_files():
    out = suitewise("check", "tests", cwd=EXAMPLE).out
    for cause in ("pages/cart-page.ts:17", "pages/checkout-page.ts:23", "support/timing.ts:1"):
        assert f"note: {cause}:" in out


def test_a_fix_takes_a_finding_away(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True)
    findings = suitewise("check", "--fix", "--json", cwd=tmp_path).json["findings"]
    assert "ASR-004" not in {one["ruleId"] for one in findings}
    assert "await expect(this.page)" in (tmp_path / "pages" / "checkout-page.ts").read_text()


def test_the_manual_shows_its_real_scorecard():
    headline, bars, *_ = suitewise("score", cwd=EXAMPLE).out.split("\n\n")
    assert f"{headline}\n\n{bars}\n" in (REPOSITORY / "docs" / "score.md").read_text("utf-8")

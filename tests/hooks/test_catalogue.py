"""`rules`, `explain` and the generated reference."""

import subprocess
import sys

import pytest

from suitewise_rules import RULES
from tests.support.command_line import suitewise
from tests.support.project import REPOSITORY


def generate(*args):
    script = REPOSITORY / "scripts" / "generate_rule_reference.py"
    return subprocess.run([sys.executable, script, *args], capture_output=True, text=True)


def test_rules_lists_every_rule_on_a_line(tmp_path):
    lines = suitewise("rules", cwd=tmp_path).out.splitlines()
    for rule in RULES:
        (line,) = [line for line in lines if line.lstrip().startswith(rule.id)]
        assert line.split()[:2] == [
            rule.id + "~" * rule.heuristic,
            rule.preset_severity("recommended") or "off",
        ]
        assert line.endswith(rule.title)


def test_rules_as_json(tmp_path):
    entries = {
        one["ruleId"]: one for one in suitewise("rules", "--json", cwd=tmp_path).json["rules"]
    }
    assert list(entries) == [rule.id for rule in RULES]
    assert (entries["LOC-001"]["severity"], entries["LOC-001"]["qaiqSeverity"]) == (
        "warning",
        "error",
    )
    assert (entries["HLT-101"]["qaiqSeverity"], entries["HLT-101"]["fix"]) == (None, "safe")


def test_every_rule_is_explained_with_both_examples(tmp_path):
    for rule in RULES:
        code, out, _ = suitewise("explain", rule.id.lower(), cwd=tmp_path)
        assert code == 0
        assert all(part in out for part in (rule.title, rule.explanation, rule.bad, rule.good))


def test_explain_is_styled_where_colour_is_wanted(tmp_path, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    out = suitewise("explain", "WAIT-001", cwd=tmp_path).out
    assert "\x1b[" in out and "waitForTimeout" in out and "```" not in out


@pytest.mark.parametrize("typo", ["WAIT-1", "wait001", "WIAT-001"])
def test_a_typo_gets_the_nearest_id(tmp_path, typo):
    assert 'did you mean "WAIT-001"?' in suitewise("explain", typo, cwd=tmp_path).failure


def test_the_rule_reference_is_current():
    done = generate("--check")
    assert done.returncode == 0, done.stdout + done.stderr


def test_drift_in_the_reference_is_noticed(tmp_path):
    page = tmp_path / "rules.md"
    generate("--page", page)
    page.write_text(page.read_text(encoding="utf-8").replace("| error |", "| info |", 1), "utf-8")
    assert generate("--check", "--page", page).returncode == 1

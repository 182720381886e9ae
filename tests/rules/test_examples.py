import json

import pytest

from suitewise import Workspace
from suitewise.rule import POLICY, RUN_EVIDENCE
from suitewise.syntax.suffixes import is_script
from suitewise_rules import RULES
from tests.support.checks import IMPORT
from tests.support.project import write_files

each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
QAIQ_SEVERITIES = {
    "error": "WAIT-001 LOC-001 LOC-002 LOC-004 ISO-001 ASR-001 ASR-002 ASR-004 CI-001 CI-005",
    "warning": "WAIT-002 WAIT-003 WAIT-005 LOC-003 ISO-002 ISO-003 ISO-004 CI-002 CI-004",
    "info": "WAIT-004 CI-003",
}


def check_example(root, rule, example):
    """Returns the report on the example's file, with every rule on."""
    needs_import = is_script(rule.example_path) and "import " not in example
    text = f"{IMPORT}{example}\n" if needs_import else f"{example}\n"
    if rule.dimension == POLICY:
        config = {"rules": {rule.id: rule.example_options}}
        write_files(root, {"suitewise.config.json": json.dumps(config)})
    write_files(root, {**rule.example_context, rule.example_path: text})
    report = Workspace(root, RULES).check_file(rule.example_path)
    assert report.checked
    assert report.skipped == ()
    return report


# The others need stored evidence: see tests/engine/runs.
@pytest.mark.parametrize(
    "rule", [rule for rule in RULES if rule.dimension != RUN_EVIDENCE], ids=lambda rule: rule.id
)
def test_the_bad_example_is_reported(rule, tmp_path):
    found = [f for f in check_example(tmp_path, rule, rule.bad).findings if f.rule_id == rule.id]
    assert found
    assert found[0].severity == rule.severity
    assert (found[0].fix and ("safe" if found[0].fix.safe else "offer")) == rule.fix


@each_rule
def test_the_good_example_breaks_no_rule(rule, tmp_path):
    found = {finding.rule_id for finding in check_example(tmp_path, rule, rule.good).findings}
    assert rule.id not in found
    # A snippet has no config beside it, and a config example shows one option.
    assert {other for other in found if not other.startswith("CI-")} == set()


@each_rule
def test_a_rule_explains_itself(rule):
    assert len(rule.rationale) > 40
    assert rule.bad != rule.good


def test_the_qaiq_preset_runs_its_21_rules_and_the_record_rules():
    wanted = {id: severity for severity, ids in QAIQ_SEVERITIES.items() for id in ids.split()}
    wanted |= {rule.id: rule.severity for rule in RULES if rule.id.startswith(("SUP", "QLT"))}
    active = {rule.id: rule.preset_severity("qaiq") for rule in RULES}
    assert {id: severity for id, severity in active.items() if severity} == wanted
    assert len(active) == len(RULES)


@pytest.mark.parametrize(
    "rule", [rule for rule in RULES if rule.dimension != RUN_EVIDENCE], ids=lambda rule: rule.id
)
def test_a_rule_finds_the_same_when_it_alone_is_asked_for(rule, tmp_path):
    """That is how an earlier commit is checked, so a difference would make an old finding new."""
    whole = check_example(tmp_path, rule, rule.bad)
    alone = Workspace(tmp_path, RULES).check_for({rule.id}, whole.path)
    assert [found for found in alone.findings if found.rule_id == rule.id] == [
        found._replace(fix=None) for found in whole.findings if found.rule_id == rule.id
    ]

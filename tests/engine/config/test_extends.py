import json

import pytest

from suitewise import Workspace
from suitewise.errors import ConfigError
from suitewise_rules import RULES
from tests.support.commits import SLEEP, SPEC, spec, suite
from tests.support.project import write_files

CONFIG = "suitewise.config.json"
FAULTS = spec(SLEEP, "await page.locator('.a > .b').click();", "await page.locator('.c').click();")


def write(root, configs):
    return write_files(root, {name: json.dumps(each, indent=1) for name, each in configs.items()})


def found(root, path):
    write_files(root, {path: FAULTS})
    findings = Workspace(root, RULES).check_file(path).findings
    return [(f.rule_id, f.severity) for f in findings if not f.rule_id.startswith("CI")]


def test_a_later_config_wins_for_each_severity_and_each_option(tmp_path):
    first = {"WAIT-001": "off", "LOC-001": {"severity": "info", "allow": [".c"]}}
    configs = {
        "a.json": {"failOn": "info", "minScore": 10, "rules": first},
        "b.json": {"minScore": 20, "rules": {"WAIT-001": "info"}},
        CONFIG: {"extends": ["a.json", "./b.json"], "rules": {"LOC-001": "error"}},
    }
    write(tmp_path, configs)
    assert found(tmp_path, SPEC) == [("WAIT-001", "info"), ("LOC-001", "error")]
    settings = Workspace(tmp_path, RULES).settings(".")
    assert (settings.fail_on, settings.min_score) == ("info", 20)


def test_patterns_start_at_a_base_above_and_at_the_config_for_one_elsewhere(tmp_path):
    def off(id, files):
        return {"overrides": [{"files": [files], "rules": {id: "off"}}]}

    configs = {
        "base.json": off("WAIT-001", "/shop/old"),
        "node_modules/@shop/policy/suitewise.json": off("LOC-001", "/old"),
        f"shop/{CONFIG}": {"extends": ["../base.json", "@shop/policy/suitewise.json"]},
    }
    write(tmp_path, configs)
    assert found(tmp_path, "shop/old/a.spec.ts") == []
    assert len(found(tmp_path, "shop/new/a.spec.ts")) == 3


def test_a_base_that_is_reached_on_many_ways_is_read_once(tmp_path):
    configs = {f"{n}.json": {"extends": [f"{n + 1}.json", f"./{n + 1}.json"]} for n in range(30)}
    write(tmp_path, configs | {"30.json": {"minScore": 7}, CONFIG: {"extends": "0.json"}})
    assert Workspace(tmp_path, RULES).settings(".").min_score == 7


@pytest.mark.parametrize(
    ("base", "name", "problem"),
    [
        ({"extends": CONFIG}, "a.json", f"makes a cycle: {CONFIG} -> a.json -> {CONFIG}"),
        ({"extends": "./a.json"}, "a.json", "makes a cycle: a.json -> a.json"),
        ({"extends": "b.json"}, "a.json", 'there is no file "b.json"'),
        ({"extends": "."}, "a.json", 'there is no file "."'),
        ({"minScore": "high"}, "a.json", "must be a whole number"),
    ],
)
def test_a_fault_is_named_in_the_file_that_has_it(tmp_path, base, name, problem):
    write(tmp_path, {CONFIG: {"extends": "a.json"}, "a.json": base})
    with pytest.raises(ConfigError) as raised:
        Workspace(tmp_path, RULES).settings(".")
    assert (raised.value.path, raised.value.line) == (str(tmp_path / name), 2)
    assert problem in raised.value.problem


def test_a_kept_workspace_notices_an_edited_base(tmp_path):
    write(tmp_path, {CONFIG: {"extends": "a.json"}, "a.json": {"minScore": 1}})
    workspace = Workspace(tmp_path, RULES, watch=True)
    assert workspace.settings(".").min_score == 1
    write(tmp_path, {"a.json": {"minScore": 100}})
    assert workspace.refresh() is None
    assert workspace.settings(".").min_score == 100


def test_the_hook_judges_old_code_by_the_staged_base(tmp_path):
    repo = suite(tmp_path, {SPEC: spec("test.slow();")})
    config, base = {"extends": "team.json"}, {"rules": {"POL-109": "error"}}
    repo.stage({CONFIG: json.dumps(config), "team.json": json.dumps(base)})
    repo.stage({SPEC: spec("test.slow();", "// touched")})
    assert repo.blockers() == []
    repo.stage({"tests/new.spec.ts": spec("await page.reload();", "test.slow();")})
    assert repo.blockers() == ["POL-109 tests/new.spec.ts:5"]


def test_the_hook_refuses_a_broken_base(tmp_path):
    repo = suite(tmp_path, {CONFIG: '{"extends": "team.jsonc"}', "team.jsonc": "{}"})
    repo.stage({"team.jsonc": '{\n"rule": {}}'})
    outcome = repo.run("hook")
    assert outcome.code == 2 and 'team.jsonc: line 2: unknown key "rule"' in outcome.text

import json
import os
import subprocess
import sys

import pytest

from suitewise import Workspace
from suitewise.errors import ConfigError
from suitewise.files.globs import Globs
from suitewise_rules import RULES
from tests.support.project import init_repository, write_files

CI_004 = next(rule for rule in RULES if rule.id == "CI-004")


def discovered(root, *paths):
    return [os.path.relpath(path, root) for path in Workspace(root, RULES).discover(paths or ["."])]


def test_the_nearest_config_applies_and_qaiq_only_where_there_is_none(tmp_path):
    scores = {"qaiq": 1, "a/suitewise": 2, "a/qaiq": 3, "a/b/qaiq": 4, "a/next.js/suitewise": 5}
    write_files(
        tmp_path,
        {f"{name}.config.json": json.dumps({"minScore": score}) for name, score in scores.items()},
    )
    workspace = Workspace(tmp_path / "a", RULES)
    found = [
        workspace.settings(path).min_score
        for path in ("../x.ts", ".", "b/x.ts", "next.js", "next.js/x.ts")
    ]
    assert found == [1, 2, 2, 5, 5]


def test_a_bad_config_fails_each_time_it_is_needed(tmp_path):
    workspace = Workspace(write_files(tmp_path, {"a/suitewise.config.json": "{"}), RULES)
    for path in ("a/x.ts", "a/x.ts", "a/b/y.ts"):
        with pytest.raises(ConfigError):
            workspace.settings(path)
    assert workspace.settings("x.ts").path is None


def test_rules_and_overrides_lie_over_the_preset(tmp_path):
    overrides = [
        {"files": ["old/**"], "rules": {"CI-004": "off"}},
        {"files": ["old/kept/*.yml"], "rules": {"CI-004": "error"}},
    ]
    write_files(
        tmp_path,
        {
            "suitewise.config.json": json.dumps(
                {"rules": {"CI-004": "info"}, "overrides": overrides}
            )
        },
    )
    settings = Workspace(tmp_path, RULES).settings(".")
    paths = ("a.yml", "old/a.yml", "old/kept/a.yml", "x/old/a.yml")
    assert [settings.severity(CI_004, f"{tmp_path}/{path}") for path in paths] == [
        "info",
        None,
        "error",
        "info",
    ]


def test_default_excludes_hold_only_below_the_top(tmp_path):
    root = write_files(
        tmp_path / "build/shop", dict.fromkeys(["a.ts", "dist/b.ts", "e2e/build/c.ts"], "")
    )
    assert discovered(root) == ["a.ts"]
    assert discovered(root, "dist/b.ts") == []
    (tmp_path / "elsewhere").mkdir()
    assert discovered(tmp_path / "elsewhere", root) == ["../build/shop/a.ts"]
    init_repository(root)
    assert discovered(tmp_path, root) == ["build/shop/a.ts"]


def test_exclude_replaces_the_defaults_except_for_node_modules(tmp_path):
    names = ["dist/a.ts", "node_modules/b.ts", "e2e/old/c.ts", "e2e/d.ts"]
    write_files(
        tmp_path, {"suitewise.config.json": '{"exclude": ["e2e/old"]}', **dict.fromkeys(names, "")}
    )
    assert discovered(tmp_path) == ["dist/a.ts", "e2e/d.ts"]
    assert discovered(tmp_path / "e2e") == ["d.ts"]


@pytest.mark.parametrize(
    ("patterns", "matching", "others"),
    [
        (["dist"], ["dist/a.ts", "x/dist/a.ts"], ["distant/a.ts"]),
        (["./e2e"], ["e2e/a.ts"], ["x/e2e/a.ts"]),
        (["e2e/*.ts"], ["e2e/a.ts"], ["e2e/x/a.ts"]),
        (["**/*.{spec,test}.{ts,js}"], ["a.spec.js", "x/a.test.ts"], ["a.ts"]),
        (["old/**", "!old/kept.ts"], ["old/a.ts"], ["old/kept.ts", "old/"]),
        (["old", "!kept.ts"], ["old/a.ts"], ["old/kept.ts"]),
        (["e2e/*/"], ["e2e/x/", "e2e/x/a.ts"], ["e2e/", "e2e/a.ts"]),
    ],
)
def test_patterns(patterns, matching, others):
    globs = Globs(patterns)
    found = [
        path for path in matching + others if globs.match(path.rstrip("/"), path.endswith("/"))
    ]
    assert found == matching


def test_no_config_costs_no_heavy_import(tmp_path):
    write_files(
        init_repository(tmp_path), {"a.ts": "", ".gitignore": "*.log\n", "Dockerfile": "FROM node"}
    )
    script = """
import sys
from suitewise import Workspace
from suitewise_rules import RULES
Workspace(".", RULES).check(jobs=4)
print({"pydantic", "pathspec", "yaml", "multiprocessing", "pickle"} & set(sys.modules))
"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
        == "set()\n"
    )

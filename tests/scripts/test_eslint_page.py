"""docs/eslint.md agrees with the suppressions' table, with our rules and with the plugin."""

import json
import re
import subprocess

from suitewise.config.eslint_plugin import COUNTERPARTS
from suitewise_rules import RULES
from tests.support.project import REPOSITORY
from tests.support.tools import require_node_modules

PAGE = (REPOSITORY / "docs" / "eslint.md").read_text(encoding="utf-8")


def rows(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines[2:]]


def test_shared_rules_are_those_whose_comments_suppress_ours():
    listed = {
        f"playwright/{theirs.strip('`')}": tuple(ours.split(", "))
        for theirs, ours, _ in rows("Rules that both have")
    }
    assert listed == COUNTERPARTS


def test_each_of_our_other_rules_is_listed_with_its_title():
    shared = {id for ids in COUNTERPARTS.values() for id in ids}
    others = [[rule.id, rule.title] for rule in RULES if rule.id not in shared]
    assert rows("Rules that only suitewise has") == others


def test_each_rule_of_the_installed_plugin_is_listed_once():
    script = """console.log(JSON.stringify([
        Object.keys(require('eslint-plugin-playwright').rules),
        JSON.parse(fs.readFileSync('node_modules/eslint-plugin-playwright/package.json')).version]))"""
    folder = require_node_modules(REPOSITORY / "tests" / "benchmarks").parent
    names, version = json.loads(subprocess.check_output(["node", "-e", script], cwd=folder))
    cells = [
        row[0] for row in rows("Rules that both have") + rows("Rules that only the plugin has")
    ]
    assert sorted(re.findall(r"`(.+?)`", " ".join(cells))) == sorted(names)
    assert f"the {len(names)} rules of eslint-plugin-playwright {version} " in PAGE

"""Runs the real plugin on a spec for each of its rules, then `migrate` and `check` on the same."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from suitewise.config.eslint_plugin import COUNTERPARTS, LEFT_OUT, PREFIX, RECIPES
from tests.support.checks import IMPORT
from tests.support.command_line import suitewise
from tests.support.project import REPOSITORY, write_files
from tests.support.tools import require_node_modules

# For each case, what ESLint reports and what `--print-config` would print.
SCRIPT = """
const { ESLint } = require('eslint');
const playwright = require('eslint-plugin-playwright');
const { parser } = require('typescript-eslint');
(async () => {
  const answers = { all: Object.keys(playwright.rules) };
  for (const [name, [options, code]] of Object.entries(JSON.parse(fs.readFileSync(0)))) {
    const rules = { ['playwright/' + name]: ['error', ...options] };
    const overrideConfig = { files: ['*.ts'], languageOptions: { parser }, plugins: { playwright }, rules };
    const eslint = new ESLint({ overrideConfigFile: true, overrideConfig });
    const [{ messages }] = await eslint.lintText(code, { filePath: 'a.spec.ts' });
    answers[name] = { messages, config: await eslint.calculateConfigForFile('a.spec.ts') };
  }
  console.log(JSON.stringify(answers));
})();
"""
_MARK = re.compile(r" // (both|plugin|ours)$", re.MULTILINE)


def read_cases():
    text = Path(__file__).with_name("plugin_cases.txt").read_text(encoding="utf-8")
    for name, options, code in re.findall(r"^== (\S+) ?(.*)\n((?:[^=].*\n)+)", text, re.MULTILINE):
        if code.startswith("  "):
            code = f"test('works', async ({{ page }}) => {{\n{code}}});\n"
        yield name, ([json.loads(options)] if options else [], IMPORT + code)


CASES = dict(read_cases())


@pytest.fixture(scope="module")
def plugin():
    folder = require_node_modules(REPOSITORY / "tests" / "benchmarks").parent
    given = {name: (options, _MARK.sub("", code)) for name, (options, code) in CASES.items()}
    printed = subprocess.check_output(
        ["node", "-e", SCRIPT], cwd=folder, input=json.dumps(given).encode()
    )
    return json.loads(printed)


def marked(code, side):
    marks = enumerate(map(_MARK.search, code.split("\n")), 1)
    return {line for line, mark in marks if mark and mark[1] in ("both", side)}


def test_every_rule_of_the_plugin_has_a_case_or_is_named_as_left_out(plugin):
    assert {PREFIX + name for name in CASES} == {*COUNTERPARTS, *RECIPES}
    assert {PREFIX + name for name in plugin["all"]} == {*COUNTERPARTS, *RECIPES, *LEFT_OUT}


@pytest.mark.parametrize("name", CASES)
def test_after_migrate_the_same_lines_are_errors(name, plugin, tmp_path):
    code, answer = CASES[name][1], plugin[name]
    assert "// both" in code
    assert {each["ruleId"] for each in answer["messages"]} == {PREFIX + name}
    assert {each["line"] for each in answer["messages"]} == marked(code, "plugin")

    files = {"a.spec.ts": _MARK.sub("", code), "eslint.json": json.dumps(answer["config"])}
    write_files(tmp_path, files)
    done = suitewise("migrate", "eslint.json", "--write", cwd=tmp_path)
    assert done.code == 0 and "Not carried over" not in done.out
    ours = ("TEAM-",) if PREFIX + name in RECIPES else COUNTERPARTS[PREFIX + name]
    report = suitewise("check", "--json", cwd=tmp_path).json
    found = [each for each in report["findings"] if each["ruleId"].startswith(ours)]
    assert report["skipped"] == []
    assert {each["line"] for each in found} == marked(code, "ours")
    assert {each["severity"] for each in found} == {"error"}

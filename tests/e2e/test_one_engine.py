"""The command line, the hook, the language server and the MCP server agree."""

import json
import re
import shutil

import pytest

from tests.support.lsp import Editor
from tests.support.mcp import call, mcp_client
from tests.support.project import REPOSITORY, git, init_repository, run_cli, write_files
from tests.support.small_suite import REASON, SLEEP, spec

SEVERITIES = {1: "error", 2: "warning", 4: "info"}
CONFIG = {
    # So that the hook prints every finding, not only the errors.
    "failOn": "info",
    "exclude": ["tests/generated/**"],
    "overrides": [{"files": ["tests/legacy/**"], "rules": {"WAIT-001": "info"}}],
}
MORE_FILES = {
    "suitewise.config.json": json.dumps(CONFIG),
    "tests/generated/excluded.spec.ts": spec(SLEEP),
    "tests/legacy/milder.spec.ts": spec(SLEEP),
    "tests/déjà vu.spec.ts": "\ufeff" + spec(f"/* 🙂 */ {SLEEP}").replace("\n", "\r\n"),
    "tests/directives.spec.ts": spec(
        f"// suitewise-disable-next-line WAIT-001 -- {REASON}",
        SLEEP,
        "// suitewise-disable-next-line WAIT-001 -- flaky",
        SLEEP,
    ),
    "src/app.ts": "await new Promise((done) => setTimeout(done, 500));\n",
    "scenarios/undo.jsonl": '{"scenario": "undo", "quality": {"impact": 9}}\n',
    ".github/workflows/e2e.yml": "jobs:\n  e2e:\n    container: mcr.microsoft.com/playwright\n",
}


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    root = tmp_path_factory.mktemp("one-engine") / "suite"
    shutil.copytree(REPOSITORY / "examples/flawed-suite", root)
    init_repository(write_files(root, MORE_FILES))
    git(root, "add", "--all")
    return root


@pytest.fixture(scope="module")
def checked(suite):
    findings = json.loads(run_cli("check", "--json", cwd=suite).stdout)["findings"]
    families = {found["ruleId"].partition("-")[0] for found in findings}
    assert families >= {"WAIT", "LOC", "ASR", "CI", "SUP", "QLT"}
    return findings


def rows(findings, *keys):
    return sorted(tuple(found[key] for key in keys) for found in findings)


def test_the_hook(suite, checked):
    done = run_cli("hook", "--all", cwd=suite)
    frames = re.findall(r"^(\w+)\[(\S+)\]: .*\n *--> (.+):(\d+):(\d+)$", done.stdout, re.MULTILINE)
    reported = [(*words, int(line), int(column)) for *words, line, column in frames]
    assert done.returncode == 1
    assert sorted(reported) == rows(checked, "severity", "ruleId", "path", "line", "column")


def test_the_language_server(suite, checked):
    reported = []
    with Editor(suite, capabilities={"general": {"positionEncodings": ["utf-32"]}}) as editor:
        for name in git(suite, "ls-files", "-z").stdout.split("\0")[:-1]:
            for found in editor.open(suite / name):
                start, end = found["range"]["start"], found["range"]["end"]
                place = (
                    number + 1 for at in (start, end) for number in (at["line"], at["character"])
                )
                reported.append(
                    (SEVERITIES[found["severity"]], found["code"], found["message"], name, *place)
                )
    keys = "severity", "ruleId", "message", "path", "line", "column", "endLine", "endColumn"
    assert sorted(reported) == rows(checked, *keys)


async def test_the_mcp_server(suite, checked):
    async with mcp_client(suite) as client:
        assert (await call(client, "scan"))["findings"] == checked
        for name in {found["path"] for found in checked}:
            code = (suite / name).read_bytes().decode()
            review = await call(client, "review_snippet", code=code, path=name)
            assert review["findings"] == [found for found in checked if found["path"] == name]

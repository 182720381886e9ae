"""`init --write` under husky and lefthook."""

import json
import tomllib

import pytest
import yaml

from suitewise.files.jsonc import parse_jsonc
from tests.support.commits import SLEEP, SPEC, spec, suite

HUSKY = ".husky/pre-commit"
# What matters of husky's start-up, in version 9 and in version 8: the script runs under `sh -e`.
RUNNER = '#!/bin/sh\nexec sh -e "$(dirname "$0")/../pre-commit"\n'
OLD_START = '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n\n'
LEFTHOOK = {
    "empty": ("lefthook.yml", ""),
    "comments only": ("lefthook.yml", "# pre-commit:\n#   jobs:"),
    "another hook": (".lefthook.yaml", "pre-push:\n  commands:\n    a:\n      run: b"),
    "only on push": ("lefthook.yml", "pre-push:\n  jobs:\n  - run: suitewise hook --pre-push\n"),
    "nothing under the hook": ("lefthook.yml", "pre-commit:  # soon\ncolors: false\n"),
    "commands": ("lefthook.yml", "pre-commit:\n    commands:\n        # why\n        a:\n            run: b\n"),
    "jobs": ("lefthook.yml", "pre-commit:\n  parallel: true\n  jobs:\n  - run: b\n"),
    "flow": ("lefthook.yml", "pre-commit: {commands: {a: {run: b}}}\n"),
    "windows": ("lefthook.yml", "\ufeffpre-commit:\r\n  commands:\r\n    a:\r\n      run: b\r\n"),
    "json": ("lefthook.json", '{\n\t"pre-commit": {"commands": {"a": {"run": "b"}}}\n}\n'),
    "json with comments": ("lefthook.jsonc", '// {\n{ // mine\n  "colors": false,\n}\n'),
    "empty json": ("lefthook.json", "{}\n"),
    "toml": (".config/lefthook.toml", '[pre-commit.commands.a]\nrun = "b"'),
}  # fmt: skip


@pytest.fixture
def repo(tmp_path):
    return suite(tmp_path / "shop")


def is_kept(before, after):
    rest = iter(after)
    return all(character in rest for character in before)


@pytest.mark.parametrize(
    ("hooks_path", "script"),
    [
        (".husky/_", None),
        (".husky/_", "echo theirs"),
        (".husky/_", "# ours\necho theirs\nexit 0\n"),
        (".husky/_", "exec echo theirs\n"),
        (".husky", None),
        (".husky", f"{OLD_START}echo theirs\n"),
        (".husky", "#!/bin/sh\necho theirs\n"),
    ],
)
def test_under_husky_the_next_commit_is_checked(repo, hooks_path, script):
    repo.write({".husky/_/pre-commit": RUNNER, ".husky/_/husky.sh": "set -e\n"})
    repo.write({HUSKY: script} if script else {})
    (repo.root / ".husky/_/pre-commit").chmod(0o755)
    repo.git("config", "core.hooksPath", hooks_path)
    outcome = repo.run("init", "--write")
    assert outcome.code == 0
    assert "does not call" not in outcome.text
    written = (repo.root / HUSKY).read_text()
    assert is_kept(script or "", written)
    assert "already runs" in repo.run("init", "--write").text
    assert (repo.root / HUSKY).read_text() == written
    repo.stage({SPEC: spec(SLEEP)})
    blocked = repo.try_commit()
    assert (blocked.code, blocked.shown) == (1, [f"WAIT-001 {SPEC}:4"])
    repo.stage({SPEC: spec()})
    passed = repo.try_commit()
    assert (passed.code, "theirs" in passed.text) == (0, bool(script))


@pytest.mark.parametrize("layout", LEFTHOOK)
def test_under_lefthook_the_command_is_inserted_and_the_rest_is_kept(repo, layout):
    name, before = LEFTHOOK[layout]
    repo.write({name: before.encode()})
    assert repo.run("init", "--write").code == 0
    after = (repo.root / name).read_bytes().decode()
    read = {"toml": tomllib.loads, "json": json.loads, "sonc": parse_jsonc}.get(
        name[-4:], yaml.safe_load
    )
    assert read(after)["pre-commit"]["commands"]["suitewise"] == {"run": "suitewise hook"}
    assert is_kept(before, after)
    assert ("\r\n" in before) == ("\n" not in after.replace("\r\n", ""))
    assert "already runs" in repo.run("init", "--write").text


@pytest.mark.parametrize(
    ("packages", "name", "command", "installer"),
    [
        (["husky"], HUSKY, "suitewise hook", "npx husky"),
        (["lefthook"], "lefthook.yml", "run: suitewise hook", "npx lefthook install"),
        (["lefthook", "suitewise"], "lefthook.yml", "run: npx --no suitewise hook", "install"),
    ],
)
def test_a_manager_that_is_only_a_dependency(repo, packages, name, command, installer):
    repo.write({"package.json": json.dumps({"devDependencies": dict.fromkeys(packages, "1")})})
    assert repo.run("init", "--write").text.endswith(f"{installer}\n")
    assert (repo.root / name).read_text().endswith(f"{command}\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("lefthook.yml", "pre-commit:\n\t- a\n"),
        ("lefthook.yml", "pre-commit: [a]\n"),
        ("lefthook.yml", "pre-commit:\n  commands:\n    suitewise:\n      run: suitewise check\n"),
        ("lefthook.yml", "pre-push: &same\n  commands: {}\npre-commit: *same\n"),
        ("lefthook.toml", "pre-commit = { commands = {} }\n"),
        ("lefthook.jsonc", "{ /* mine\n}\n"),
        (".huskyrc", "{}"),
    ],
)
def test_what_cannot_be_added_to_is_one_line_and_no_change(repo, name, text):
    repo.write({name: text})
    outcome = repo.run("init", "--write")
    assert (outcome.code, outcome.text.count("\n")) == (2, 1)
    assert name in outcome.text
    assert (repo.root / name).read_text() == text

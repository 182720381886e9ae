import codecs
import operator
import os
import re
import shutil
from itertools import takewhile

import pytest
import yaml
from pre_commit.clientlib import load_config, load_manifest

from suitewise.kinds import may_be_checked
from suitewise_hooks.installing.config import CONFIG_NAME, FILES, with_hook
from tests.support.commits import SLEEP, SPEC, Repo, spec, suite
from tests.support.project import REPOSITORY

THEIRS = (
    "- repo: local\n  hooks:\n  - {id: theirs, name: theirs, entry: 'true', language: system}\n"
)
LAYOUTS = {
    "empty": "",
    "comments only": "# to do",
    "document start only": "---\n",
    "no repos": "fail_fast: true  # why\n",
    "nothing under repos": "repos:  # none yet\nfail_fast: true\n",
    "empty list": "repos: []  # none yet\n",
    "flush": f"repos:\n{THEIRS}",
    "no last newline": f"repos:\n{THEIRS}".rstrip(),
    "wide dashes": "repos:\n-   repo: meta\n    hooks:\n    -   id: identity\n",
    "indented": "repos:\n    - repo: meta\n      hooks:\n          - id: identity\n",
    "keys after": f"---\nrepos:\n{THEIRS}  # - id: off\n\n# for the bot\nci:\n  skip: [a]\n...\n",
    "flow": "repos: [\n  {repo: meta, hooks: [{id: identity}]},  # last\n]\n",
    "json": '{"repos": [{"repo": "meta", "hooks": [{"id": "identity"}]}]}',
    "empty mapping": "{}\n",
    "ends in an alias": "exclude: &x ^a/\nrepos:\n- repo: meta\n  hooks:\n  - id: identity\n    exclude: *x\n",
    "ends in a block": "repos:\n- repo: meta\n  hooks:\n  - id: identity\n    files: |\n      (?x)a\n\nexclude: b\n",
    "ends in an open block": "repos:\n- repo: meta\n  hooks:\n  - id: identity\n    files: |\n      a",
    "quoted and accented": "# café 🎭\n'repos':\n  # first\n  - repo: meta\n    hooks: [{id: identity}]\n",
}  # fmt: skip


def is_one_insertion(before, after):
    same = sum(1 for _ in takewhile(bool, map(operator.eq, before, after)))
    return len(after) > len(before) and after.endswith(before[same:])


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))


@pytest.fixture
def repo(tmp_path):
    return suite(tmp_path / "shop")


def everything(repo):
    return {path: path.read_bytes() for path in repo.root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_hook_is_inserted_and_every_byte_is_kept(layout, newline, tmp_path):
    before = LAYOUTS[layout].replace("\n", newline)
    after = with_hook(before, newline)
    assert is_one_insertion(before, after)
    assert "\n" not in after.replace(newline, "")
    (tmp_path / "config").write_bytes(after.encode())
    repos = load_config(str(tmp_path / "config"))["repos"]
    assert [hook["id"] for entry in repos for hook in entry["hooks"]].count("suitewise") == 1


def test_the_entry_takes_the_files_style_and_comes_after_the_last_ones_comments():
    wide = with_hook(LAYOUTS["wide dashes"], "\n")
    assert "identity\n-   repo: local\n    hooks:\n    -   id: suitewise\n        name:" in wide
    assert "  # - id: off\n- repo: local\n" in with_hook(LAYOUTS["keys after"], "\n")


def test_the_next_commit_is_checked_without_the_environment_on_path(repo):
    assert repo.run("init").code == 0
    assert str(repo.root.parent) not in (repo.root / CONFIG_NAME).read_text()
    bare = {"PATH": os.pathsep.join({os.path.dirname(shutil.which(x)) for x in ("git", "bash")})}
    repo.stage({"-dash.spec.ts": spec(SLEEP)})
    assert repo.try_commit(env=bare).shown == ["WAIT-001 -dash.spec.ts:4"]
    repo.stage({"-dash.spec.ts": spec()})
    assert repo.try_commit(env=bare).code == 0


def test_a_committed_config_and_an_own_hook_go_on_working(repo):
    before = codecs.BOM_UTF8 + f"repos:\n{THEIRS}".replace("\n", "\r\n").encode()
    repo.commit({CONFIG_NAME: before, "web/a.txt": ""})
    repo.add_hook("echo my own hook ran")
    assert "pre-commit.legacy" in repo.run("init", folder="web").text
    assert is_one_insertion(before, (repo.root / CONFIG_NAME).read_bytes())
    repo.stage({SPEC: spec(SLEEP)})
    outcome = repo.try_commit()
    assert outcome.shown == [f"WAIT-001 {SPEC}:4"]
    assert "my own hook ran" in outcome.text
    assert "theirs" in outcome.text


def test_the_users_unstaged_edits_are_not_staged_for_them(repo):
    repo.commit({CONFIG_NAME: "repos: []\n"})
    repo.write({CONFIG_NAME: "repos: []\nfail_fast: true\n"})
    assert f"git add {CONFIG_NAME}" in repo.run("init").text
    assert repo.git("diff", "--cached").stdout == ""


def test_twice_is_harmless(repo):
    repo.run("init")
    before = everything(repo)
    assert repo.run("init").code == 0
    assert everything(repo) == before


def test_a_config_that_has_the_published_hook_is_left_alone(repo):
    text = "repos:\n- {repo: ../suitewise, rev: v1, hooks: [{id: suitewise-all}]}\n"
    repo.write({CONFIG_NAME: text})
    assert repo.run("init").code == 0
    assert (repo.root / CONFIG_NAME).read_text() == text
    assert (repo.root / ".git/hooks/pre-commit").exists()


def test_a_worktree_installs_into_the_shared_hooks_folder(repo, tmp_path):
    repo.git("worktree", "add", tmp_path / "side")
    repo.git("config", "core.hooksPath", repo.root / ".git/hooks")
    assert Repo(tmp_path / "side", create=False).run("init").code == 0
    assert "pre_commit" in (repo.root / ".git/hooks/pre-commit").read_text()


@pytest.mark.parametrize(
    ("files", "hooks_path", "advice"),
    [
        ({".husky/pre-commit": "npm test\n"}, None, ".husky/pre-commit:\n\n    suitewise hook\n"),
        ({}, "web/.husky/_", "web/.husky/pre-commit:\n\n    suitewise hook\n"),
        ({"package.json": '{"devDependencies": {"husky": "9"}}'}, None, ".husky/pre-commit"),
        ({"package.json": '{"husky": {}}'}, None, '"pre-commit": "suitewise hook"'),
        ({"lefthook.yml": ""}, None, "run: suitewise hook"),
        ({".config/lefthook.toml": ""}, None, 'run = "suitewise hook"'),
        ({}, ".githooks", "#!/bin/sh\n    suitewise hook"),
        ({".husky/pre-commit": "suitewise hook\n"}, None, "already runs"),
        ({".husky/pre-commit": "# suitewise hook\n"}, None, "add this"),
    ],
)
def test_other_managers_get_advice_and_no_change(repo, files, hooks_path, advice):
    repo.write(files)
    if hooks_path:
        repo.git("config", "core.hooksPath", hooks_path)
    before = everything(repo)
    outcome = repo.run("init")
    assert outcome.code == 0
    assert advice in outcome.text
    assert everything(repo) == before


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({CONFIG_NAME: "repos:\n\t- a\n"}, f"{CONFIG_NAME}:2: not valid YAML"),
        ({CONFIG_NAME: "repos: 3\n"}, "a list under `repos`"),
        ({CONFIG_NAME: THEIRS}, "migrate-config"),
        ({CONFIG_NAME: "x: &x []\nrepos: *x\n"}, "by hand"),
        ({CONFIG_NAME: "[" * 5000}, "not valid YAML"),
        ({".git/hooks/pre-commit": "a", ".git/hooks/pre-commit.legacy": "b"}, "would overwrite"),
    ],
)
def test_what_cannot_be_done_safely_is_one_line_and_no_change(repo, files, cause):
    repo.write(files)
    before = everything(repo)
    outcome = repo.run("init")
    assert (outcome.code, outcome.text.count("\n")) == (2, 1)
    assert cause in outcome.text
    assert everything(repo) == before


@pytest.mark.parametrize("command", ["init", "hook"])
def test_outside_a_repository(tmp_path, command):
    outcome = Repo(tmp_path, create=False).run(command)
    assert outcome.code == 2
    assert outcome.text.startswith("suitewise: not in a git repository")


def test_the_published_hooks_are_set_up_like_the_local_one():
    path = REPOSITORY / ".pre-commit-hooks.yaml"
    assert [hook["id"] for hook in load_manifest(str(path))] == ["suitewise", "suitewise-all"]
    local = yaml.safe_load(with_hook("", "\n"))["repos"][0]["hooks"][0]
    shared = local.keys() - {"id", "name", "entry", "language"}
    for hook in yaml.safe_load(path.read_text()):
        assert {key: hook[key] for key in shared} == {key: local[key] for key in shared}


def test_pre_commit_passes_on_every_kind_of_file_that_is_checked():
    scripts = [f"a.{suffix}" for suffix in ("ts", "tsx", "js", "jsx", "mts", "cts", "mjs", "cjs")]
    others = ["a.jsonl", "a.feature", ".github/workflows/a.yaml", ".gitlab-ci.yml", "compose.yml"]
    unsuffixed = ["ci/Dockerfile.e2e", "e2e.dockerfile", "Containerfile", "Jenkinsfile-nightly"]
    for name in (*scripts, *others, *unsuffixed):
        assert may_be_checked(f"/shop/{name}")
        assert re.search(FILES, name)
    assert re.search(FILES, "web/suitewise.config.json")
    assert not re.search(FILES, "README.md")

"""Real `git commit` runs, through a plain git hook and through pre-commit.

pre-commit installs suitewise from a git URL: that of a snapshot of this work tree. That takes the
package index, once for the whole file.
"""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.commits import (
    CONFIG,
    IMPORT,
    LONG_SLEEP,
    SLEEP,
    SPEC,
    Outcome,
    Repo,
    one_test,
    spec,
)
from tests.support.project import REPOSITORY

OLD = "tests/old.spec.ts"
NEW_SLEEP = [f"WAIT-001 {SPEC}:4"]


def pre_commit(repo, *args):
    command = [sys.executable, "-m", "pre_commit", *args]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, text=True)
    return Outcome(done.returncode, done.stdout + done.stderr)


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """Makes the text of a config that names one of the published hooks."""
    snapshot = Repo(tmp_path_factory.mktemp("published"))
    for folder in ("engine", "rules", "reports", "server", "hooks"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(REPOSITORY / folder, snapshot.root / folder, ignore=ignore)
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(REPOSITORY / name, snapshot.root)
    snapshot.git("add", "--all")
    url, rev = snapshot.root.as_uri(), snapshot.commit()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
        yield lambda id: f"repos:\n- {{repo: '{url}', rev: '{rev}', hooks: [{{id: {id}}}]}}\n"


@pytest.fixture(params=["plain", "pre-commit"])
def empty(request, tmp_path):
    """A repository with the hook installed and no commit."""
    repo = Repo(tmp_path / "shop")
    if request.param == "plain":
        repo.add_hook()
        repo.add_hook(name="pre-merge-commit")
    else:
        repo.stage({".pre-commit-config.yaml": request.getfixturevalue("published")("suitewise")})
        done = pre_commit(repo, "install", "--install-hooks", "-tpre-commit", "-tpre-merge-commit")
        assert done.code == 0, done.text
    repo.stage({"playwright.config.ts": CONFIG})
    return repo


@pytest.fixture
def repo(empty):
    empty.commit({OLD: spec(SLEEP), SPEC: spec()})
    return empty


only_pre_commit = pytest.mark.parametrize("empty", ["pre-commit"], indirect=True)


def blocked(outcome):
    assert bool(outcome.code) == bool(outcome.shown), outcome.text
    return outcome.shown


def test_a_first_commit(empty):
    empty.stage({"-a.spec.mts": spec(SLEEP)})
    assert blocked(empty.try_commit()) == ["WAIT-001 -a.spec.mts:4"]
    empty.stage({"-a.spec.mts": spec()})
    assert blocked(empty.try_commit()) == []


def test_only_the_staged_part_of_a_file_counts(repo):
    repo.stage({SPEC: spec(SLEEP)})
    repo.write({SPEC: spec()})
    assert blocked(repo.try_commit()) == NEW_SLEEP
    repo.stage({SPEC: spec("// staged"), OLD: spec(SLEEP, "// touched")})
    repo.write({SPEC: spec(SLEEP), "tests/untracked.spec.ts": spec(SLEEP)})
    assert blocked(repo.try_commit()) == []
    assert (repo.root / SPEC).read_text() == spec(SLEEP)


def test_commit_all_and_commit_of_a_path(repo):
    repo.write({SPEC: spec(SLEEP), OLD: spec(SLEEP, "// touched")})
    assert blocked(repo.try_commit("--all")) == NEW_SLEEP
    assert blocked(repo.try_commit("--", SPEC)) == NEW_SLEEP
    repo.git("add", SPEC)
    assert blocked(repo.try_commit("--", OLD)) == []


def test_amend(repo):
    assert blocked(repo.try_commit("--amend")) == []
    repo.stage({SPEC: spec(SLEEP)})
    assert blocked(repo.try_commit("--amend")) == NEW_SLEEP


def test_deletions_and_renames(repo):
    repo.git("mv", OLD, "tests/moved.spec.ts")
    assert blocked(repo.try_commit()) == []
    repo.commit({"suitewise.config.json": '{"preset": "qaiq"}'})
    repo.git("rm", "tests/moved.spec.ts")
    assert blocked(repo.try_commit()) == []
    repo.git("rm", "playwright.config.ts")
    assert [shown.split()[0] for shown in blocked(repo.try_commit())] == ["CI-005"]


def test_a_worktree(repo, tmp_path):
    repo.git("worktree", "add", tmp_path / "side")
    side = Repo(tmp_path / "side", create=False)
    side.write({SPEC: spec(SLEEP), OLD: spec(SLEEP, "// touched")})
    assert blocked(side.try_commit("--all")) == NEW_SLEEP
    side.stage({SPEC: spec("// mended")})
    assert blocked(side.try_commit("--all")) == []


@pytest.mark.parametrize("empty", ["plain"], indirect=True)
def test_a_hook_that_changes_folder_first(repo, tmp_path):
    repo.add_hook("cd tests && suitewise hook")
    repo.git("worktree", "add", tmp_path / "side")
    for place in (repo, Repo(tmp_path / "side", create=False)):
        place.stage({SPEC: spec(SLEEP), OLD: spec(SLEEP, "// touched")})
        assert blocked(place.try_commit()) == ["WAIT-001 cart.spec.ts:4"]


def diverge(repo, ours, theirs):
    repo.git("checkout", "-b", "side")
    repo.commit(theirs)
    repo.git("checkout", "main")
    repo.commit(ours)


def test_a_merge_without_conflict_brings_nothing_new(repo):
    diverge(repo, {SPEC: spec(SLEEP)}, {"tests/theirs.spec.ts": spec(LONG_SLEEP)})
    outcome = repo.attempt("merge", "--no-edit", "side")
    assert blocked(outcome) == []
    assert "suitewise" in outcome.text


def test_in_a_merge_new_means_absent_from_every_parent(repo):
    diverge(repo, {SPEC: spec(SLEEP)}, {SPEC: spec(LONG_SLEEP)})
    assert "CONFLICT" in repo.attempt("merge", "side").text
    both = IMPORT + one_test("adds", SLEEP, LONG_SLEEP)
    repo.stage({SPEC: both.replace(LONG_SLEEP, f"{LONG_SLEEP}\nawait page.pause();")})
    assert blocked(repo.try_commit()) == [f"HLT-104 {SPEC}:6"]
    repo.stage({SPEC: spec(SLEEP)})
    assert blocked(repo.try_commit()) == []


@only_pre_commit
def test_run_all_files_is_a_real_check(repo):
    assert blocked(pre_commit(repo, "run", "--all-files")) == [f"WAIT-001 {OLD}:4"]


@only_pre_commit
def test_from_ref_compares_with_the_merge_base(repo):
    diverge(repo, {OLD: spec(SLEEP, "// touched"), SPEC: spec(SLEEP)}, {OLD: spec()})
    assert blocked(pre_commit(repo, "run", "--from-ref=side", "--to-ref=HEAD")) == NEW_SLEEP


@only_pre_commit
def test_suitewise_all_blocks_on_old_findings(repo, published):
    repo.stage({".pre-commit-config.yaml": published("suitewise-all"), OLD: spec(SLEEP, "// x")})
    # The installed copy must do the work, not the one that the tests run in.
    system = {"PATH": os.pathsep.join({os.path.dirname(shutil.which(x)) for x in ("git", "bash")})}
    assert blocked(repo.try_commit(env=system)) == [f"WAIT-001 {OLD}:4"]


def test_a_commit_that_passes_still_names_its_new_warning(repo):
    repo.stage({SPEC: spec("await page.waitForLoadState('networkidle');")})
    outcome = repo.try_commit()
    assert outcome.code == 0
    assert f"warning[WAIT-003]: {SPEC}:4:" in outcome.text

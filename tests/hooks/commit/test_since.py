import json
import os
import re
import subprocess

import pytest

from tests.support.commits import (
    LONG_SLEEP,
    PAGE,
    SLEEP,
    SPEC,
    UNASSERTING_PAGE,
    USES_PAGE,
    Outcome,
    Repo,
    spec,
    suite,
)
from tests.support.project import REPOSITORY

OLD = "tests/old.spec.ts"


@pytest.fixture
def repo(tmp_path):
    repo = suite(tmp_path / "shop", {OLD: spec(SLEEP), SPEC: USES_PAGE, "pages/cart.ts": PAGE})
    repo.git("checkout", "-b", "work")
    return repo


def introduced(repo, *args, ref="main", folder="."):
    outcome = repo.run("check", "--since", ref, "--json", *args, folder=folder)
    assert outcome.code != 2, outcome.text
    document, _ = json.JSONDecoder().raw_decode(outcome.text, outcome.text.index("{"))
    return [f"{found['ruleId']} {found['path']}:{found['line']}" for found in document["findings"]]


def test_committed_unstaged_and_untracked_work_all_count(repo):
    assert introduced(repo) == []
    repo.commit({"tests/a.spec.ts": spec(SLEEP)})
    repo.write({OLD: spec(SLEEP, LONG_SLEEP), "tests/z.spec.ts": spec(SLEEP)})
    expected = ["WAIT-001 tests/a.spec.ts:4", f"WAIT-001 {OLD}:5", "WAIT-001 tests/z.spec.ts:4"]
    assert introduced(repo) == expected
    assert introduced(repo, "old.spec.ts", folder="tests") == ["WAIT-001 old.spec.ts:5"]


def test_what_the_other_branch_did_since_is_not_ours(repo):
    repo.commit({"README.md": "x"})
    repo.git("checkout", "main")
    repo.commit({OLD: spec()})
    repo.git("checkout", "work")
    assert introduced(repo) == []


def test_a_move_that_git_has_not_been_told_of(repo):
    (repo.root / OLD).rename(repo.root / "tests/new.spec.ts")
    assert introduced(repo) == introduced(repo, "tests/new.spec.ts") == []


def test_a_changed_page_object_reaches_an_untouched_spec(repo):
    repo.commit({"pages/cart.ts": UNASSERTING_PAGE})
    assert introduced(repo) == introduced(repo, "tests") == [f"ASR-001 {SPEC}:3"]
    assert repo.run("check", "--since", "main").code == 1


def test_a_changed_tsconfig_reaches_an_untouched_spec(repo):
    def alias(folder):
        return json.dumps({"compilerOptions": {"paths": {"@pages/*": [f"./{folder}/*"]}}})

    aliased = USES_PAGE.replace("../pages", "@pages")
    repo.commit({SPEC: aliased, "v2/cart.ts": UNASSERTING_PAGE, "tsconfig.json": alias("pages")})
    repo.write({"tsconfig.json": alias("v2")})
    assert introduced(repo, ref="HEAD") == [f"ASR-001 {SPEC}:3"]


def test_a_deleted_playwright_config_reaches_untouched_specs(repo):
    repo.commit({"playwright.config.ts": None})
    assert {found.split()[0] for found in introduced(repo)} == {"CI-005"}


def mended(repo, *args):
    text = repo.run("check", "--since", "main", "--json", *args).text
    document, _ = json.JSONDecoder().raw_decode(text, text.index("{"))
    return [f"{found['ruleId']} {found['path']}:{found['line']}" for found in document["mended"]]


REASONED = "// suitewise-disable-next-line WAIT-001 -- the vendor widget gives no signal"
NOT_MENDED = {
    "untouched": {"README.md": "x"},
    "shortened": {OLD: spec(SLEEP.replace("500", "100"))},
    "lengthened": {OLD: spec(LONG_SLEEP)},
    "suppressed": {OLD: spec(REASONED, SLEEP)},
    "renamed": {OLD: None, "tests/new.spec.ts": spec(SLEEP)},
    "moved to another file": {OLD: spec(), "other/new.spec.ts": spec(SLEEP)},
    "excluded": {"suitewise.config.json": json.dumps({"exclude": [OLD]})},
    "switched off": {"suitewise.config.json": '{"rules": {"WAIT-001": "off"}}'},
    "made unreadable": {OLD: spec(SLEEP) + "//" + "x" * 3_000_000},
}


@pytest.mark.parametrize("case", NOT_MENDED)
def test_this_mends_nothing(repo, case):
    repo.commit(NOT_MENDED[case])
    assert mended(repo) == mended(repo, "tests") == []


@pytest.mark.parametrize("content", [spec(), None])
def test_what_was_mended_is_counted(repo, content):
    repo.commit({OLD: content})
    assert mended(repo) == mended(repo, "tests") == [f"WAIT-001 {OLD}:4"]
    assert mended(repo, "pages") == []
    outcome = repo.run("check", "--since", "main")
    assert outcome.code == 0
    assert "Mended or removed since then: 1 finding." in outcome.text
    assert '"mended"' not in repo.run("check", "--json").text


def test_a_page_object_can_mend_an_untouched_spec(repo):
    repo.commit({"pages/cart.ts": PAGE.replace("async open() { await this.page.goto('/cart'); }", "open() {}")})  # fmt: skip
    assert mended(repo) == [f"WAIT-102 {SPEC}:5"]


def test_the_gitlab_recipe_blames_nobody_else_in_either_kind_of_pipeline(repo):
    page = (REPOSITORY / "docs/ci.md").read_text()
    (command,) = re.findall(r"- (suitewise check .*CI_MERGE_REQUEST.*)", page)

    def pipeline(target):
        variables = {
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": fork,
            "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": target,
        }
        options = {"cwd": repo.root, "env": os.environ | variables, "capture_output": True}
        done = subprocess.run(["sh", "-c", command], text=True, **options)
        return Outcome(done.returncode, done.stdout).shown

    fork = repo.git("rev-parse", "HEAD").stdout.strip()
    repo.commit({"tests/ours.spec.ts": spec(SLEEP)})
    assert pipeline(target="") == ["WAIT-001 tests/ours.spec.ts:4"]
    repo.git("checkout", "main")
    target = repo.commit({"tests/theirs.spec.ts": spec(LONG_SLEEP)})
    repo.git("checkout", "--detach")
    repo.git("merge", "--no-edit", "work")
    assert pipeline(target) == ["WAIT-001 tests/ours.spec.ts:4"]


def test_many_files_on_several_cores(repo):
    repo.commit({f"tests/{number}.spec.ts": spec(SLEEP) for number in range(60)})
    repo.write({"tests/31.spec.ts": spec(SLEEP, SLEEP)})
    assert introduced(repo, "--jobs", "2", ref="HEAD") == ["WAIT-001 tests/31.spec.ts:5"]


def test_bad_input_is_one_line(repo, tmp_path):
    (tmp_path / "plain").mkdir()
    outside = Repo(tmp_path / "plain", create=False).run("check", "--since", "main")
    assert outside.code == 2
    assert outside.text.endswith("is in no repository\n")
    assert repo.run("check", "--since", "mian") == (
        2,
        "suitewise: mian: no such branch, tag or commit\n",
    )


def test_a_partial_clone_is_never_filled_in(repo, tmp_path):
    repo.commit({OLD: spec(SLEEP, "// touched")})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "--filter=blob:none", repo.root.as_uri(), tmp_path / "clone")
    clone = Repo(tmp_path / "clone", create=False)
    if (
        clone.attempt("cat-file", "-e", f"origin/main:{OLD}", env={"GIT_NO_LAZY_FETCH": "1"}).code
        == 0
    ):
        pytest.skip("this git is too old to know GIT_NO_LAZY_FETCH")
    outcome = clone.run("check", "--since", "origin/main")
    assert outcome.code == 2
    assert "partial clone" in outcome.text
    clone.git("fetch", "--refetch", "--no-filter")
    assert introduced(clone, ref="origin/main") == []


def test_a_config_that_was_always_missing_is_not_new_in_a_new_first_spec(repo):
    repo.commit({"playwright.config.ts": None})
    repo.write({"tests/a.spec.ts": spec()})
    assert "CI-005" in repo.run("check", "tests/a.spec.ts").text
    assert introduced(repo, ref="HEAD") == []

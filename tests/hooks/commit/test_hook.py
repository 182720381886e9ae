"""What the hook judges, and what it says."""

import json
import re
import subprocess
import sys

import pytest

from tests.support.commits import LONG_SLEEP, SLEEP, SPEC, spec, suite

OLD = "tests/old.spec.ts"
IDLE = "await page.waitForLoadState('networkidle');"
READ_ONCE = "expect(await page.getByRole('alert').isVisible()).toBe(true);"
NO_REASON = "// suitewise-disable-next-line WAIT-001"
WRONG_SCORE = '{"scenario":"a","quality":{"impact":1,"coverage":1,"criticality":1,"diagnostic":1,"score":99,"note":""}}\n'


@pytest.fixture
def repo(tmp_path):
    return suite(tmp_path / "shop", {OLD: spec(SLEEP), SPEC: spec()})


def test_with_nothing_to_say_it_says_nothing(repo):
    assert repo.run("hook") == repo.run("hook", "--all") == repo.run("hook", "--") == (0, "")
    jest = "test('waits', async () => { await new Promise(r => setTimeout(r, 5)); });\n"
    repo.stage({"README.md": "x", "src/a.test.ts": jest, OLD: None, SPEC: spec("// fine")})
    assert repo.run("hook") == repo.run("hook", OLD, "README.md") == (0, "")


def test_it_shows_the_blocker_and_the_way_past_it_and_counts_the_rest(repo):
    repo.commit({OLD: spec(SLEEP, IDLE)})
    repo.stage({OLD: spec(SLEEP, LONG_SLEEP, IDLE)})
    outcome = repo.run("hook")
    assert outcome.shown == [f"WAIT-001 {OLD}:5"]
    assert "suitewise explain WAIT-001" in outcome.text
    assert outcome.text.splitlines()[-1] == (
        "suitewise: 1 finding blocks this commit."
        " 2 other findings in these files (1 old, 1 of lower severity); see `suitewise check`."
    )
    line, directive = re.search(r"above line (\d+).*\n *(.*)", outcome.text).groups()
    lines = (repo.root / OLD).read_text().splitlines()
    for reason, code in (("<why>", 1), ("the vendor widget gives no signal", 0)):
        added = directive.replace("<why>", reason)
        repo.stage({OLD: "\n".join([*lines[: int(line) - 1], added, *lines[int(line) - 1 :]])})
        assert repo.run("hook").code == code


def test_a_new_warning_is_named_and_an_old_one_is_counted(repo):
    repo.commit({SPEC: spec(IDLE)})
    repo.stage({SPEC: spec(IDLE, READ_ONCE)})
    for args in ([], [SPEC], ["--all"], ["--since", "HEAD"]):
        code, text = repo.run("hook", *args)
        warning, summary = text.splitlines()
        assert code == 0
        assert warning.startswith(f"warning[WAIT-002]: {SPEC}:5:")
        assert summary == (
            "suitewise: 1 new warning does not block."
            " 1 other finding in these files (1 of lower severity); see `suitewise check`."
        )


def test_a_warning_that_blocks_is_shown_with_its_fix(repo):
    repo.commit({"suitewise.config.json": '{ "failOn": "warning" }'})
    repo.stage({SPEC: spec(READ_ONCE)})
    code, text = repo.run("hook")
    assert code == 1
    assert re.search(r"help.*toBeVisible.*\(quick fix in the editor\)", text)


def test_many_new_warnings_are_cut_short(repo):
    repo.stage({SPEC: spec(*[IDLE] * 25)})
    text = repo.run("hook").text
    assert text.count("WAIT-003") == 20
    assert "25 new warnings do not block (the first 20 are shown)." in text


def test_invalid_records_block_in_a_staged_file_however_old(repo):
    repo.commit({OLD: spec(NO_REASON, SLEEP), "a.jsonl": WRONG_SCORE})
    repo.stage({SPEC: spec("// touched")})
    assert repo.blockers() == []
    repo.stage({OLD: spec(NO_REASON, SLEEP, "// touched"), "a.jsonl": WRONG_SCORE + "{}\n"})
    assert {shown[:3] for shown in repo.blockers()} == {"QLT", "SUP"}


def test_a_named_file_with_no_staged_change_is_judged_in_full(repo):
    repo.write({"tests/untracked.spec.ts": spec(SLEEP)})
    assert repo.blockers(OLD) == repo.blockers("tests") == [f"WAIT-001 {OLD}:4"]
    assert repo.blockers("tests/untracked.spec.ts") == ["WAIT-001 tests/untracked.spec.ts:4"]
    repo.stage({OLD: spec(SLEEP, "// touched"), SPEC: spec(SLEEP)})
    assert repo.blockers(OLD) == []
    assert repo.blockers("--all", OLD) == [f"WAIT-001 {OLD}:4"]


def test_silence_about_a_named_file_is_not_taken_for_its_unstaged_edits(repo):
    repo.write({SPEC: spec(SLEEP)})
    note = f"note: {SPEC} has unstaged changes, which count only after `git add`\n"
    assert repo.run("hook", SPEC) == (0, note)


def test_paths_are_taken_from_and_shown_for_the_working_directory(repo):
    repo.stage({SPEC: spec(SLEEP)})
    assert repo.run("hook", "cart.spec.ts", folder="tests").shown == ["WAIT-001 cart.spec.ts:4"]


def test_odd_names_stay_names(repo):
    names = ["--all.spec.ts", "[id] é*.spec.ts", "two\nlines.spec.ts"]
    repo.stage(dict.fromkeys(names, spec(SLEEP)))
    assert len(repo.blockers()) == 3
    assert [len(repo.blockers("--", name)) for name in names] == [1, 1, 1]


def test_a_new_link_to_an_old_spec_adds_nothing(repo):
    (repo.root / "tests/link.spec.ts").symlink_to("old.spec.ts")
    repo.git("add", "--all")
    assert repo.blockers() == repo.blockers("tests/link.spec.ts") == []


@pytest.mark.parametrize(
    ("config", "rules"),
    [
        ({"exclude": ["tests"]}, []),
        ({"rules": {"WAIT-001": "warning"}}, []),
        ({"failOn": "warning"}, ["WAIT-001", "LOC-001"]),
    ],
)
def test_the_config_holds_for_staged_and_named_files(repo, config, rules):
    repo.commit({"suitewise.config.json": json.dumps(config)})
    repo.stage({SPEC: spec(SLEEP, "await page.locator('.row > a').click();")})
    assert [shown.split()[0] for shown in repo.blockers()] == rules
    assert repo.blockers(SPEC) == repo.blockers()


def test_a_config_counts_once_it_is_staged_or_ignored(repo):
    repo.stage({SPEC: spec(SLEEP)})
    repo.write({"suitewise.config.json": '{"rules": {"WAIT-001": "off"}}'})
    outcome = repo.run("hook")
    assert outcome.code == 1
    assert "suitewise.config.json has unstaged changes" in outcome.text
    repo.write({".git/info/exclude": "suitewise.config.json\n"})
    assert repo.blockers() == []


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["nope.ts"], "nope.ts: no such file"),
        (["../elsewhere.ts"], "outside the repository"),
        (["--since", "mian"], "mian: no such branch"),
        (["--since=--output=x"], "cannot start with a dash"),
        ([], "suitewise.config.json"),
    ],
)
def test_bad_input_is_one_line(repo, args, cause):
    repo.stage({"suitewise.config.json": '{"presett": 1}'})
    outcome = repo.run("hook", *args)
    assert (outcome.code, outcome.text.count("\n")) == (2, 1)
    assert cause in outcome.text


def test_what_could_not_be_read_is_told_and_does_not_block(repo):
    huge = spec(SLEEP) + "//" + "x" * 3_000_000
    repo.stage({"tests/huge.spec.ts": huge, SPEC: spec() + "const = ;\n"})
    outcome = repo.run("hook")
    assert outcome.code == 0
    assert "tests/huge.spec.ts: larger than 2 MB" in outcome.text
    assert f"{SPEC}: partly read" in outcome.text


def test_since_compares_with_the_merge_base(repo):
    repo.git("checkout", "-b", "work")
    repo.commit({OLD: spec(SLEEP, LONG_SLEEP)})
    repo.git("checkout", "main")
    repo.commit({OLD: spec()})
    repo.git("checkout", "work")
    repo.stage({SPEC: spec(SLEEP)})
    assert repo.blockers("--since", "main") == [f"WAIT-001 {SPEC}:4", f"WAIT-001 {OLD}:5"]
    assert repo.blockers("--since", "HEAD", OLD) == []


def test_a_range_whose_end_is_not_checked_out_is_read_from_git(repo, monkeypatch):
    repo.git("checkout", "-b", "work")
    repo.commit({SPEC: spec(SLEEP)})
    repo.git("checkout", "main")
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "main")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "work")
    assert repo.blockers(SPEC) == [f"WAIT-001 {SPEC}:4"]


def test_it_changes_no_file(repo):
    repo.stage({SPEC: spec(SLEEP)})
    repo.write({OLD: spec(SLEEP)})

    def state():
        return {path: path.stat().st_mtime_ns for path in repo.root.rglob("*")}

    before = state()
    assert repo.blockers()
    assert state() == before


def test_a_clean_commit_loads_nothing_heavy_and_leaves_head_unread(repo):
    repo.stage({SPEC: spec("// touched")})
    program = "import sys; from suitewise_hooks.main import run; run(['hook']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=repo.root, text=True)
    heavy = {"pygls", "pydantic", "rich", "yaml", "pathspec", "suitewise.baseline.comparison"}
    assert "suitewise.workspace" in loaded.split()
    assert heavy.isdisjoint(loaded.split())

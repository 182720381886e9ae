"""The formats and filters of `check` that make a long result manageable."""

import pytest

from tests.support.command_line import CONFIG, spec, suitewise
from tests.support.project import git, init_repository, write_files
from tests.support.reports import HOSTILE, assert_inert

SLEEP = "await page.waitForTimeout(500);"
IDLE = "await page.waitForLoadState('networkidle');"
NTH = "await page.getByRole('row').nth(3).click();"
READ = "expect(await page.getByRole('alert').textContent()).toBe('Saved');"
DROPPED = "expect(page.getByRole('alert')).toBeVisible();"


@pytest.fixture
def suite(tmp_path):
    files = {"a.spec.ts": spec(IDLE, NTH), "z.spec.ts": spec(SLEEP)}
    return write_files(tmp_path, {"playwright.config.ts": CONFIG, **files})


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr("suitewise_hooks.commands.check.is_terminal", lambda _: True)


def check(suite, *args):
    return suitewise("check", *args, cwd=suite)


def ids(suite, *args):
    return [each["ruleId"] for each in check(suite, "--json", *args).json["findings"]]


def test_concise_has_one_line_for_each_finding(suite):
    outcome = check(suite, "--format", "concise")
    lines = outcome.out.split("\n\n")[0].splitlines()
    assert [line.split("] ")[0] for line in lines] == [
        "a.spec.ts:4:31: warning[WAIT-003",
        "a.spec.ts:5:31: warning[LOC-002",
        "z.spec.ts:4:14: error[WAIT-001",
    ]
    assert outcome.code == 1 and "Not measured: risk coverage" in outcome.out


def test_summary_counts_by_rule_and_puts_the_file_with_an_error_first(suite):
    rules, files, _ = check(suite, "--format", "summary").out.split("\n\n")
    assert rules.splitlines()[1].split() == ["1", "error", "WAIT-001", "Hardcoded", "wait"]
    assert files.splitlines()[1:] == ["  z.spec.ts  1 error", "  a.spec.ts  2 warnings"]


def test_summary_counts_the_rules_that_get_no_line(suite, monkeypatch):
    monkeypatch.setattr("suitewise_hooks.short_text._MOST_RULES", 1)
    assert "Also warning: LOC-002 (1), WAIT-003 (1)\n" in check(suite, "--format", "summary").out


@pytest.mark.parametrize("form", ["concise", "summary"])
def test_short_formats_hide_no_gap_and_keep_names_inert(suite, form):
    excuse = "// suitewise-disable-next-line WAIT-001 -- the widget gives no signal"
    large = spec() + "//" + "x" * 2_100_000
    files = {f"{HOSTILE}.spec.ts".replace("/", ""): spec(SLEEP), "large.spec.ts": large}
    out = check(
        write_files(suite, {**files, "b.spec.ts": spec(excuse, SLEEP)}), "--format", form
    ).out
    assert "Skipped (1)\n  large.spec.ts" in out and "Suppressed: 1 finding" in out
    assert_inert(out)


def test_families_and_rules_are_selected_and_ignored(suite):
    assert ids(suite, "--select", "wait") == ["WAIT-003", "WAIT-001"]
    assert ids(suite, "--ignore", "WAIT") == ["LOC-002"]
    assert ids(suite, "--select", "WAIT,LOC-002", "--ignore", "WAIT-003") == ["LOC-002", "WAIT-001"]
    assert check(suite, "--ignore", "WAIT-001").code == 0
    assert "did you mean" in check(suite, "--ignore", "WIAT").failure
    assert "WAIT-999" in check(suite, "--ignore", "WAIT-999").failure


def test_a_directive_of_an_ignored_rule_is_not_called_unused(suite):
    excuse = "// suitewise-disable-next-line WAIT-001 -- the widget gives no signal"
    write_files(suite, {"z.spec.ts": spec(excuse, SLEEP)})
    assert ids(suite, "--ignore", "WAIT") == ["LOC-002"]


@pytest.mark.parametrize("form", ["text", "concise", "summary", "json", "sarif", "github"])
def test_min_severity_hides_lower_findings_and_says_so(suite, form):
    outcome = check(suite, "--min-severity", "error", "--format", form)
    assert "z.spec.ts" in outcome.out and "a.spec.ts" not in outcome.out
    assert "Hidden by --min-severity: 2 warnings." in outcome.out + outcome.err


def test_hiding_changes_neither_the_score_nor_the_exit_code(suite):
    hidden = check(suite, "--json", "--min-severity", "error").json
    assert hidden["dimensions"] == check(suite, "--json").json["dimensions"]
    assert check(suite, "a.spec.ts", "--min-severity", "error", "--fail-on", "warning").code == 1


def test_a_long_result_on_a_terminal_shows_the_errors_and_then_the_summary(suite, terminal):
    assert "warning[LOC-002]" in check(suite).out
    write_files(suite, {"a.spec.ts": spec(*[NTH] * 30)})
    out = check(suite).out
    assert out.startswith("error[WAIT-001]") and "warning[" not in out
    assert "30  warning  LOC-002" in out
    assert out.splitlines()[-1].startswith("Shown above: 1 error, of 31 findings. For all, add")
    assert check(suite, "--format", "text").out.count("warning[LOC-002]") == 30
    assert check(suite, "--select", "LOC").out.count("warning[LOC-002]") == 25


def test_a_pipe_gets_everything(suite):
    out = check(write_files(suite, {"a.spec.ts": spec(*[NTH] * 30)})).out
    assert out.count("warning[LOC-002]") == 30


def test_a_finding_names_its_test(suite):
    text = (
        "import { test } from '@playwright/test';\ntest.describe('cart', () => {\n"
        f"test('adds', async ({{ page }}) => {{ await test.step('s', async () => {{ {SLEEP} }}); }});\n"
        f"test.afterEach(async ({{ page }}) => {{ {SLEEP} }});\n}});"
    )
    found = check(write_files(suite, {"z.spec.ts": text}), "--json", "--select", "WAIT-001").json
    assert [each["test"] for each in found["findings"]] == ["cart > adds", None]


def test_offered_fixes_are_made_only_on_request(suite):
    path = write_files(suite, {"z.spec.ts": spec(READ, DROPPED)}) / "z.spec.ts"
    assert "1 more can be fixed with --fix --unsafe-fixes" in check(suite, path).out
    assert "needs --fix" in check(suite, "--unsafe-fixes").failure
    check(suite, "--fix")
    assert path.read_text() == spec(READ, f"await {DROPPED}")
    assert "may change what a test does" in check(suite, path, "--fix", "--unsafe-fixes").out
    assert "await expect(page.getByRole('alert')).toHaveText('Saved');" in path.read_text()


@pytest.mark.parametrize(
    ("args", "gone", "kept"),
    [(("--select", "ASR-106"), READ, DROPPED), (("--min-severity", "error"), DROPPED, READ)],
)
def test_filters_limit_the_fixes_and_the_diff_shows_the_same(suite, args, gone, kept):
    path = init_repository(write_files(suite, {"z.spec.ts": spec(READ, DROPPED)})) / "z.spec.ts"
    diff = check(suite, "--diff", "--unsafe-fixes", *args).out
    assert path.read_text() == spec(READ, DROPPED)
    check(suite, "--fix", "--unsafe-fixes", *args)
    assert f"  {kept}" in path.read_text() and f"  {gone}" not in path.read_text()
    (suite / "fixes.diff").write_text(diff)
    git(suite, "apply", "--reverse", "fixes.diff")
    assert path.read_text() == spec(READ, DROPPED)

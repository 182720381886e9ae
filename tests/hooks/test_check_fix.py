import pytest

from suitewise import Severity
from suitewise_hooks.fix import Wanted, write_fixes
from suitewise_hooks.suite import Suite
from tests.support.command_line import CONFIG, spec, suitewise
from tests.support.project import git, init_repository, write_files

DROPPED = "expect(page).toHaveTitle('Shop');"
SLEEP = "await page.waitForTimeout(500);"


@pytest.fixture
def suite(tmp_path):
    return write_files(tmp_path, {"playwright.config.ts": CONFIG})


def test_fix_reports_what_remains(suite):
    write_files(suite, {"a.spec.ts": spec(DROPPED, SLEEP)})
    assert "1 can be fixed with --fix." in suitewise("check", cwd=suite).out
    code, out, _ = suitewise("check", "--fix", cwd=suite)
    assert (suite / "a.spec.ts").read_text() == spec(f"await {DROPPED}", SLEEP)
    assert code == 1
    assert {"Checked 2 files: 1 error.", "Fixed 1 finding in 1 file."} <= set(out.splitlines())
    assert "Nothing was fixed." in suitewise("check", "--fix", cwd=suite).out


def test_fix_keeps_to_the_selected_rules_and_keeps_json_clean(suite):
    write_files(suite, {"a.spec.ts": spec("page.reload();", DROPPED)})
    outcome = suitewise("check", "--fix", "--json", "--select", "ASR-004", cwd=suite)
    assert (suite / "a.spec.ts").read_text() == spec("page.reload();", f"await {DROPPED}")
    assert (outcome.code, outcome.json["findings"]) == (0, [])
    assert outcome.err == "Fixed 1 finding in 1 file.\n"


def test_fix_removes_what_is_left_from_debugging(suite):
    focused = spec("await page.pause();").replace("test(", "test.only(")
    write_files(suite, {"a.spec.ts": focused})
    assert suitewise("check", "--fix", cwd=suite).code == 0
    assert (suite / "a.spec.ts").read_text() == spec()


def test_fix_keeps_a_directive_whose_line_is_commented_out(suite):
    text = spec(
        "// suitewise-disable-next-line WAIT-001 -- the fade gives no signal", f"// {SLEEP}"
    )
    write_files(suite, {"a.spec.ts": text})
    assert "SUP-102" in suitewise("check", "--fix", cwd=suite).out
    assert (suite / "a.spec.ts").read_text() == text


def test_a_file_that_cannot_be_written_does_not_stop_the_others(suite):
    write_files(suite, {"a.spec.ts": spec(DROPPED), "b.spec.ts": spec(DROPPED)})
    (suite / "a.spec.ts").chmod(0o444)
    assert suitewise("check", "--fix", cwd=suite).failure == (
        "a.spec.ts: cannot be written: the file is read-only (fixed 1 finding in 1 file)"
    )
    assert (suite / "a.spec.ts").read_text() == spec(DROPPED)
    assert (suite / "b.spec.ts").read_text() == spec(f"await {DROPPED}")


@pytest.mark.parametrize(
    "saved",
    [
        str,
        str.rstrip,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text.replace("  ", "\t"),
    ],
    ids=["plain", "no last newline", "CRLF", "BOM and tabs"],
)
def test_diff_changes_nothing_and_git_applies_it(suite, saved):
    path = (
        write_files(init_repository(suite), {"é b.spec.ts": saved(spec(DROPPED))}) / "é b.spec.ts"
    )
    code, out, err = suitewise("check", "--diff", "--fix", cwd=suite)
    assert path.read_bytes().decode() == saved(spec(DROPPED))
    assert code == 1
    assert "The diff would fix 1 finding in 1 file." in err
    git(suite, "apply", write_files(suite, {"fixes.diff": out}) / "fixes.diff")
    assert path.read_bytes().decode() == saved(spec(f"await {DROPPED}"))


@pytest.mark.parametrize("flags", ["--diff", "--json", "--format sarif", "--format github", ""])
def test_a_password_is_masked_even_where_another_rule_shows_the_line(suite, flags):
    write_files(suite, {"a.spec.ts": spec("page.getByLabel('Password').fill('Tr0ub4dor&3x');")})
    _, out, err = suitewise("check", "--select", "WAIT-102", *flags.split(), cwd=suite)
    assert "a.spec.ts" in out
    assert "Tr0ub4dor" not in out + err


def test_with_since_only_new_findings_are_fixed(suite):
    write_files(init_repository(suite), {"a.spec.ts": spec(DROPPED), "b.spec.ts": spec(DROPPED)})
    git(suite, "add", ".")
    git(suite, "commit", "-m", "old")
    write_files(suite, {"a.spec.ts": spec("await page.pause();", DROPPED, "page.reload();")})
    diff = suitewise("check", "--since", "main", "--diff", cwd=suite).out
    assert "+  await page.reload();" in diff and f"await {DROPPED}" not in diff
    assert suitewise("check", "--since", "main", "--fix", cwd=suite).code == 0
    assert (suite / "a.spec.ts").read_text() == spec(DROPPED, "await page.reload();")
    assert (suite / "b.spec.ts").read_text() == spec(DROPPED)


def test_diff_gives_one_count_which_includes_the_fixes_that_others_lead_to(suite):
    needless = "await page.waitForLoadState('domcontentloaded');"
    write_files(suite, {"a.spec.ts": spec("page.goto('/');", needless, f"await {DROPPED}")})
    assert "1 can be fixed" in suitewise("check", cwd=suite).out
    err = suitewise("check", "--diff", cwd=suite).err
    assert "The diff would fix 2 findings in 1 file." in err
    assert "can be fixed" not in err and "cannot be applied" not in err
    assert "Fixed 2 findings in 1 file." in suitewise("check", "--fix", cwd=suite).out


def test_a_save_between_the_check_and_the_fix_does_not_misplace_it(suite, monkeypatch):
    path = write_files(suite, {"a.spec.ts": spec(DROPPED)}) / "a.spec.ts"
    monkeypatch.chdir(suite)
    run = Suite(["."], 1)
    report = run.check(run.workspace())
    path.write_text(spec("console.log(1);", DROPPED))
    write_fixes(run, report, Wanted(Severity.INFO, unsafe=False))
    assert path.read_text() == spec("console.log(1);", f"await {DROPPED}")


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (spec(DROPPED).encode("utf-16"), "the file is not saved as UTF-8"),
        (spec("// café", DROPPED).encode("latin-1"), "the file is not saved as UTF-8"),
        (spec(DROPPED).replace("\n", "\r").encode(), "the file has lines that end in a lone CR"),
        (spec("page.getByLabel('Password').fill('Tr0ub4dor&3x');").encode(), "it masks a password"),
        (spec("// \x1b[0m", DROPPED).encode(), "it masks a password or spells out a control"),
    ],
    ids=["UTF-16", "Latin-1", "lone CR", "password", "escape"],
)
def test_diff_names_the_files_that_it_cannot_be_applied_to(suite, data, why):
    (suite / "a.spec.ts").write_bytes(data)
    _, out, err = suitewise("check", "--diff", cwd=suite)
    assert "+  await " in out
    assert f"The diff of a.spec.ts cannot be applied, as {why}" in err

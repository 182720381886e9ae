import json
import os
import subprocess
import sys

import pytest

from tests.support.command_line import CONFIG, spec, suitewise
from tests.support.project import git, init_repository, write_files
from tests.support.reports import FORBIDDEN_KEYS, HOSTILE, assert_inert, keys_in
from tests.support.sarif import only_run

SLEEP = "await page.waitForTimeout(500);"
IDLE = "await page.waitForLoadState('networkidle');"
EXCUSE = "// suitewise-disable-next-line WAIT-001 -- the widget gives no signal"
TOO_LARGE = spec() + "//" + "x" * 2_100_000


@pytest.fixture
def suite(tmp_path):
    return write_files(tmp_path, {"playwright.config.ts": CONFIG})


def check(suite, *args, **files):
    write_files(suite, {f"{name}.spec.ts": text for name, text in files.items()})
    return suitewise("check", *args, cwd=suite)


def found(outcome):
    return [(entry["path"], entry["line"], entry["ruleId"]) for entry in outcome.json["findings"]]


def test_a_report_has_frames_exceptions_a_summary_and_questions(suite):
    code, out, err = check(suite, a=spec(SLEEP, IDLE, EXCUSE, SLEEP), big=TOO_LARGE)
    assert (code, err) == (1, "")
    parts = [
        "error[WAIT-001]: ",
        " --> a.spec.ts:4:",
        f"4 |   {SLEEP}",
        "warning[WAIT-003]: ",
        "Suppressed (1)\n  a.spec.ts:7  WAIT-001  the widget gives no signal\n",
        "Skipped (1)\n  big.spec.ts  larger than 2 MB\n",
        "Checked 2 files and skipped 1: 1 error, 1 warning.",
        "Not measured\n  - 1 skipped file",
        "Open questions\n  ? 2 waits",
    ]
    places = [out.index(part) for part in parts]
    assert places == sorted(places)


def test_no_findings_is_no_approval(suite):
    code, out, _ = check(suite, a=spec())
    assert code == 0
    assert out.startswith(
        "Checked 2 files: no findings.\n"
        "Understood 1 of 1 awaited call (100%) in Playwright tests.\n\nNot measured\n"
    )
    assert out.endswith("?\n")


def test_many_findings_are_tallied_by_rule(suite):
    assert "By rule\n  30  error    WAIT-001  " in check(suite, a=spec(*[SLEEP] * 30)).out


@pytest.mark.parametrize(
    ("config", "flags", "code"),
    [
        ({}, [], 0),
        ({}, ["--fail-on", "warning"], 1),
        ({}, ["--fail-on", "info"], 1),
        ({"failOn": "warning"}, [], 1),
        ({"failOn": "warning"}, ["--fail-on", "error"], 0),
    ],
)
def test_the_exit_code_for_a_warning(suite, config, flags, code):
    write_files(
        suite, {"e2e/suitewise.config.json": json.dumps(config), "e2e/a.spec.ts": spec(IDLE)}
    )
    assert check(suite, *flags).code == code


def test_select_runs_exactly_the_rules_named_whatever_the_preset(suite):
    text = spec(SLEEP, IDLE, "await page.pause();")
    flags = ["--json", "--preset", "qaiq", "--select", "hlt-104,WAIT-003", "--select", "CI-002"]
    assert [rule for _, _, rule in found(check(suite, *flags, a=text))] == ["WAIT-003", "HLT-104"]


def test_paths_may_surround_a_flag_and_start_with_a_dash(suite):
    write_files(suite, {name: spec(SLEEP) for name in ("a.spec.ts", "b.spec.ts", "-c.spec.ts")})
    assert len(found(check(suite, "a.spec.ts", "--json", "b.spec.ts"))) == 2
    assert found(check(suite, "--json", "--", "-c.spec.ts")) == [("-c.spec.ts", 4, "WAIT-001")]


def test_paths_are_relative_to_the_working_directory(suite):
    write_files(suite, {"e2e/a.spec.ts": spec(SLEEP), "src/app.ts": ""})
    outcome = suitewise("check", "--json", "../e2e", cwd=suite / "src")
    assert found(outcome) == [("../e2e/a.spec.ts", 4, "WAIT-001")]


def test_a_folder_with_nothing_to_check_is_a_failure(suite):
    write_files(suite, {"src/app.ts": "export const a = 1;"})
    assert check(suite, "src").failure.startswith("src: nothing to check")


def test_paths_that_add_nothing_are_named(suite):
    write_files(suite, {"src/app.ts": "", "dist/a.spec.ts": spec(SLEEP), "a.spec.ts": spec()})
    code, out, _ = check(suite, "src/app.ts", "dist/a.spec.ts")
    assert code == 0
    assert "Not checked: src/app.ts: it is not suite code." in out
    assert "Not checked: dist/a.spec.ts: it is excluded." in out
    outcome = check(suite, "--json", "a.spec.ts", "src")
    assert outcome.json["filesScanned"] == 1
    assert outcome.err == "Not checked: src: it holds no suite code.\n"


def test_a_folder_whose_only_file_was_skipped_lists_it(suite):
    write_files(suite, {"e2e/big.spec.ts": TOO_LARGE})
    code, out, _ = check(suite, "e2e")
    assert code == 0
    assert "e2e/big.spec.ts  larger than 2 MB" in out


def test_code_hosts_get_paths_from_the_top_of_the_repository(suite):
    write_files(init_repository(suite), {"e2e/a.spec.ts": spec(SLEEP, EXCUSE, SLEEP)})
    code, out, _ = suitewise("check", "--format", "github", cwd=suite / "e2e")
    assert code == 1
    assert out.startswith("::error title=suitewise (WAIT-001),file=e2e/a.spec.ts,line=4,")
    assert "the widget gives no signal" in out
    results = only_run(suitewise("check", "--format", "sarif", cwd=suite / "e2e").json)["results"]
    place = results[0]["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "e2e/a.spec.ts"
    assert [len(result["suppressions"]) for result in results] == [0, 1]


def test_sarif_fingerprints_outlive_reformatting(suite):
    def fingerprint(text):
        (result,) = only_run(check(suite, "--format", "sarif", a=text).json)["results"]
        return result["partialFingerprints"]

    moved = spec("await page.goto('/');", "await page\n.waitForTimeout( 500 );").replace("'", '"')
    assert fingerprint(spec(SLEEP)) == fingerprint(moved)


def test_since_lists_only_what_is_new_and_scores_nothing(suite):
    write_files(init_repository(suite), {"a.spec.ts": spec(SLEEP)})
    git(suite, "add", ".")
    git(suite, "commit", "-m", "old")
    assert check(suite, "--since", "main").code == 0
    outcome = check(suite, "--since", "main", "--json", b=spec("await page.waitForTimeout(9);"))
    assert (outcome.code, found(outcome)) == (1, [("b.spec.ts", 4, "WAIT-001")])
    assert outcome.json["hygieneScore"] is None
    assert check(suite, "--since", "nowhere").failure.startswith("nowhere: no such branch")


@pytest.mark.parametrize(
    "args",
    [["check"], ["check", "--format", "sarif"], ["score"], ["suppressions"], ["rules"]],
    ids=" ".join,
)
def test_no_output_has_a_forbidden_key(suite, args):
    write_files(
        suite, {"a.spec.ts": spec(EXCUSE, SLEEP, "page.goto('/');"), "b.spec.ts": TOO_LARGE}
    )
    keys = keys_in(suitewise(*args, *["--json"] * (len(args) == 1), cwd=suite).json)
    assert "ruleId" in keys or "ruleIds" in keys
    assert not keys & FORBIDDEN_KEYS


@pytest.mark.skipif(os.name != "posix", reason="needs control characters in a file name")
@pytest.mark.parametrize(
    "args",
    ["check", "check --json", "check --diff", "check --format sarif", "score", "suppressions"],
)
def test_a_users_text_stays_text(suite, args):
    inline = HOSTILE.replace("\n", " ")
    text = spec(
        f"{EXCUSE} {inline}", SLEEP, SLEEP, f"page.goto('/'); /* {HOSTILE} */", title=inline
    )
    write_files(suite, {HOSTILE.replace("/", "") + ".spec.ts": text})
    _, out, err = suitewise(*args.split(), cwd=suite)
    assert_inert(out + err)
    assert "[red]x[/red]" in out


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("command", ["check", "score"])
@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_follows_the_terminal_and_no_color(suite, command, variables, coloured):
    write_files(suite, {"a.spec.ts": spec(SLEEP)})
    screen, terminal = os.openpty()
    environment = {**os.environ, "TERM": "xterm", **variables}
    program = [sys.executable, "-m", "suitewise_hooks", command]
    subprocess.run(program, cwd=suite, env=environment, stdout=terminal, timeout=120)
    shown = os.read(screen, 4096)
    os.close(screen), os.close(terminal)
    assert b"WAIT-001" in shown
    assert (b"\x1b[" in shown) == coloured

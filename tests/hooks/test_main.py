"""The program as a process: its failures, its streams and what it imports."""

import json
import os
import signal
import subprocess
import sys

import pytest

from suitewise import __version__
from suitewise_hooks import extras
from suitewise_hooks.commands import SUMMARIES
from suitewise_hooks.progress import Progress
from tests.support.command_line import CONFIG, spec, suitewise
from tests.support.project import run_cli, write_files

PROGRAM = [sys.executable, "-m", "suitewise_hooks"]
SLEEP = "await page.waitForTimeout(500);"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX streams and signals")


@pytest.fixture
def suite(tmp_path):
    return write_files(tmp_path, {"playwright.config.ts": CONFIG, "a.spec.ts": spec(SLEEP)})


def test_version(tmp_path):
    assert suitewise("--version", cwd=tmp_path) == (0, f"suitewise {__version__}\n", "")


def test_help_lists_every_command(tmp_path):
    code, out, _ = suitewise("--help", cwd=tmp_path)
    assert code == 0
    assert all(f"\n  {name} " in out for name in SUMMARIES)


@pytest.mark.parametrize("name", SUMMARIES)
def test_every_command_has_help(tmp_path, name):
    outcome = suitewise(name, "--help", cwd=tmp_path)
    assert outcome.code == 0, outcome.err
    assert outcome.out.startswith(f"usage: suitewise {name}")
    assert suitewise("help", name, cwd=tmp_path) == outcome


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ([], "name a command"),
        (["chek"], "did you mean 'check'?"),
        (["a.spec.ts"], "did you mean 'suitewise check a.spec.ts'?"),
        (["--frob"], "unrecognized arguments: --frob"),
        (["check", "--form", "json"], "unrecognized arguments: --form"),
        (["check", "--format", "xml"], "invalid choice"),
        (["check", "--jobs", "0"], "not a whole number of 1 or more"),
        (["check", "--select", ","], "name at least one rule"),
        (["check", "--select", "WAIT-01"], 'did you mean "WAIT-001"?'),
        (["check", "--diff", "--json"], "--diff prints a diff"),
        (["check", "no\nsuch"], r"no\nsuch: no such file or folder"),
        (["check", ""], "'': no such file or folder"),
        (["score", "--min-score", "101"], "from 0 to 100"),
        (["explain"], "required: ID"),
        (["quality", "score", "1", "1", "1", "1", "--frob"], "unrecognized arguments: --frob"),
    ],
)
def test_a_bad_command_line_is_one_line_and_exit_2(suite, args, cause):
    outcome = suitewise(*args, cwd=suite)
    assert cause in outcome.failure
    assert outcome.out == ""


def test_a_bad_config_is_named_by_its_relative_path(suite):
    write_files(suite, {"suitewise.config.json": '{"minscore": 1}'})
    assert suitewise("check", cwd=suite).failure.startswith("suitewise.config.json: ")


def test_an_unexpected_exception_is_one_line_too(suite, monkeypatch):
    monkeypatch.setattr("suitewise_hooks.commands.rules.run", lambda args: {}["two\nlines"])
    assert suitewise("rules", cwd=suite).failure.startswith("internal error: KeyError")
    monkeypatch.setenv("SUITEWISE_DEBUG", "1")
    with pytest.raises(KeyError):
        suitewise("rules", cwd=suite)


def test_a_missing_extra_says_what_to_install(suite, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert "suitewise[html]" in suitewise("score", "--html", "x.html", cwd=suite).failure


@posix_only
@pytest.mark.parametrize(("command", "code"), [("check", 1), ("score", 0), ("--help", 0)])
def test_a_closed_pipe_is_quiet_and_keeps_the_exit_code(suite, command, code):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, command], cwd=suite, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (code, b"")


@posix_only
def test_a_non_blocking_pipe_gets_all_of_the_output(suite):
    write_files(suite, {"a.spec.ts": spec(*[SLEEP] * 1000)})
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with subprocess.Popen([*PROGRAM, "check", "--json"], cwd=suite, stdout=writer):
        os.close(writer)
        with open(reader) as output:
            assert len(json.load(output)["findings"]) == 1000


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_one_line_and_exit_2(suite):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*PROGRAM, "check"], cwd=suite, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr == b"suitewise: cannot write the output: No space left on device\n"


@posix_only
def test_closed_streams_keep_the_exit_code(suite):
    done = subprocess.run(["sh", "-c", '"$@" >&- 2>&-', "sh", *PROGRAM, "check"], cwd=suite)
    assert done.returncode == 1


@posix_only
def test_ctrl_c_is_exit_130_even_while_nobody_reads_the_output(suite):
    write_files(suite, {"a.spec.ts": spec(*[SLEEP] * 2000)})
    with subprocess.Popen(
        [*PROGRAM, "check"],
        cwd=suite,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 130
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
@pytest.mark.parametrize("command", ["check", "score"])
def test_an_ascii_locale_and_undecodable_names(suite, command):
    write_files(suite, {os.fsdecode(b"caf\xe9.spec.ts"): spec(*[SLEEP] * 2, title="日本語")})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run_cli(command, cwd=suite, env=ascii_only)
    assert done.stderr == ""
    assert done.stdout.isascii()
    assert r"caf\xe9.spec.ts" in done.stdout


@pytest.mark.parametrize(
    ("args", "unused"),
    [
        (["--version"], "tree_sitter suitewise_rules rich json"),
        (["check"], "rich difflib dataclasses suitewise.fixing hashlib"),
        (["check", "--json"], "rich suitewise_reports.output.sarif"),
        (["score", "--json"], "rich"),
        (["score"], "markdown_it"),
        (["explain", "WAIT-001"], "rich suitewise.workspace"),
    ],
)
def test_a_command_imports_only_what_it_uses(suite, args, unused):
    done = run_cli(*args, cwd=suite, env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode < 2 and "suitewise_hooks.main" in imported
    never = {"pygls", "pydantic", "mcp", "jinja2", "yaml", "pathspec", "suitewise_server"}
    if sys.version_info >= (3, 14):
        imported.discard("dataclasses")  # argparse imports it, for its colours.
    assert not imported & (never | set(unused.split()))


@pytest.mark.parametrize(
    ("terminal", "shown"),
    [
        (False, "Checking: 3 of 4 files\n"),
        (True, f"\r\x1b[KChecking [{'=' * 18:<24}] 3 of 4 files\r\x1b[K"),
    ],
)
def test_progress_shows_only_once_a_run_is_long(capsys, monkeypatch, terminal, shown):
    monkeypatch.setattr("suitewise_hooks.progress.is_terminal", lambda stream: terminal)
    with Progress("Checking", clock=iter([0, 0.1, 0.2, 11, 30]).__next__) as progress:
        for done in (1, 2, 3, 4):
            progress(done, 4)
    assert capsys.readouterr() == ("", shown)


def test_progress_counts_one_thing_in_the_singular(capsys):
    with Progress("Running", clock=iter([0, 11]).__next__, unit="test") as progress:
        progress(0, 1)
    assert capsys.readouterr().err == "Running: 0 of 1 test\n"

import json
import subprocess
from pathlib import Path

import pytest

from tests.e2e.editors import sample
from tests.support.tools import require_program

DRIVER = Path(__file__).with_name("drive_neovim.lua")
SUPPRESS = "Suppress WAIT-001 with a reason"


@pytest.fixture
def nvim(suite, env):
    def run(*args, **variables):
        command = [require_program("nvim"), "--headless", "--clean"]
        command += ["--cmd", "lua vim.opt.runtimepath:append(vim.env.PLUGIN)", *args]
        done = subprocess.run(
            command,
            cwd=suite,
            env={**env, "PLUGIN": str(sample.EDITORS / "neovim"), **variables},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=180,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def drive(nvim):
    def run(file=sample.SPEC_NAME, **plan):
        return json.loads(nvim("-l", DRIVER, PLAN=json.dumps({"file": file, **plan})))

    return run


def codes(diagnostics):
    return [found["code"] for found in diagnostics]


def test_diagnostic_and_hover(drive):
    seen = drive(hover=True)
    assert codes(seen["before"]) == ["WAIT-001", "ASR-004"]
    assert seen["before"][0] == {
        "code": "WAIT-001",
        "source": "suitewise",
        "line": sample.SLEEP_LINE,
        "text": "waitForTimeout(3000)",
    }
    assert sample.SLEEP_RULE.title in seen["hover"]


def test_a_weak_reason_comes_back_to_be_edited(drive, suite):
    seen = drive(action=SUPPRESS, answers=[sample.WEAK_REASON, sample.REASON])
    first, second = seen["prompts"]
    assert first == {"prompt": "Reason to suppress WAIT-001 here: "}
    assert "at least 15 characters" in second["prompt"]
    assert second["default"] == sample.WEAK_REASON
    assert (suite / sample.SPEC_NAME).read_text() == sample.suppressed(sample.REASON)
    assert codes(seen["after"]) == ["ASR-004"]


def test_suppression_for_the_whole_file(drive, suite):
    drive(action="Suppress WAIT-001 in this file with a reason", answers=[sample.REASON])
    directive = f"// suitewise-disable-file WAIT-001 -- {sample.REASON}\n"
    assert (suite / sample.SPEC_NAME).read_text() == directive + sample.SPEC


def test_cancelling_changes_nothing(drive, suite):
    seen = drive(action=SUPPRESS, answers=[sample.WEAK_REASON])
    assert len(seen["prompts"]) == 2
    assert (suite / sample.SPEC_NAME).read_text() == sample.SPEC


def test_fix_all(drive, suite):
    drive(action="source.fixAll.suitewise")
    assert (suite / sample.SPEC_NAME).read_text() == sample.FIXED


@pytest.mark.parametrize("name", sample.OTHER_FILES)
def test_other_kinds_of_file(drive, name):
    assert codes(drive(name)["before"]) == [sample.OTHER_FILES[name][1]]


@pytest.mark.parametrize(
    ("program", "says"), [("suitewise", "OK suitewise "), ("absent", "uv tool install")]
)
def test_checkhealth(nvim, suite, program, says):
    configure = f"lua vim.lsp.config('suitewise', {{ cmd = {{ '{program}', 'lsp' }} }})"
    nvim("-c", configure, "-c", "checkhealth suitewise", "-c", "write health.txt", "-c", "qall!")
    assert says in (suite / "health.txt").read_text()

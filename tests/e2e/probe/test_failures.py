"""Whatever keeps a probe from running gets one line, and loses nothing."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from suitewise_probe import playwright, skip, slow
from tests.support.checks import IMPORT
from tests.support.command_line import suitewise
from tests.support.probing import environment, example, installed
from tests.support.project import write_files
from tests.support.tools import require_program

EVIDENCE = ".suitewise/probes.json"
WITH_BROWSER = (
    "export default { use: { launchOptions: { executablePath: process.env.CHROMIUM } } };"
)
FILES = {
    "package.json": "{}",
    "playwright.config.ts": "export default {};",
    "a.spec.ts": IMPORT + "test('adds', () => expect(1 + 1).toBe(2));\n",
    EVIDENCE: '{"format": 1}',
}


def failure(root, *args):
    before = (root / EVIDENCE).read_bytes()
    outcome = suitewise("probe", *args, cwd=root)
    assert (outcome.code, outcome.out, (root / EVIDENCE).read_bytes()) == (2, "", before)
    (line,) = [line for line in outcome.err.splitlines() if line.startswith("suitewise: ")]
    assert outcome.err.endswith(f"{line}\n")
    return line


def test_no_node(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "`node` is not on PATH" in failure(write_files(tmp_path, FILES))


def test_no_playwright(tmp_path):
    require_program("node")
    assert "@playwright/test is not installed" in failure(write_files(tmp_path, FILES))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("playwright.config.ts", "throw new Error('BASE_URL is not set');", "BASE_URL is not set"),
        ("a.spec.ts", FILES["a.spec.ts"] + "import './gone';", "Cannot find module './gone'"),
        (
            "playwright.config.ts",
            "export default { webServer: { command: 'node -e \"setInterval(Date, 99)\"', port: Number(process.env.PORT), timeout: 300 } };",
            "Timed out waiting 300ms from config.webServer",
        ),
        (
            "playwright.config.ts",
            "export default { webServer: { command: 'exit 3', port: Number(process.env.PORT) } };",
            "config.webServer was not able to start",
        ),
        (EVIDENCE, '{"format": 1, "tes', "probes.json: this evidence is damaged"),
        (EVIDENCE, '{"format": 9}', "from a newer suitewise"),
    ],
)
def test_a_project_that_cannot_run(tmp_path, monkeypatch, name, text, cause):
    monkeypatch.setenv("PORT", environment()["PORT"])
    assert cause in failure(installed(tmp_path, {**FILES, name: text}))


def test_no_browser(tmp_path):
    files = {
        "playwright.config.ts": "export default { use: { launchOptions: { executablePath: '/gone' } } };",
        "a.spec.ts": IMPORT + "test('opens', ({ page }) => page.goto('about:blank'));\n",
    }
    assert "the browser does not start" in failure(installed(tmp_path, FILES | files))


def test_the_budget_goes_to_the_riskiest_tests_and_keeps_what_it_learned(tmp_path, monkeypatch):
    spec = f"""{IMPORT}import {{ writeFileSync }} from 'node:fs';
        test('quick 0', () => {{}});
        test('quick 1', () => {{}});
        test('endless', () => new Promise(() => {{ test.setTimeout(0); writeFileSync('late', ''); }}));
        test('reads', async ({{ page }}) => {{ await page.title(); }});"""
    installed(tmp_path, FILES | {"a.spec.ts": spec, "playwright.config.ts": WITH_BROWSER})
    monkeypatch.setenv("CHROMIUM", environment()["CHROMIUM"])
    # The budget ends when the endless test begins.
    monkeypatch.setattr(
        playwright, "monotonic", lambda: time.monotonic() + 9999 * (tmp_path / "late").exists()
    )
    report = suitewise("probe", "--json", "--only", "skip", "--budget", 999, cwd=tmp_path).json
    assert report["notProbed"] == [{"path": "a.spec.ts", "line": 5, "reason": "the budget ran out"}]
    stored = json.loads((tmp_path / EVIDENCE).read_text())["tests"]
    assert [each["test"]["title"] for each in stored] == ["quick 0", "quick 1", "reads"]


def test_a_trial_that_failed_before_the_budget_ended_counts(tmp_path, monkeypatch):
    test = """test('NAME', async ({ page }) => {
          await page.setContent('<input>');
          await page.locator('input').fill('Tea');
          const value = await page.locator('input').inputValue();
          if (!value && existsSync('failed')) await new Promise(() => writeFileSync('late', ''));
          if (!value) writeFileSync('failed', '');
          expect(value).toBe('Tea');
        });\n"""
    head = IMPORT + "import { existsSync, writeFileSync } from 'node:fs';\n"
    spec = head + test.replace("NAME", "first") + test.replace("NAME", "second")
    installed(tmp_path, FILES | {"a.spec.ts": spec, "playwright.config.ts": WITH_BROWSER})
    monkeypatch.setenv("CHROMIUM", environment()["CHROMIUM"])
    monkeypatch.setattr(skip, "_GRACE", 20_000)
    monkeypatch.setattr(
        playwright, "monotonic", lambda: time.monotonic() + 9999 * (tmp_path / "late").exists()
    )
    report = suitewise("probe", "--json", "--only", "skip", "--budget", 999, cwd=tmp_path).json
    assert [each["reason"] for each in report["notProbed"]] == ["the budget ran out"]
    assert report["probed"] == 1
    stored = json.loads((tmp_path / EVIDENCE).read_text())["tests"]
    assert [each["test"]["title"] for each in stored] == ["first"]


def test_a_slowed_action_that_hangs_does_not_use_up_the_time_limit(tmp_path, monkeypatch):
    spec = f"""{IMPORT}import {{ existsSync, writeFileSync }} from 'node:fs';
        test('dismisses a toast', async ({{ page }}) => {{
          test.setTimeout(100_000);
          await page.setContent(existsSync('seen') ? '' : '<button>Dismiss</button>');
          writeFileSync('seen', '');
          await page.getByRole('button').click();
        }});"""
    installed(tmp_path, FILES | {"a.spec.ts": spec, "playwright.config.ts": WITH_BROWSER})
    monkeypatch.setenv("CHROMIUM", environment()["CHROMIUM"])
    monkeypatch.setattr(slow, "_GRACE", 100)
    report = suitewise("probe", "--json", "--only", "slow", cwd=tmp_path).json
    (entry,) = report["notProbed"]
    assert report["findings"] == []
    assert "Test timeout of" in entry["reason"] and "300000ms" not in entry["reason"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_leaves_no_browser_or_server_behind(tmp_path, stop):
    root, started = example(tmp_path), tmp_path / "started"
    spec = f"""{IMPORT}import {{ writeFileSync }} from 'node:fs';
        test('hangs', async ({{ page }}) => {{
          test.setTimeout(0);
          await page.goto('/');
          writeFileSync({json.dumps(str(started))}, '');
          await page.waitForEvent('download');
        }});"""
    write_files(root, {"tests/notes.spec.ts": spec})
    process = subprocess.Popen(
        [sys.executable, "-m", "suitewise_hooks", "probe"],
        cwd=root,
        env=os.environ | environment(),
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not started.exists():
        assert process.poll() is None
        time.sleep(0.1)
    children = psutil.Process(process.pid).children(recursive=True)
    commands = " ".join(word for child in children for word in child.cmdline())
    assert "server.mjs" in commands and "--headless" in commands
    process.send_signal(stop)
    shown = process.communicate()[0]
    if stop != signal.SIGKILL:
        assert (process.returncode, "the probe was stopped" in shown) == (130, True)
    _, left = psutil.wait_procs(children, timeout=20)
    assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []

"""Runs a throwaway suite with the real Playwright."""

import json
import os
import subprocess

from tests.support.project import REPOSITORY
from tests.support.tools import chromium_path, require_node_modules

BROWSER = REPOSITORY / "tests/e2e/browser"


def run_playwright(suite):
    """The first result of each test, by (file, title, project)."""
    modules, chromium = require_node_modules(BROWSER), chromium_path()
    if not (suite / "node_modules").exists():
        (suite / "node_modules").symlink_to(modules)
    report = suite / "report.json"
    done = subprocess.run(
        ["node", modules / "@playwright/test/cli.js", "test", "--reporter=json"],
        cwd=suite,
        env={**os.environ, "CHROMIUM": chromium, "PLAYWRIGHT_JSON_OUTPUT_NAME": str(report)},
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert report.exists(), done.stdout + done.stderr
    run = json.loads(report.read_text())
    assert not run["errors"]
    return {
        (spec["file"], spec["title"], test["projectName"]): test["results"][0]
        for spec in _specs(run)
        for test in spec["tests"]
    }


def _specs(suite):
    yield from suite.get("specs", ())
    for inner in suite.get("suites", ()):
        yield from _specs(inner)


def run_of(suite, *arguments):
    """The finished process of a run that needs no browser, such as `--list`."""
    modules = require_node_modules(BROWSER)
    if not (suite / "node_modules").exists():
        (suite / "node_modules").symlink_to(modules)
    return subprocess.run(
        ["node", modules / "@playwright/test/cli.js", "test", "--reporter=json", *arguments],
        cwd=suite,
        capture_output=True,
        text=True,
        timeout=300,
    )


def report_of(suite, *arguments):
    """The specs, the root folder and the exit code of such a run, which must load every file."""
    done = run_of(suite, *arguments)
    run = json.loads(done.stdout)
    assert not run["errors"], run["errors"]
    return list(_specs(run)), run["config"]["rootDir"], done.returncode

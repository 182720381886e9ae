"""Runs the suite in shop/ with Playwright, for the reports that the tests read.

To renew reports/: python -m tests.engine.runs.recording
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.project import REPOSITORY
from tests.support.tools import chromium_path, require_node_modules, require_program

SHOP = Path(__file__).with_name("shop")
RECORDED = Path(__file__).with_name("reports")
# Where the recorded reports say that the suite lay.
ELSEWHERE = "/home/ci/shop"
BROWSER = REPOSITORY / "tests/e2e/browser"


def copy_of_shop(root):
    modules = require_node_modules(BROWSER)
    shutil.copytree(SHOP, root)
    (root / "node_modules").symlink_to(modules)
    return root


def playwright(root, name, *arguments, **variables):
    """Writes reports/NAME.json and reports/NAME.xml."""
    variables |= {
        "CHROMIUM": chromium_path(),
        "PLAYWRIGHT_JSON_OUTPUT_FILE": f"reports/{name}.json",
        "PLAYWRIGHT_JUNIT_OUTPUT_FILE": f"reports/{name}.xml",
    }
    command = [require_program("node"), "node_modules/playwright/cli.js", *arguments]
    done = subprocess.run(
        command, cwd=root, env={**os.environ, **variables}, capture_output=True, timeout=600
    )
    assert (root / f"reports/{name}.json").exists(), done


def record(root):
    both = "--reporter=json,junit"
    playwright(root, "calm", "test", both)
    playwright(root, "busy", "test", both, BUSY="1")
    for shard in "12":
        playwright(
            *(root, f"shard-{shard}", "test", f"{both},blob", "--retries=1", f"--shard={shard}/2"),
            BUSY="1",
            PLAYWRIGHT_BLOB_OUTPUT_FILE=f"blobs/{shard}.zip",
            PLAYWRIGHT_JUNIT_INCLUDE_RETRIES="1",
            PLAYWRIGHT_JUNIT_INCLUDE_PROJECT_IN_TEST_NAME="1",
        )
    playwright(root, "merged", "merge-reports", both, "blobs")


def keep(root):
    """Takes this machine's paths out, and gives each test of a JSON report one line."""
    RECORDED.mkdir(exist_ok=True)
    for report in (root / "reports").iterdir():
        text = report.read_text()
        if report.suffix == ".json":
            document = json.loads(text)
            document["config"]["argv"] = []
            text = re.sub(r'(?=\{"title": |"stats": )', "\n", json.dumps(document))
        for here in (root, (BROWSER / "node_modules").resolve().parent, BROWSER):
            text = text.replace(str(here), ELSEWHERE)
        (RECORDED / report.name).write_text(text.replace(chromium_path(), "chromium") + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        record(shop := copy_of_shop(Path(folder, "shop")))
        keep(shop)

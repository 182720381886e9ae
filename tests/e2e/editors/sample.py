"""The small suite that each editor opens."""

import os
import time

from suitewise_rules import RULES
from tests.support.project import REPOSITORY, write_files

EDITORS = REPOSITORY / "editors"
SPEC_NAME = "checkout.spec.ts"
# The emoji takes 4 bytes and 2 UTF-16 units, so a range in the wrong encoding lands elsewhere.
SLEEP = "  /* 💤 */ await page.waitForTimeout(3000);\n"
SLEEP_LINE = 5
SLEEP_RULE = next(rule for rule in RULES if rule.id == "WAIT-001")
DROPPED = "  expect(page.getByRole('status')).toHaveText('Paid');\n"
DROPPED_LINE = 6
SPEC = (
    "import { expect, test } from '@playwright/test';\n"
    "\n"
    "test('pays for the order', async ({ page }) => {\n"
    "  await page.getByRole('button', { name: 'Pay' }).click();\n"
    f"{SLEEP}{DROPPED}"
    "});\n"
)
FIXED = SPEC.replace(DROPPED, f"  await {DROPPED.lstrip()}")
PLAYWRIGHT_CONFIG = """\
import { defineConfig } from '@playwright/test';

export default defineConfig({
  forbidOnly: !!process.env.CI,
  fullyParallel: true,
  use: { trace: 'retain-on-failure' },
});
"""
WEAK_REASON = "flaky"
REASON = "the payment widget gives no signal when it is ready"

# One file of each other kind, with the rule that it breaks.
OTHER_FILES = {
    "scenarios/pay.jsonl": ('{"scenario":"pay","quality":{"impact":4}}\n', "QLT-101"),
    "e2e.feature": ("# suitewise-disable-file WAIT-001\nFeature: Pay\n", "SUP-001"),
    "Dockerfile": ("FROM mcr.microsoft.com/playwright:latest\n", "CI-004"),
    ".gitlab-ci.yml": ("e2e:\n  image: mcr.microsoft.com/playwright:latest\n", "CI-004"),
}


def write_suite(root):
    return write_files(
        root,
        {
            "package.json": "{}\n",
            "playwright.config.ts": PLAYWRIGHT_CONFIG,
            SPEC_NAME: SPEC,
            **{name: text for name, (text, _) in OTHER_FILES.items()},
        },
    )


def suppressed(reason):
    return SPEC.replace(SLEEP, f"  // suitewise-disable-next-line WAIT-001 -- {reason}\n{SLEEP}")


def environment_in(home):
    """Keeps an editor away from the developer's own set-up."""
    home.mkdir(parents=True, exist_ok=True)
    foreign = ("XDG_", "VSCODE_", "TMUX", "VIRTUAL_ENV", "CONDA_PREFIX")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    return {**kept, "HOME": str(home), "LC_ALL": "C.UTF-8"}


def eventually(read, holds=bool):
    """The first value of `read()` that `holds`."""
    deadline = time.monotonic() + 60
    while not holds(value := read()):
        assert time.monotonic() < deadline, f"gave up waiting; the last value was:\n{value}"
        time.sleep(0.1)
    return value

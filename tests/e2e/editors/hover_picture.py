"""Retakes docs/images/hover.png. Package the extension, then: python -m tests.e2e.editors.hover_picture"""

import json
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.e2e.editors import sample
from tests.e2e.editors.workbench import Workbench, serving
from tests.support.project import REPOSITORY, write_files
from tests.support.tools import chromium_path

LOOK = {
    "breadcrumbs.enabled": False,
    "editor.hover.above": False,
    "editor.occurrencesHighlight": "off",
    "workbench.activityBar.location": "hidden",
}


def take(root):
    suite = sample.write_suite(root / "shop")
    spec = sample.SPEC.replace("/* 💤 */ ", "")
    write_files(suite, {sample.SPEC_NAME: spec, ".vscode/settings.json": json.dumps(LOOK)})
    vsix = sample.EDITORS / "vscode/suitewise.vsix"
    with (
        serving(vsix, root / "vscode", "--disable-workspace-trust") as address,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium_path())
        page = browser.new_page(viewport={"width": 900, "height": 640}, device_scale_factor=1.5)
        code = Workbench(page, address, suite)
        code.open(suite / sample.SPEC_NAME)
        page.keyboard.press("Control+b")
        code.shows(code.status, "2 findings")
        code.editor.get_by_text("waitForTimeout").hover()
        code.shows(page.locator(".monaco-hover:visible"), sample.SLEEP_RULE.title)
        page.wait_for_timeout(5000)
        page.screenshot(path=REPOSITORY / "docs/images/hover.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        take(Path(folder))

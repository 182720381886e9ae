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
    "editor.scrollbar.vertical": "hidden",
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
        # A hover may take a quarter of the editor's height.
        page = browser.new_page(viewport={"width": 900, "height": 2200}, device_scale_factor=1.5)
        code = Workbench(page, address, suite)
        code.open(suite / sample.SPEC_NAME)
        page.keyboard.press("Control+b")
        code.shows(code.status, "2 findings")
        code.editor.get_by_text("waitForTimeout").hover()
        hover = page.locator(".monaco-hover:visible")
        code.shows(hover, sample.SLEEP_RULE.title)
        # Down to the good example: below it TypeScript adds a row, as the sample has no typings.
        good = hover.locator(".monaco-tokenized-source", has_text="toHaveText").nth(1)
        good.wait_for()
        top, box = page.locator(".tab.active").bounding_box()["y"], good.bounding_box()
        clip = {"x": 0, "y": top, "width": 900, "height": box["y"] + box["height"] + 6 - top}
        page.screenshot(path=REPOSITORY / "docs/images/hover.png", clip=clip)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        take(Path(folder))

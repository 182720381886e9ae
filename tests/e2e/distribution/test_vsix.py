"""The .vsix that has the program in it, in a VS Code that can find no other."""

import os
import shutil

import psutil
import pytest
from playwright.sync_api import sync_playwright

from tests.e2e.editors import sample
from tests.e2e.editors.workbench import Workbench, serving
from tests.support.tools import chromium_path


@pytest.mark.flaky(reruns=2)
def test_the_bundled_program_checks_a_spec(built, tmp_path, monkeypatch):
    folders = [each for each in os.get_exec_path() if not shutil.which("suitewise", path=each)]
    monkeypatch.setenv("PATH", os.pathsep.join(folders))
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        monkeypatch.delenv(name, raising=False)
    (vsix,) = built.glob("*.vsix")
    suite, home, chromium = (
        sample.write_suite(tmp_path / "shop"),
        tmp_path / "home",
        chromium_path(),
    )
    with serving(vsix, home) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        code = Workbench(browser.new_page(), address, suite)
        code.open(suite / sample.SPEC_NAME)
        code.shows(code.status, "2 findings")
        (bundled,) = home.glob("extensions/*/program/suitewise")
        running = (each.cmdline() for each in psutil.Process().children(recursive=True))
        assert [str(bundled), "lsp"] in running

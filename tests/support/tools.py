"""Finds the programs that end-to-end tests drive.

A missing one skips the test. With SUITEWISE_REQUIRE_TOOLS=1, as in CI, it fails the test instead.
"""

import os
import shutil
from pathlib import Path

import pytest


def require_program(name):
    """The path of a program on PATH."""
    return shutil.which(name) or missing(f"{name} is not on PATH")


def chromium_path():
    """Chromium goes by another name on each distribution."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or missing("chromium is not on PATH")


def require_node_modules(folder):
    """The `node_modules` of a folder that has a package.json."""
    require_program("node")
    modules = Path(folder, "node_modules")
    return modules if modules.is_dir() else missing(f"`npm ci` has not been run in {folder}")


def missing(what):
    reason = f"{what} (.ci/install-tools sets this up)"
    if os.environ.get("SUITEWISE_REQUIRE_TOOLS") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.project import REPOSITORY
from tests.support.tools import require_node_modules, require_program


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder that the build fills. SUITEWISE_DIST names one that is built already."""
    if "SUITEWISE_DIST" in os.environ:
        return Path(os.environ["SUITEWISE_DIST"]).resolve()
    require_program("uv")
    require_node_modules(REPOSITORY / "editors/vscode")
    out = tmp_path_factory.mktemp("dist")
    command = [sys.executable, REPOSITORY / "distribution/build.py", "--out", out]
    subprocess.run(command, check=True, timeout=2400)
    return out


@pytest.fixture(scope="session")
def path_with_no_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bin")
    for name in ("git", "node", "npm", "npx", "sh", "dirname"):
        (folder / name).symlink_to(require_program(name))
    assert not any(shutil.which(name, path=folder) for name in ("python", "python3", "suitewise"))
    return str(folder)

import shutil

import pytest

from tests.engine.runs.recording import RECORDED, SHOP


@pytest.fixture
def shop(tmp_path):
    """The suite, with the reports of its real runs on another machine in reports/."""
    root = shutil.copytree(SHOP, tmp_path / "a shop")
    shutil.copytree(RECORDED, root / "reports")
    return root

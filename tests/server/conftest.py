import pytest

from tests.support.lsp import Editor
from tests.support.project import write_files
from tests.support.small_suite import SMALL_SUITE


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path / "a suite é", SMALL_SUITE)


@pytest.fixture(scope="module")
def _running_editor():
    with Editor() as running:
        yield running


@pytest.fixture
def editor(_running_editor, project):
    """One server for a module, since it takes a second to start; a new folder for each test."""
    _running_editor.change_folders(added=[project])
    _running_editor.received.clear()
    yield _running_editor
    for uri in list(_running_editor.texts):
        _running_editor.close(uri)
    _running_editor.change_folders(removed=[project])
    assert _running_editor.told("window/logMessage") == []

import pytest

from tests.e2e.editors.sample import environment_in, write_suite


@pytest.fixture
def suite(tmp_path):
    return write_suite(tmp_path / "shop")


@pytest.fixture
def env(tmp_path):
    return environment_in(tmp_path / "home")

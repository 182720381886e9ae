"""A release may add to what earlier ones offered, but never removes or renames any of it.

Change a line of `facts/` only where it records a wrong result that has been corrected.
"""

import pytest

from tests.released.surface import PARTS, committed_project, recorded


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return committed_project(tmp_path_factory.mktemp("released"))


@pytest.mark.parametrize("part", PARTS)
def test_what_was_released_is_still_there(part, project):
    released, present = recorded(part), set(part(project))
    present |= {f"{fact.rpartition(': ')[0]}: any" for fact in present}
    assert released
    assert sorted(released - present) == []

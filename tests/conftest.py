import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_environment():
    """Keeps the developer's git and terminal settings out, and puts our `suitewise` on PATH."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GIT_", "PRE_COMMIT")) and not name.startswith("GIT_SSL"):
                patch.delenv(name)
        for name in ("NO_COLOR", "FORCE_COLOR"):
            patch.delenv(name, raising=False)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "suitewise tests")
            patch.setenv(f"GIT_{role}_EMAIL", "tests@example.com")
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        yield

"""mypyc checks types as the code runs and misreads a few forms, so its engine is tested again."""

import os
import subprocess
import sys
from zipfile import ZipFile

from tests.support.project import REPOSITORY

REPEATED = [
    "tests/rules",
    "tests/engine/model",
    "tests/engine/test_masking.py",
    "tests/engine/test_modern_syntax.py",
    "tests/engine/test_properties.py",
    "tests/e2e/test_hostile_files.py",
]


def test_the_compiled_wheel_passes_the_tests_of_the_rules_and_the_model(built, tmp_path):
    (wheel,) = built.glob("*-cp*.whl")
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "wheel")
    env = {**os.environ, "PYTHONPATH": str(tmp_path / "wheel")}

    def python(*arguments):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, cwd=REPOSITORY, env=env, capture_output=True, text=True)

    loaded = python("-c", "from suitewise.resolve import resolver; print(resolver.__file__)")
    assert loaded.stdout.strip().endswith(".so")
    flags = ("-q", "--tb=short", "--maxfail=5", "-p", "no:cacheprovider")
    done = python("-m", "pytest", *flags, "--basetemp", tmp_path / "runs", *REPEATED)
    assert done.returncode == 0, done.stdout[-5000:]

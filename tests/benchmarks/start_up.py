"""Times the self-contained program, and npm's launcher, beside the wheel of the same build.

python distribution/build.py
python -m tests.benchmarks.start_up [DIST]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import in_turns, show
from tests.support.project import REPOSITORY, git, init_repository, write_files


def install(dist, root, environment):
    """The ways to start suitewise, by name."""
    (wheel,), (tarball,) = dist.glob("*-cp*.whl"), dist.glob("suitewise-[0-9]*.tgz")
    for command in (
        ["uv", "venv", "--python", sys.executable, environment],
        ["uv", "pip", "install", "--compile-bytecode", "--python", environment, wheel],
        ["npm", "install", "--offline", "--no-audit", "--save-dev", tarball],
    ):
        subprocess.run(command, cwd=root, check=True, capture_output=True)
    return {
        "the wheel": [environment / "bin/suitewise"],
        "the program": [*root.glob("node_modules/@suitewise/*/bin/suitewise")],
        "its launcher": [root / "node_modules/.bin/suitewise"],
        "npx": ["npx", "--offline", "--no", "--", "suitewise"],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dist", nargs="?", type=Path, default=REPOSITORY / "dist")
    parser.add_argument("--rounds", type=int, default=21)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        root = shutil.copytree(REPOSITORY / "examples/flawed-suite", Path(folder, "suite"))
        write_files(root, {"package.json": "{}\n", ".gitignore": "node_modules\n"})
        starts = install(args.dist.resolve(), root, Path(folder, "environment"))
        git(init_repository(root), "add", "tests/cart.spec.ts", "pages", "support")
        for argument in ("--version", "hook"):
            commands = {name: ([*start, argument], root) for name, start in starts.items()}
            show(argument, in_turns(commands, args.rounds), "the wheel")


if __name__ == "__main__":
    main()

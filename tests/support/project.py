"""Builds throwaway projects and runs the product in them."""

import os
import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]


def write_files(root, files):
    """Writes text as UTF-8 with its line ends untouched, and bytes as they are."""
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(root)


def run_cli(*args, cwd, env=None, stdin=None, timeout=120):
    return subprocess.run(
        [sys.executable, "-m", "suitewise_hooks", *map(str, args)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
    )


def git(root, *args, env=None, check=True):
    done = subprocess.run(
        ["git", *map(str, args)],
        cwd=root,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


def init_repository(root):
    Path(root).mkdir(parents=True, exist_ok=True)
    git(root, "init", "--quiet", "--initial-branch=main")
    return Path(root)

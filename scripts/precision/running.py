"""Runs other programs, and turns their failure into one line and exit 2."""

import json
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn


class CannotMeasure(Exception):
    """Something that the person who runs the script can put right."""


def output(
    command: Sequence[str | Path],
    cwd: Path,
    *,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    exits: Sequence[int] = (0,),
) -> bytes:
    try:
        done = subprocess.run(command, cwd=cwd, input=stdin, env=env, capture_output=True)
    except OSError as error:
        raise CannotMeasure(f"cannot run {command[0]}: {error.strerror}") from error
    # A crash in Python exits 1, as findings do, but prints no report.
    if done.returncode not in exits or (done.returncode and not done.stdout):
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CannotMeasure(f"{Path(command[0]).name} exited {done.returncode} in {cwd}: {last}")
    return done.stdout


def ask_node(script: str, node_modules: Path, request: Mapping[str, object]) -> Any:
    """Sends JSON to a script of this folder, which loads its packages from `node_modules`."""
    if not node_modules.is_dir():
        raise CannotMeasure(f"{node_modules}: no such folder")
    here = Path(__file__).parent
    command: list[str | Path] = ["node", here / "answer.cjs", here / script, node_modules.resolve()]
    return json.loads(output(command, here, stdin=json.dumps(request).encode()))


def run_script(main: Callable[[Sequence[str]], int]) -> NoReturn:
    try:
        sys.exit(main(sys.argv[1:]))
    except CannotMeasure as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)

"""A checkout, and the folder in it that holds the Playwright suite."""

import argparse
import os
import shutil
from pathlib import Path
from typing import NamedTuple

from scripts.precision.running import CannotMeasure, output

SCRIPT_SUFFIXES = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
_NOT_SOURCE = {".git", "node_modules"}


class Suite(NamedTuple):
    root: Path
    folder: str = "."

    @property
    def name(self) -> str:
        return self.root.name if self.folder == "." else f"{self.root.name}:{self.folder}"

    def heading(self) -> str:
        try:
            commit = output(["git", "rev-parse", "--short=10", "HEAD"], self.root)
        except CannotMeasure:
            return self.name
        return f"{self.name} at {commit.decode().strip()}"

    def scripts(self) -> list[str]:
        """Paths from the root, sorted."""
        paths = self._files(self.folder)
        return [path for path in paths if path.endswith(SCRIPT_SUFFIXES) and ".d.ts" not in path]

    def copy(self, target: Path) -> "Suite":
        """Copies what imports can lead to. Links become files, so no write reaches the original."""
        for path in self._files("."):
            if path.endswith((*SCRIPT_SUFFIXES, ".json", ".jsonc", ".yaml", ".gitignore")):
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.root / path, target / path)
        return Suite(target, self.folder)

    def _files(self, below: str) -> list[str]:
        found: list[Path] = []
        for folder, folders, names in os.walk(self.root / below):
            folders[:] = [name for name in folders if name not in _NOT_SOURCE]
            found += (Path(folder, name) for name in names)
        return sorted(path.relative_to(self.root).as_posix() for path in found if path.is_file())


def add_suites(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "suites",
        nargs="+",
        type=_suite,
        metavar="CHECKOUT[:FOLDER]",
        help="a checkout, and the folder of its suite (default: all of it)",
    )


def _suite(argument: str) -> Suite:
    checkout, folder = argument, "."
    if ":" in argument and not os.path.isdir(argument):
        checkout, _, folder = argument.rpartition(":")
    root = Path(checkout).resolve()
    inside = (root / folder).resolve()
    if not inside.is_dir() or not inside.is_relative_to(root):
        raise argparse.ArgumentTypeError(f"{argument}: no such folder in a checkout")
    return Suite(root, inside.relative_to(root).as_posix())

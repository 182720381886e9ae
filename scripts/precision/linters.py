"""Findings from any revision of suitewise, and from eslint-plugin-playwright, in one form."""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from scripts.precision.running import CannotMeasure, ask_node, output
from scripts.precision.suites import Suite

REPOSITORY = Path(__file__).parents[2]
WORK_TREE = "."
PLUGIN = "eslint-plugin-playwright"
_SOURCE_FOLDERS = ("engine", "rules", "reports", "server", "hooks")


class Finding(NamedTuple):
    rule: str
    path: str
    line: int
    column: int
    severity: str
    message: str


class Linted(NamedTuple):
    findings: list[Finding]
    skipped: list[str]


class Suitewise(NamedTuple):
    source: Path

    def lint(self, suite: Suite, select: Sequence[str] = ()) -> Linted:
        # -P keeps the checkout's own Python files off the import path.
        command = [sys.executable, "-P", "-m", "suitewise_hooks", "check", "--json"]
        command += ["--select", ",".join(select)] if select else []
        report = json.loads(
            output([*command, "--", suite.folder], suite.root, env=self._env, exits=(0, 1))
        )
        keys = ("ruleId", "path", "line", "column", "severity", "message")
        return Linted(
            sorted(Finding(*(one[key] for key in keys)) for one in report["findings"]),
            [f"{one['path']}: {one['reason']}" for one in report["skipped"]],
        )

    def lint_commits(self, suite: Suite, requests: Sequence[tuple[str, list[str]]]) -> list[Linted]:
        """Each request is a commit of the checkout, and the files to check as it has them."""
        command = [sys.executable, "-P", str(Path(__file__).with_name("check_commits.py"))]
        answer = output(command, suite.root, stdin=json.dumps(requests).encode(), env=self._env)
        return [
            Linted([Finding(*one) for one in found], rest) for found, rest in json.loads(answer)
        ]

    @property
    def _env(self) -> dict[str, str]:
        folders = os.pathsep.join(str(self.source / folder) for folder in _SOURCE_FOLDERS)
        return {**os.environ, "PYTHONPATH": folders}


@contextmanager
def suitewise_at(revision: str, repository: Path = REPOSITORY) -> Iterator[Suitewise]:
    """The work tree is copied too, so that an edit cannot land in the middle of a measurement."""
    with tempfile.TemporaryDirectory(prefix="suitewise-") as name:
        source = Path(name)
        if revision == WORK_TREE:
            caches = shutil.ignore_patterns("__pycache__")
            for folder in _SOURCE_FOLDERS:
                shutil.copytree(repository / folder, source / folder, ignore=caches)
        elif revision.startswith("-"):
            raise CannotMeasure(f"{revision}: not a revision")
        else:
            archive = output(["git", "archive", revision, *_SOURCE_FOLDERS], repository)
            output(["tar", "-xf", "-"], source, stdin=archive)
        yield Suitewise(source)


def lint_with_plugin(
    suite: Suite, node_modules: Path, rules: Literal["errors", "awaits", "races"]
) -> Linted:
    """`plugin.cjs` defines the sets of rules."""
    request = {"root": str(suite.root), "paths": suite.scripts(), "rules": rules}
    answer = ask_node("plugin.cjs", node_modules, request)
    return Linted(sorted(Finding(**one) for one in answer["findings"]), answer["skipped"])


def report_skipped(tool: str, linted: Linted) -> None:
    for entry in linted.skipped:
        print(f"{tool} skipped {entry}")

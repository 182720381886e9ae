"""The flags and the run that the commands that check a suite have in common."""

import argparse
import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from suitewise.config.settings import PRESETS
from suitewise.errors import SuitewiseError
from suitewise.files.base import Files
from suitewise.files.disk import Disk
from suitewise.findings import Report
from suitewise.rule import Rule
from suitewise.workspace import Workspace
from suitewise_hooks.progress import Progress
from suitewise_rules import RULES


def add_path_argument(parser: argparse.ArgumentParser, what: str) -> None:
    parser.add_argument(
        "path", metavar="PATH", nargs="?", default=".", help=f"{what} (default: this folder)"
    )


def add_rule_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--select",
        metavar="ID,...",
        type=_rule_ids,
        action="extend",
        help="run exactly these rules or families, such as WAIT, whatever the preset",
    )
    parser.add_argument(
        "--ignore",
        metavar="ID,...",
        type=_rule_ids,
        action="extend",
        help="leave these rules or families out",
    )
    parser.add_argument("--preset", choices=PRESETS, help="the rule set, in place of the config's")


def add_jobs_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-j",
        "--jobs",
        metavar="N",
        type=whole_number(1),
        help="use at most N cores (default: all)",
    )


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argparse type."""
    bounds = f"of {least} or more" if most is None else f"from {least} to {most}"

    def convert(text: str) -> int:
        if text.isdecimal() and least <= int(text) and (most is None or int(text) <= most):
            return int(text)
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number {bounds}")

    return convert


class Suite:
    """Paths, a choice of rules and perhaps a git revision, seen from the working directory."""

    def __init__(
        self,
        paths: Sequence[str],
        jobs: int | None,
        select: Sequence[str] | None = None,
        preset: str | None = None,
        since: str | None = None,
        *,
        ignore: Sequence[str] | None = None,
        follow_tests: bool = False,
    ) -> None:
        try:
            self.folder = os.getcwd()
        except FileNotFoundError:
            raise SuitewiseError("the working directory no longer exists") from None
        for path in paths:
            if not os.path.lexists(path):
                raise SuitewiseError(f"{path or repr(path)}: no such file or folder")
        self.paths = paths
        self.jobs = jobs
        self.select = select
        self.preset = preset
        self.since = since
        self.ignore = ignore or ()
        self.follow_tests = follow_tests

    @cached_property
    def _rules(self) -> Iterable[Rule]:
        """With the custom rules that are named, which another state of the files may lack."""
        names = (*(self.select or ()), *self.ignore)
        return Workspace(self.folder, RULES).rules_to_find(names, self.paths).values()

    def workspace(self, files: Files | None = None) -> Workspace:
        return Workspace(
            self.folder,
            self._rules,
            files=files,
            select=self.select,
            ignore=self.ignore,
            preset=self.preset,
        )

    def check(self, workspace: Workspace) -> Report:
        with Progress("Checking") as progress:
            if self.since is None:
                return workspace.check(
                    self.paths, jobs=self.jobs, progress=progress, follow_tests=self.follow_tests
                )
            from suitewise.baseline.checked import CheckedFiles
            from suitewise.baseline.since import introduced_since

            now = CheckedFiles(self.workspace, Disk(), self.jobs)
            return introduced_since(self.since, self.paths, now, progress)

    def recheck(self, paths: Iterable[str], files: Files) -> Report:
        """All findings of these files, as they stand in `files`."""
        with Progress("Checking") as progress:
            return self.workspace(files).check(paths, jobs=self.jobs, progress=progress)

    def require_something(self, report: Report) -> None:
        """Files that are none of ours may be named, but an empty folder is likely the wrong one."""
        if not report.files and (folders := list(filter(os.path.isdir, self.paths))):
            raise SuitewiseError(
                f"{', '.join(folders)}: nothing to check: no Playwright suite code,"
                " scenario or pipeline file was found"
            )


def _rule_ids(text: str) -> list[str]:
    if ids := text.upper().replace(",", " ").split():
        return ids
    raise argparse.ArgumentTypeError("name at least one rule, such as WAIT-001")

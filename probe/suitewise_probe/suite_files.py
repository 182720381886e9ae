"""The suite's files as a probe reads them: once, so that a test is one object throughout."""

import os
from collections.abc import Iterator, Sequence
from itertools import groupby

from suitewise.errors import Unreadable
from suitewise.findings import TestOutline
from suitewise.model.file import SuiteFile
from suitewise.model.tests import Test
from suitewise.syntax.suffixes import is_script
from suitewise.workspace import Workspace


class SuiteFiles:
    """The model of each file that a run names, read once."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._read: dict[str, SuiteFile | None] = {}

    def get(self, path: str) -> SuiteFile | None:
        if path not in self._read:
            try:
                found = self.workspace.document(path) if is_script(path) else None
            except Unreadable:
                found = None
            self._read[path] = found if isinstance(found, SuiteFile) else None
        return self._read[path]

    def outlines(self, tests: Sequence[Test]) -> dict[Test, TestOutline]:
        """From another workspace, since a check lets go of the files that it has read."""
        files = {test.file.path: test.file for test in tests}
        report = Workspace(self.workspace.root, self.workspace.rules.values()).check(
            files, follow_tests=True
        )
        found = {
            test: outline
            for path, outlines in groupby(report.tests, lambda each: each.path)
            for test, outline in zip(files[path].tests, outlines, strict=False)
        }
        return {test: found[test] for test in tests if test in found}

    def all_tests(self, near: str) -> Iterator[Test]:
        """Those that run, in the whole repository or project around a file."""
        project = self.workspace.project
        folders = [project.membership.configs.top_of(near), *project.config_folders(near, True)]
        for path in self.workspace.discover(filter(os.path.isdir, folders)):
            if file := self.get(path):
                yield from file.running_tests

"""Tells from git whether a test has the same steps as in the commit that a run report names."""

import gc
from collections.abc import Callable
from contextlib import ExitStack, suppress

from suitewise.errors import SuitewiseError
from suitewise.git.changes import working_changes
from suitewise.git.repository import Repository
from suitewise.git.snapshot import revision_files
from suitewise.model.tests import Test
from suitewise.patterns import pattern
from suitewise.runs.fingerprints import fingerprint
from suitewise.runs.placing import modules_of
from suitewise.workspace import Workspace

_COMMIT = pattern(r"[0-9a-f]{40}|[0-9a-f]{64}")


class EarlierTests(ExitStack):
    """Has one commit open at a time. Use it in a `with` block, which ends git's processes."""

    def __init__(self, now: Workspace) -> None:
        super().__init__()
        self._now = now
        self._commit = ""
        self._changed: set[str | None] = set()
        self._then: Workspace | None = None
        self._tests: dict[str, list[Test]] = {}

    def as_it_ran(
        self, test: Test, commit: str, find: Callable[[list[Test]], Test | None]
    ) -> Test | None:
        """None if its steps have changed. Where git cannot say, it is the test of today."""
        if commit != self._commit:
            self._open(commit)
        if self._then is None or self._changed.isdisjoint(modules_of(test)):
            return test
        path = test.file.path
        if path not in self._tests:
            self._tests[path] = []
            with suppress(SuitewiseError):
                if file := self._then.project.suite_file(path):
                    self._tests[path] = file.tests
        then = find(self._tests[path])
        return then if then and fingerprint(then) == fingerprint(test) else None

    def _open(self, commit: str) -> None:
        self.close()
        was_read = bool(self._tests)
        self._commit, self._then, self._tests = commit, None, {}
        if was_read:
            # A model is full of cycles, and our collections are too rare for one per report.
            gc.collect()
        with suppress(SuitewiseError):
            repository = Repository.find(self._now.root) if _COMMIT.fullmatch(commit) else None
            if repository and repository.commit(commit):
                self._changed = {each.new for each in working_changes(repository, commit)}
                files = self.enter_context(revision_files(repository, commit))
                self._then = Workspace(self._now.root, self._now.rules.values(), files=files)

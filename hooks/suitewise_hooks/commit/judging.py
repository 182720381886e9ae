"""Decides which findings stand in the way of a commit."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, NamedTuple

from suitewise.baseline.checked import Checked
from suitewise.config.lookup import CONFIG_NAMES
from suitewise.errors import SuitewiseError
from suitewise.files.base import Files, is_within
from suitewise.findings import Finding, Report, Severity
from suitewise.kinds import may_be_checked
from suitewise.rule import RECORD_DIMENSIONS
from suitewise.workspace import Workspace
from suitewise_hooks.commit.dependents import reached_files
from suitewise_hooks.commit.scope import CommitScope, Parent

if TYPE_CHECKING:
    from suitewise.baseline.comparison import Baseline


class Judgement(NamedTuple):
    """`report` is of the files that were judged. A blocker may also lie in another file.

    `unchanged` are those of them that were judged only because they were named.
    """

    report: Report
    unchanged: set[str]
    blockers: list[Finding]
    older: list[Finding]
    milder: list[Finding]


class Judge:
    """Use it in a `with` block. No earlier commit is read until some finding might block."""

    def __init__(self, subject: CommitScope) -> None:
        self._subject = subject
        self._files = subject.files.wait()
        self._parents = subject.parents()
        self._baselines: dict[str, Baseline] = {}
        self._open = ExitStack()
        self.workspace = self._workspace(self._files)
        self._now = Checked(self.workspace)

    def __enter__(self) -> "Judge":
        return self

    def __exit__(self, *_: object) -> None:
        self._open.close()

    def judge(self, names: Sequence[str], old_blocks: bool) -> Judgement:
        changes = self._parents[0].changes
        # A link adds no code: what it leads to is judged under its own name.
        changed = {new for _, new in changes if new and not self._is_link_to_tracked(new)}
        paths = self._named(names) if names else changed
        for path in paths:
            if os.path.basename(path) in CONFIG_NAMES:
                self.workspace.settings(path)  # A broken config is not to be committed.
        reports = self._now.reports(filter(may_be_checked, paths))
        report = Report(tuple(file for file in reports if file.checked or file.skipped))

        compares_all = self._subject.is_merge or self._subject.since is not None
        blockers, suspects, milder = [], [], []
        for found in report.findings:
            is_changed = found.path in changed
            if _is_bad_record(found) and (is_changed or not compares_all):
                blockers.append(found)
            elif not self._meets_fail_on(found):
                milder.append(found)
            elif old_blocks or not (is_changed or compares_all):
                blockers.append(found)
            else:
                suspects.append(found)

        causes = [change for change in changes if change.new is None or change.new in paths]
        others = reached_files(causes, self._now, lambda: self._baseline(self._parents[0]))
        # A changed file that was not named is left to the run that names it.
        elsewhere = Report(tuple(self._now.reports(set(others) - paths - changed))).findings
        new = self._introduced([*suspects, *filter(self._meets_fail_on, elsewhere)])
        return Judgement(
            report,
            unchanged={file.path for file in report.files} - changed,
            blockers=sorted([*blockers, *new], key=lambda found: (found.path, found.range)),
            older=[found for found in suspects if found not in new],
            milder=milder,
        )

    def _meets_fail_on(self, finding: Finding) -> bool:
        return finding.severity.reaches(self.workspace.settings(finding.path).fail_on)

    def _introduced(self, suspects: list[Finding]) -> dict[Finding, None]:
        for parent in self._parents:
            if suspects:
                suspects = self._baseline(parent).introduced(suspects)
        return dict.fromkeys(suspects)

    def _baseline(self, parent: Parent) -> "Baseline":
        if parent.commit not in self._baselines:
            from suitewise.baseline.comparison import Baseline

            files = self._subject.files_of(parent)
            self._baselines[parent.commit] = Baseline(
                self._open.enter_context(files), parent.changes, self._now, self._workspace
            )
        return self._baselines[parent.commit]

    def _workspace(self, files: Files) -> Workspace:
        from suitewise_rules import RULES

        return Workspace(self._subject.repository.top, RULES, files=files)

    def _is_link_to_tracked(self, path: str) -> bool:
        real = self._files.real(path)
        return real != path and self._files.tracks(real) and may_be_checked(real)

    def _named(self, names: Sequence[str]) -> set[str]:
        top, files = self._subject.repository.top, self._files
        gone = {old for old, new in self._parents[0].changes if old != new}
        staged = {new for _, new in self._parents[0].changes}
        paths: set[str] = set()
        for name in names:
            path = os.path.abspath(name)
            if not files.tracks(path):
                folder, base = os.path.split(path)
                in_real_folder = os.path.join(os.path.realpath(folder), base)
                path = os.path.realpath(path) if os.path.isdir(path) else in_real_folder
            if not is_within(path, top):
                raise SuitewiseError(f"{name}: outside the repository at {top}")
            if files.is_folder(path):
                paths.update(self.workspace.discover([path]))
            elif files.tracks(path):
                if not self._is_link_to_tracked(path):
                    paths.add(path)
                elif path not in staged:
                    paths.add(files.real(path))
            elif path in gone:
                continue
            elif os.path.lexists(path):
                if self._subject.is_staged:
                    files.admit(path)
                    paths.add(path)
            else:
                raise SuitewiseError(f"{name}: no such file or folder")
        return paths


def _is_bad_record(finding: Finding) -> bool:
    return finding.dimension in RECORD_DIMENSIONS and finding.severity is Severity.ERROR

"""Answers what a change introduced, and which findings stand in its way."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from suitewise.baseline.checked import CheckedFiles
from suitewise.baseline.dependents import dependent_files
from suitewise.baseline.numbers import Search
from suitewise.config.lookup import may_be_config
from suitewise.files.base import Files
from suitewise.findings import Finding, Report, Severity
from suitewise.git.changes import FileChange
from suitewise.kinds import may_be_checked
from suitewise.rule import RECORD_DIMENSIONS

if TYPE_CHECKING:
    from suitewise.baseline.comparison import Baseline


class Judgement(NamedTuple):
    """The findings of the files in `report`, by whether they block. A new one may lie elsewhere.

    `new_warnings` were introduced but do not block. `milder` are the rest of those below `failOn`.
    """

    report: Report
    blockers: list[Finding]
    new_warnings: list[Finding]
    older: list[Finding]
    milder: list[Finding]


class Change:
    """The files as they are `now`, beside the commits that they came from.

    `parents` has what differs from each commit, and the first decides what counts as changed.
    `files_at` opens a commit, which happens only once a finding has to be compared. `search`
    lists the files of `now` that hold one of some words.
    """

    def __init__(
        self,
        now: CheckedFiles,
        parents: Mapping[str, Sequence[FileChange]],
        files_at: Callable[[str], Files],
        search: Search,
    ) -> None:
        @cache
        def baseline(commit: str) -> "Baseline":
            from suitewise.baseline.comparison import Baseline

            return Baseline(files_at(commit), parents[commit], now)

        self._now = now
        self._parents = parents
        self._baseline = baseline
        self._search = search

    def introduced(self, findings: list[Finding]) -> list[Finding]:
        """Those that no parent had."""
        for commit in self._parents:
            findings = findings and self._baseline(commit).introduced(findings)
        return findings

    def judge(
        self, paths: Set[str], changed: Set[str], *, old_blocks: bool, compares_all: bool
    ) -> Judgement:
        """Judges `paths`, and what their changes cause in the files that depend on them.

        Old findings block too with `old_blocks`, and in a file that is not among the `changed`
        unless `compares_all`.
        """
        for path in paths:
            if may_be_config(path):
                self._now.workspace.require_usable(path)  # A broken config is not to be committed.
        reports = self._now.reports(filter(may_be_checked, paths))
        kept = [file for file in reports if file.checked or file.skipped]
        report = Report((*kept, *self._now.workspace.unusable_evidence(kept)))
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

        commit, changes = next(iter(self._parents.items()))
        causes = [change for change in changes if change.new is None or change.new in paths]
        others = dependent_files(causes, self._now, lambda: self._baseline(commit), self._search)
        # A changed file that was not named is left to the run that names it.
        elsewhere = self._now.findings(set(others) - paths - changed)
        compared = [found for found in milder if compares_all or found.path in changed]
        shown = filter(self._is_shown, [*suspects, *compared, *elsewhere])
        new = dict.fromkeys(self.introduced(list(shown)))
        return Judgement(
            report,
            blockers=_in_order([*blockers, *filter(self._meets_fail_on, new)]),
            new_warnings=_in_order(found for found in new if not self._meets_fail_on(found)),
            older=[found for found in suspects if found not in new],
            milder=[found for found in milder if found not in new],
        )

    def _is_shown(self, finding: Finding) -> bool:
        return finding.severity.reaches(Severity.WARNING) or self._meets_fail_on(finding)

    def _meets_fail_on(self, finding: Finding) -> bool:
        return finding.severity.reaches(self._now.workspace.settings(finding.path).fail_on)


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda found: (found.path, found.range))


def _is_bad_record(finding: Finding) -> bool:
    return finding.dimension in RECORD_DIMENSIONS and finding.severity is Severity.ERROR


def in_real_folder(path: str) -> str:
    """The name by which git knows a path: links are followed, except in a file's own name."""
    if os.path.isdir(path):
        return os.path.realpath(path)
    return os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))

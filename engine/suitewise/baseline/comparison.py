"""An earlier commit, analysed only as far as it takes to tell which findings are new."""

from collections.abc import Collection, Iterable, Sequence

from suitewise.baseline.checked import CheckedFiles
from suitewise.baseline.current_config import WithCurrentConfig
from suitewise.baseline.matching import pair_up
from suitewise.baseline.renaming import Renamings
from suitewise.baseline.unread import uncovered
from suitewise.errors import Unreadable
from suitewise.files.base import Files, is_within
from suitewise.findings import Finding, Report
from suitewise.git.batch import MISSING_OBJECT
from suitewise.git.changes import FileChange, partial_clone
from suitewise.kinds import may_be_checked
from suitewise.syntax.suffixes import is_script

# Reported on a package's first spec, so a new spec can take it over from an untouched one.
_ONCE_PER_PACKAGE = ("CI-005",)


class Baseline:
    """The files of one earlier commit, from which `changes` lead to those of `now`."""

    def __init__(self, files: Files, changes: Sequence[FileChange], now: CheckedFiles) -> None:
        self._now = now
        self.files = files
        configured = WithCurrentConfig(files, now.workspace)
        self._before = CheckedFiles(now.factory, configured, now.jobs)
        touched = {path for change in changes for path in change if path}
        moved = any(old != new for old, new in changes)
        self._before.workspace.take_over(now.workspace, touched, moved)
        self._changed = {old: new for old, new in changes if old and may_be_checked(old)}
        self._renamed = {old: new for old, new in self._changed.items() if new and new != old}
        self._origins = {new: old for old, new in changes if new}
        scripts = [change for change in changes if is_script(change.new or change.old or "")]
        self._renamings = Renamings(files.text, now.workspace.files.text, scripts)

    def introduced(self, suspects: Collection[Finding]) -> list[Finding]:
        """Those of the suspects that the earlier files did not have."""
        new = self._unmatched(suspects)
        if new:
            self._require_content()
            new = self._unmatched(new, sources=self._changed)
        if per_package := [found for found in new if found.rule_id in _ONCE_PER_PACKAGE]:
            before = self._before.workspace
            others = [found for found in new if found.rule_id not in _ONCE_PER_PACKAGE]
            new = others + self._unmatched(per_package, sources=before.discover([before.root]))
        return self._not_merely_uncovered(self._not_merely_moved(new))

    def mended(self, paths: Sequence[str]) -> list[Finding]:
        """The earlier findings at or below `paths` that are gone, with their code or without.

        One that was suppressed, made worse or put out of sight is not mended.
        """
        self._require_content()
        there = [path for path in paths if self.files.is_file(path) or self.files.is_folder(path)]
        moved_in = [
            old for old, new in self._renamed.items() if any(is_within(new, each) for each in paths)
        ]
        asked = {*self._before.workspace.discover(there), *moved_in}
        # The other changed files take part, since a finding may have moved to one of them.
        before = Report(tuple(self._before.reports({*asked, *self._changed})))
        kept = {self._changed.get(file.path, file.path) for file in before.files}
        now = Report(
            tuple(self._now.reports(filter(None, {*kept, *filter(may_be_checked, self._origins)})))
        )
        left = pair_up(
            _with_suppressed(now), _with_suppressed(before), self._renamed, self._renamings
        )
        gone = set(pair_up(*left, self._renamed, self._renamings, even_if_worse=True).gone)
        return [
            found
            for found in before.findings
            if found in gone and found.path in asked and self._is_in_sight(found)
        ]

    def _is_in_sight(self, old: Finding) -> bool:
        """Whether the finding would be reported today if it were still there."""
        path = self._changed.get(old.path, old.path)
        if path is None:
            return True
        (was,), (report,) = self._before.reports([old.path]), self._now.reports([path])
        return len(report.skipped) <= len(was.skipped) and _is_judged(self._now, path, old.rule_id)

    def was_suite_code(self, path: str) -> bool:
        return self._before.reports_for(set(), [path])[0].checked

    def _require_content(self) -> None:
        """In a partial clone, old findings would pass for new ones."""
        for path in self._changed:
            try:
                self.files.read(path)
            except Unreadable as error:
                if str(error) == MISSING_OBJECT:
                    raise partial_clone() from None

    def _origin(self, path: str) -> str | None:
        origin = self._origins.get(path, path)
        return origin if origin and self.files.is_file(origin) else None

    def _unmatched(
        self, suspects: Collection[Finding], sources: Iterable[str] = ()
    ) -> list[Finding]:
        """A finding that has left one of `sources` may have become a suspect."""
        paths = {found.path for found in suspects}
        old_paths = {origin for path in paths if (origin := self._origin(path))}
        rules = {found.rule_id for found in suspects}
        reports = self._before.reports_for(rules, [*old_paths, *sources])
        before = [
            found for report in reports for found in report.findings if found.rule_id in rules
        ]
        paths |= {path for found in before if (path := self._changed.get(found.path, found.path))}
        now = (found for found in self._now.findings(paths) if found.rule_id in rules)
        left = set(pair_up(now, before, self._renamed, self._renamings).new)
        return [found for found in suspects if found in left]

    def _not_merely_moved(self, suspects: list[Finding]) -> list[Finding]:
        """A file may have moved out of a place where it was excluded, or where a rule was off.

        Its old content is then checked in its new place.
        """
        origins = {
            found.path: origin
            for found in suspects
            if (origin := self._origin(found.path))
            and origin != found.path
            and not _is_judged(self._before, origin, found.rule_id)
        }
        if not origins:
            return suspects
        from suitewise.files.overlay import Overlay

        files = Overlay(self._now.workspace.files)
        for path, origin in origins.items():
            files.set(path, self.files.text(origin))
        before = CheckedFiles(self._now.factory, files, self._now.jobs).findings(origins)
        renamings = Renamings(files.text, self._now.workspace.files.text, [])
        left = set(pair_up(self._now.findings(origins), before, {}, renamings).new)
        return [found for found in suspects if found.path not in origins or found in left]

    def _not_merely_uncovered(self, suspects: list[Finding]) -> list[Finding]:
        old: set[Finding] = set()
        for path in {found.path for found in suspects}:
            if origin := self._origin(path):
                findings = [found for found in suspects if found.path == path]
                old.update(uncovered(findings, self._now, origin, self._before))
        return [found for found in suspects if found not in old]


def _with_suppressed(report: Report) -> list[Finding]:
    return [*report.findings, *(entry.finding for entry in report.suppressed)]


def _is_judged(state: CheckedFiles, path: str, rule_id: str) -> bool:
    workspace = state.workspace
    rule = workspace.rules_for(path).get(rule_id)
    is_on = rule is not None and workspace.settings(path).severity(rule, path) is not None
    return is_on and state.reports([path])[0].checked

"""An earlier commit, analysed only as far as it takes to tell which findings are new."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from suitewise.baseline.checked import CheckedFiles
from suitewise.baseline.current_config import WithCurrentConfig
from suitewise.baseline.matching import unmatched
from suitewise.baseline.renaming import Renamings
from suitewise.errors import Unreadable
from suitewise.files.base import Files
from suitewise.findings import Finding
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
        configured = WithCurrentConfig(files, now.workspace.files)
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
        new = self._not_merely_moved(new)
        unread = {path: self._unread_lines(path) for path in {found.path for found in new}}
        return [found for found in new if found.range.line not in unread[found.path]]

    def was_suite_code(self, path: str) -> bool:
        return self._before.reports([path])[0].checked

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
        before = self._before.findings([*old_paths, *sources])
        before = [found for found in before if found.rule_id in rules]
        paths |= {path for found in before if (path := self._changed.get(found.path, found.path))}
        now = (found for found in self._now.findings(paths) if found.rule_id in rules)
        left = set(unmatched(now, before, self._renamed, self._renamings))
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
            and not self._was_judged(origin, found.rule_id)
        }
        if not origins:
            return suspects
        from suitewise.files.overlay import Overlay

        files = Overlay(self._now.workspace.files)
        for path, origin in origins.items():
            files.set(path, self.files.text(origin))
        before = CheckedFiles(self._now.factory, files, self._now.jobs).findings(origins)
        renamings = Renamings(files.text, self._now.workspace.files.text, [])
        left = set(unmatched(self._now.findings(origins), before, {}, renamings))
        return [found for found in suspects if found.path not in origins or found in left]

    def _was_judged(self, path: str, rule_id: str) -> bool:
        workspace = self._before.workspace
        is_on = workspace.settings(path).severity(workspace.rules[rule_id], path) is not None
        return is_on and self.was_suite_code(path)

    def _unread_lines(self, path: str) -> set[int]:
        """The lines that were there already, if the file could not then be analysed in full."""
        origin = self._origin(path)
        if origin is None or not self._before.reports([origin])[0].skipped:
            return set()
        lines = [line.strip() for line in self._now.workspace.files.text(path).split("\n")]
        added = Counter(lines) - Counter(map(str.strip, self.files.text(origin).split("\n")))
        return {number for number, line in enumerate(lines, 1) if line not in added}

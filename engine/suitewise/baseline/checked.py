"""Remembers reports, since a comparison comes back to the same files."""

from collections.abc import Callable, Iterable, Set
from functools import partial

from suitewise.files.base import Files
from suitewise.findings import FileReport, Finding
from suitewise.parallel import check_files
from suitewise.workspace import Workspace

WorkspaceFactory = Callable[[Files], Workspace]


class CheckedFiles:
    """One state of the files, each checked at most once, by default on all cores."""

    def __init__(self, factory: WorkspaceFactory, files: Files, jobs: int | None = None) -> None:
        self.factory = factory
        self.workspace = factory(files)
        self.jobs = jobs
        self.known: dict[str, FileReport] = {}
        self._partly_known: dict[str, tuple[Set[str], FileReport]] = {}

    def reports(self, paths: Iterable[str]) -> list[FileReport]:
        wanted = sorted(set(paths))
        missing = [path for path in wanted if path not in self.known]
        reports = check_files(self.workspace.check_file, missing, self.jobs)
        self.known.update(zip(missing, reports, strict=True))
        return [self.known[path] for path in wanted]

    def reports_for(self, rule_ids: Set[str], paths: Iterable[str]) -> list[FileReport]:
        """They have these rules' findings, and may lack all else: most rules never fire."""
        found = {path: self._known_for(rule_ids, path) for path in sorted(set(paths))}
        missing = [path for path, report in found.items() if report is None]
        check = partial(self.workspace.check_for, rule_ids)
        reports = check_files(check, missing, self.jobs)
        for path, report in zip(missing, reports, strict=True):
            self._partly_known[path] = rule_ids, report
        return [report or self._partly_known[path][1] for path, report in found.items()]

    def _known_for(self, rule_ids: Set[str], path: str) -> FileReport | None:
        ran, report = self._partly_known.get(path, (frozenset(), None))
        return self.known.get(path) or (report if rule_ids <= ran else None)

    def findings(self, paths: Iterable[str]) -> list[Finding]:
        return [finding for report in self.reports(paths) for finding in report.findings]

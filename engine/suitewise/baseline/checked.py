"""Remembers reports, since a comparison comes back to the same files."""

from collections.abc import Callable, Iterable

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

    def reports(self, paths: Iterable[str]) -> list[FileReport]:
        wanted = sorted(set(paths))
        missing = [path for path in wanted if path not in self.known]
        reports = check_files(self.workspace, missing, self.jobs)
        self.known.update(zip(missing, reports, strict=True))
        return [self.known[path] for path in wanted]

    def findings(self, paths: Iterable[str]) -> list[Finding]:
        return [finding for report in self.reports(paths) for finding in report.findings]

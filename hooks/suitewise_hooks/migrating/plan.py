"""All that a migration would write, worked out in memory."""

import os
import re
from collections import Counter

from suitewise.config.extending import with_bases
from suitewise.config.lookup import CONFIG_NAMES
from suitewise.errors import Unreadable
from suitewise.files.disk import Disk
from suitewise.files.overlay import Overlay
from suitewise.findings import FileReport, Report
from suitewise.fixing import apply_edits
from suitewise.source import Source
from suitewise.syntax.suffixes import is_script
from suitewise.workspace import Workspace
from suitewise_hooks.migrating.comments import REWRITTEN, Comments, Fate, Outcome
from suitewise_hooks.migrating.eslint_config import EslintConfig
from suitewise_hooks.migrating.merging import lacking, merged, new_text
from suitewise_hooks.migrating.translation import Translation
from suitewise_hooks.suite import Suite


class Plan:
    """`writes` has the new bytes of each file that changes, and `added` what the config gains.

    `report` is what `check` would then find. `other_configs` hold in folders below, in its place.
    """

    def __init__(self, suite: Suite, eslint: EslintConfig, drops: bool) -> None:
        self._eslint, self._drops = eslint, drops
        self._files = Overlay(Disk())
        self.writes: dict[str, bytes] = {}
        self.outcomes: dict[str, list[Outcome]] = {}
        before = suite.workspace()
        self.translation = Translation(eslint, before.rules_for(suite.folder))
        self._plan_config(before)
        workspace = suite.workspace(self._files)
        self.report = suite.check(workspace)
        suite.require_something(self.report)
        reports = {file.path: file for file in self.report.files}
        for path in filter(is_script, workspace.discover(suite.paths)):
            self._plan_comments(workspace, reports.get(path) or FileReport(path))
        if rewritten := [path for path in self.writes if path in reports]:
            self._keep_safe(reports, suite.recheck(rewritten, self._files))
        configs = {workspace.settings(path) for path in reports}
        others = (each.path for each in configs if self.config_path not in each.sources)
        self.other_configs = sorted(filter(None, others))

    def _plan_config(self, workspace: Workspace) -> None:
        existing = workspace.settings(workspace.root).path
        own = [each.data for each in with_bases(existing, workspace.files)] if existing else []
        is_here = existing is not None and os.path.dirname(existing) == workspace.root
        self.config_path = os.path.join(workspace.root, CONFIG_NAMES[0])
        self.added = lacking(self.translation.config, own if is_here else [*own, {}])
        if existing and is_here:
            self.config_path = existing
            if self.added:
                self._write(existing, merged(Source(workspace.files.read(existing)), self.added))
        elif self.added:
            if existing:
                above = os.path.relpath(existing, workspace.root).replace(os.sep, "/")
                self.added = {"extends": above, **self.added}
            self._write(self.config_path, new_text(self.added).encode())

    def _plan_comments(self, workspace: Workspace, report: FileReport) -> None:
        path, prefix = report.path, self._eslint.prefix
        try:
            source = Source(workspace.files.read(path))
            if b"eslint" not in source.data or prefix.encode() not in source.data:
                return
            document = workspace.document(path) if report.checked else None
        except Unreadable:
            return
        if document is None:
            named = rf"eslint-disable.*?(?<![\w@-])({re.escape(prefix)}[\w-]+)".encode()
            self.outcomes[path] = [
                Outcome(source.line_of(each.start()), each[1].decode(), Fate.NOT_READ)
                for each in re.finditer(named, source.data)
            ]
            return
        settings, rules = workspace.settings(path), workspace.rules_for(path)

        def is_on(id: str) -> bool:
            return id in rules and settings.level(rules[id], path) is not None

        comments = Comments(
            document, report, self._eslint, self.translation.ours, is_on, self._drops
        )
        self.outcomes[path] = comments.outcomes
        if comments.edits:
            self._write(path, apply_edits(source, comments.edits))

    def _keep_safe(self, reports: dict[str, FileReport], after: Report) -> None:
        """A file stays as it is if it would get a finding that it does not have."""
        for file in after.files:
            old = reports[file.path]
            if _tally(file) - _tally(old) or len(file.skipped) > len(old.skipped):
                del self.writes[file.path]
                self.outcomes[file.path] = [
                    each._replace(fate=Fate.UNSAFE) if each.fate in REWRITTEN else each
                    for each in self.outcomes[file.path]
                ]
            else:
                reports[file.path] = file
        self.report = Report(tuple(reports.values()))

    def _write(self, path: str, data: bytes) -> None:
        self.writes[path] = data
        self._files.set_bytes(path, data)


def _tally(file: FileReport) -> Counter[str]:
    return Counter(each.rule_id for each in file.findings)

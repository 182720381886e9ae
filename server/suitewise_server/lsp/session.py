"""The open buffers, the workspaces that check them, and which results still hold."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import NamedTuple

from lsprotocol import types

from suitewise.config.lookup import may_be_config
from suitewise.document import Document
from suitewise.errors import ConfigError, SuitewiseError
from suitewise.files.paths import relative
from suitewise.findings import FileReport, Finding, Skipped
from suitewise.fixing import fixed, is_safe_on_save
from suitewise.model.file import SuiteFile
from suitewise.rule import Rule
from suitewise.source import Source
from suitewise.workspace import Workspace
from suitewise_rules import RULES
from suitewise_server.lsp.buffers import Buffer
from suitewise_server.lsp.client import Client
from suitewise_server.lsp.drafts import Drafter
from suitewise_server.lsp.editor_files import EditorFiles
from suitewise_server.lsp.positions import BOM, Positions
from suitewise_server.lsp.roots import root_of
from suitewise_server.lsp.uris import path_of, uri_of
from suitewise_server.unsaved import without_place_findings

_UNTITLED_SUFFIXES = {
    "typescript": ".ts",
    "typescriptreact": ".tsx",
    "tsx": ".tsx",
    "javascript": ".js",
    "javascriptreact": ".jsx",
    "jsx": ".jsx",
    "jsonl": ".jsonl",
}


class Analysis(NamedTuple):
    """The result for one buffer. With a `config_error`, it was not checked."""

    report: FileReport
    config_error: ConfigError | None = None


class Session:
    """What the server knows of one editor: its folders, its buffers and their latest findings."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.buffers: dict[str, Buffer] = {}
        self.are_hints_outdated = False
        self._files = EditorFiles()
        self._folders: list[str] = []
        self._roots: dict[Buffer, str] = {}
        self._workspaces: dict[str, Workspace] = {}
        self._analyses: dict[Buffer, Analysis] = {}
        self._drafters: dict[Buffer, Drafter] = {}
        # For each root, the findings of the helpers that were asked about.
        self._helpers: dict[str, dict[str, tuple[Finding, ...]]] = {}
        self._untitled = count(1)
        self._is_refreshed = True

    def change_folders(self, added: Iterable[str], removed: Iterable[str] = ()) -> None:
        gone = {path_of(uri) for uri in removed}
        self._folders = [folder for folder in self._folders if folder not in gone]
        self._folders += filter(None, map(path_of, added))
        for buffer, before in self._roots.items():
            self._roots[buffer] = root_of(buffer.path, self._folders)
            if self._roots[buffer] != before:
                self._analyses.pop(buffer, None)
        self._drop_unused_workspaces()

    def open(self, item: types.TextDocumentItem) -> Buffer:
        placed = path_of(item.uri)
        path = placed or self._untitled_path(item)
        buffer = self.buffers[item.uri] = Buffer(item, path, not placed, self.client.encoding)
        self._roots[buffer] = root_of(path, self._folders)
        self._sync(buffer)
        return buffer

    def edit(self, buffer: Buffer, text: str, version: int) -> None:
        buffer.replace(text, version)
        self._sync(buffer)

    def close(self, uri: str) -> Buffer | None:
        buffer = self.buffers.pop(uri, None)
        if buffer:
            self._files.drop(buffer.path)
            self._analyses.pop(buffer, None)
            self._drafters.pop(buffer, None)
            del self._roots[buffer]
            self._drop_unused_workspaces()
            self._is_refreshed = False
        return buffer

    def look_at_disk(self) -> None:
        """Notices files that were changed, created or deleted outside the editor."""
        self._files.look_again()
        for buffer in self.buffers.values():
            if buffer.look_at_disk():
                self._sync(buffer)
        self._is_refreshed = False

    def current(self, buffer: Buffer) -> Analysis | None:
        """The last analysis of a buffer, if it still holds."""
        self.refresh()
        return self._analyses.get(buffer)

    def analysis(self, buffer: Buffer) -> Analysis:
        analysis = self._analyses[buffer] = self.current(buffer) or self._analyse(buffer)
        return analysis

    def draft(self, buffer: Buffer) -> Analysis | None:
        """What to show at once for an edit within one test. No request is answered from it."""
        drafter = None if buffer in self._analyses else self._drafters.get(buffer)
        try:
            report = drafter and drafter.draft(buffer.text, partial(self._check_as, buffer))
        except ConfigError:
            return None
        return Analysis(report) if report else None

    def document(self, buffer: Buffer) -> Document | None:
        self.refresh()
        try:
            return None if buffer.deleted else self._workspace(buffer).document(buffer.path)
        except SuitewiseError:
            return None

    def rules(self, buffer: Buffer) -> Mapping[str, Rule]:
        """Ours, and those that its config defines, if that can be read."""
        self.refresh()
        workspace = self._workspace(buffer)
        try:
            return workspace.rules_for(buffer.path)
        except ConfigError:
            return workspace.rules

    def findings_beside(self, buffer: Buffer, path: str) -> tuple[Finding, ...]:
        """Those of a file that a buffer uses, whether it is open or not."""
        if path == buffer.path:
            return self.analysis(buffer).report.findings
        self.refresh()
        known = self._helpers.setdefault(self._roots[buffer], {})
        if path not in known:
            try:
                known[path] = self._workspace(buffer).check_file(path).findings
            except ConfigError:
                known[path] = ()
        return known[path]

    def fixed_text(self, buffer: Buffer) -> str:
        """The buffer's text with every fix that is safe on save."""
        root = self._roots[buffer]
        result = fixed(
            lambda files: Workspace(root, RULES, files=files),
            self._files,
            buffer.path,
            is_safe_on_save,
        )
        text = Source(result.after).text
        return BOM + text if buffer.text.startswith(BOM) else text

    def buffer_at(self, path: str) -> Buffer | None:
        """The buffer that shows a file, under whichever link it was opened."""
        same = [buffer for buffer in self.buffers.values() if buffer.path == path]
        if not same:
            real = self._files.real(path)
            same = [
                b for b in self.buffers.values() if self._workspace(b).files.real(b.path) == real
            ]
        return same[0] if same else None

    def locate(self, path: str) -> tuple[str, Positions]:
        """Any file's URI, spelled as the client does if it is open, and its positions."""
        if buffer := self.buffer_at(path):
            return buffer.uri, buffer.positions
        return uri_of(path), Positions(self._files.text(path), self.client.encoding)

    def link(self, path: str, line: int, column: int) -> str | None:
        """None for an untitled buffer, whose path is made up."""
        buffer = self.buffer_at(path)
        if buffer and buffer.untitled:
            return None
        return f"{uri_of(buffer.path if buffer else path)}#L{line},{column}"

    def refresh(self) -> None:
        """Forgets each analysis that an edit or a change on disk may have outdated."""
        if self._is_refreshed:
            return
        self._is_refreshed = True
        try:
            self._forget_affected()
        except Exception:
            # Half-refreshed workspaces could give old answers for good.
            self._workspaces.clear()
            self._analyses.clear()
            self._helpers.clear()
            raise

    def _forget_affected(self) -> None:
        for root, workspace in self._workspaces.items():
            affected = workspace.refresh()
            for buffer in [known for known in self._analyses if self._roots[known] == root]:
                if _is_among(buffer.path, affected, workspace):
                    del self._analyses[buffer]
            helpers = self._helpers.get(root, {})
            for path in [known for known in helpers if _is_among(known, affected, workspace)]:
                del helpers[path]
                self.are_hints_outdated = True

    def _check_as(self, buffer: Buffer, text: str) -> FileReport:
        self._files.set(buffer.path, text)
        self._is_refreshed = False
        try:
            self.refresh()
            return self._workspace(buffer).check_file(buffer.path)
        finally:
            self._sync(buffer)

    def _analyse(self, buffer: Buffer) -> Analysis:
        def finish(report: FileReport, document: Document) -> FileReport:
            if isinstance(document, SuiteFile) and not (buffer.untitled or report.skipped):
                self._drafters[buffer] = Drafter(buffer.text, document, report)
            return report

        self._drafters.pop(buffer, None)
        if buffer.deleted:
            return Analysis(FileReport(buffer.path))
        try:
            workspace = self._workspace(buffer)
            if may_be_config(buffer.path):
                workspace.require_usable(buffer.path)
            report = workspace.check_and_finish(buffer.path, finish)
            report = report._replace(skipped=(*report.skipped, *_lost_evidence(workspace, report)))
        except ConfigError as error:
            return Analysis(FileReport(buffer.path), error)
        return Analysis(without_place_findings(report) if buffer.untitled else report)

    def _sync(self, buffer: Buffer) -> None:
        if buffer.deleted:
            self._files.drop(buffer.path)
        else:
            self._files.set(buffer.path, buffer.text)
        self._analyses.pop(buffer, None)
        self._is_refreshed = False

    def _workspace(self, buffer: Buffer) -> Workspace:
        root = self._roots[buffer]
        if root not in self._workspaces:
            self._workspaces[root] = Workspace(root, RULES, files=self._files, watch=True)
        return self._workspaces[root]

    def _drop_unused_workspaces(self) -> None:
        for root in self._workspaces.keys() - {*self._folders, *self._roots.values()}:
            del self._workspaces[root]
            self._helpers.pop(root, None)

    def _untitled_path(self, item: types.TextDocumentItem) -> str:
        """In the first workspace folder, so that its config and path aliases apply."""
        folder = self._folders[0] if self._folders else os.getcwd()
        suffix = _UNTITLED_SUFFIXES.get(item.language_id, "")
        return os.path.join(folder, f"(untitled {next(self._untitled)}){suffix}")


def _is_among(path: str, affected: set[str] | None, workspace: Workspace) -> bool:
    return affected is None or not affected.isdisjoint((path, workspace.files.real(path)))


def _lost_evidence(workspace: Workspace, report: FileReport) -> Iterator[Skipped]:
    """Without this, RUN findings would vanish as if they were mended."""
    for damaged in workspace.unusable_evidence([report]) if report.checked else ():
        for path, reason, _ in damaged.skipped:
            yield Skipped(report.path, f"{relative(path, workspace.root)}: {reason}", partly=True)

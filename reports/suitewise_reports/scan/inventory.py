"""Every file of the repository, and the facts of those in a language that the scan reads."""

import os
import re
from collections import Counter
from collections.abc import Mapping

from suitewise.errors import Unreadable
from suitewise.files.disk import Disk
from suitewise.files.globs import Globs
from suitewise.findings import FileReport, Skipped
from suitewise.parallel import Progress, read_files
from suitewise.source import Source
from suitewise.workspace import Workspace
from suitewise_reports.output.plain import relative_path
from suitewise_reports.scan import path_roles
from suitewise_reports.scan.facts import Known, Role, SourceFile, Submodule
from suitewise_reports.scan.languages import BY_SUFFIX, UNREAD_BY_SUFFIX
from suitewise_reports.scan.manifests import is_manifest, read_package
from suitewise_reports.scan.playwright import known_of
from suitewise_reports.scan.reading import Reading

_VENDORED = re.compile(r"(?m)^([^#\s]\S*).*\slinguist-(?:vendored|generated)(?:=true)?(?!\S)")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1a]")


class Inventory:
    """The files and packages to scan. `suite` has the engine's reports on Playwright's files."""

    def __init__(
        self,
        workspace: Workspace,
        suite: Mapping[str, FileReport],
        jobs: int | None,
        progress: Progress | None,
    ) -> None:
        self.root = workspace.root
        self.disk = Disk()
        self.files: dict[str, SourceFile] = {}
        # Why each file was not read in full.
        self.skipped: dict[str, str] = {}
        self.paths = self._walk()
        # How many files each language has that the scan does not read.
        unread = (UNREAD_BY_SUFFIX.get(os.path.splitext(path)[1]) for path in self.paths)
        self.unread_languages = Counter(filter(None, unread))
        self._has_features = any(path.endswith(".feature") for path in self.paths)
        self.packages = [
            read_package(path, text)
            for path in self.paths
            if is_manifest(path) and (text := self.text(path)) is not None
        ]
        self._by_folder = {(p.folder, p.ecosystem): p for p in reversed(self.packages)}
        folders = {package.folder for package in self.packages}
        sources = [path for path in self.paths if os.path.splitext(path)[1] in BY_SUFFIX]
        # With no test to serve, code that drives a browser is the product: a scraper, say.
        has_suite = self._has_features or any(report.tests for report in suite.values())

        attributes = self.text(".gitattributes") if ".gitattributes" in self.paths else ""
        vendored = Globs(_VENDORED.findall(attributes or ""))
        self._macros: dict[str, bytes | None] = {}

        def read(path: str) -> SourceFile | Skipped:
            role = path_roles.role_of(path, folders)
            if vendored.match(path) or path_roles.is_vendored(path):
                return self._read(path, Role.AUXILIARY)
            if has_suite and path in suite:
                return self._read(path, Role.TEST, known_of(workspace, self.absolute(path)))
            return self._read(path, role)

        for answer in read_files(read, sources, jobs, progress):
            self._keep(answer)
        self._read_test_modules()
        # Only now is it known which of Rust's macros make tests.
        self._macros = {k: v for file in self.files.values() for k, v in file.test_macros.items()}
        for file in [file for file in self.files.values() if file.ecosystem == "rust"]:
            used = {name.rpartition(":")[2] for name in file.main.names | file.test.names}
            if used & self._macros.keys() - file.test_macros.keys():
                self._keep(self._read(file.path, file.role))

    def absolute(self, path: str) -> str:
        return os.path.join(self.root, *path.split("/"))

    def text(self, path: str) -> str | None:
        try:
            return Source(self.disk.read(self.absolute(path))).data.decode()
        except Unreadable as error:
            self.skipped[path] = str(error)
            return None

    def submodule_file(self, file: SourceFile, module: Submodule) -> str | None:
        """Where Rust's `mod name;` leads."""
        own_folder = file.path.removesuffix(".rs")
        candidates = [path_roles.joined(file.folder, module.path)] * bool(module.path) + [
            path_roles.joined(folder, name)
            for folder in (own_folder, file.folder)
            for name in (f"{module.name}.rs", f"{module.name}/mod.rs")
        ]
        return next((path for path in candidates if path in self.files and path != file.path), None)

    def _walk(self) -> list[str]:
        def is_pruned(folder: str) -> bool:
            return path_roles.is_pruned(relative_path(folder, self.root))

        found: dict[str, str] = {}
        walked = self.disk.walk(self.root, is_pruned)
        for path in sorted(walked, key=lambda path: (os.path.islink(path), path)):
            name = relative_path(path, self.root)
            if self.disk.is_folder(path):
                self.skipped[name] = "the folder cannot be listed"
            else:
                found.setdefault(self.disk.real(path), name)
        return sorted(found.values())

    def _read(self, path: str, role: Role, known: Known | None = None) -> SourceFile | Skipped:
        try:
            source = Source(self.disk.read(self.absolute(path)))
            if len(_CONTROL.findall(head := source.data[:4000])) * 20 > len(head):
                raise Unreadable("not text in any supported encoding")
            if role is Role.MAIN and path_roles.is_generated(source.data):
                role = Role.AUXILIARY
            hint = BY_SUFFIX[os.path.splitext(path)[1]].test_hint
            is_hinted = role is Role.MAIN and hint and re.search(hint, source.data)
            if is_hinted and Reading(path, source, Role.TEST, None, {}).file.tests:
                role = Role.TEST
            if role is Role.MAIN and self._has_features and path_roles.serves_features(source.data):
                role = Role.TEST
            return Reading(path, source, role, known, self._macros).file
        except Unreadable as error:
            return Skipped(path, str(error))
        except Exception as error:
            return Skipped(path, f"analysis failed: {type(error).__name__}: {error}")

    def _keep(self, answer: SourceFile | Skipped) -> None:
        if isinstance(answer, Skipped):
            self.skipped[answer.path] = answer.reason
            return
        keys = ((folder, answer.ecosystem) for folder in path_roles.folders_above(answer.path))
        answer.package = next(filter(None, map(self._by_folder.get, keys)), None)
        self.files[answer.path] = answer
        if answer.problem and answer.role is not Role.AUXILIARY:
            self.skipped[answer.path] = answer.problem

    def _read_test_modules(self) -> None:
        """A file behind `#[cfg(test)] mod name;` is test code, and so are its own modules."""
        pending = [(file, m) for file in self.files.values() for m in file.submodules if m.is_test]
        seen: set[str] = set()
        for file, module in pending:
            if (path := self.submodule_file(file, module)) and path not in seen:
                seen.add(path)
                self._keep(self._read(path, Role.TEST))
                pending += [(self.files[path], inner) for inner in self.files[path].submodules]

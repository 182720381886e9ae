"""The only way to findings."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, Literal

from suitewise import invalidation
from suitewise.checking import check_document, findings_alone
from suitewise.config.lookup import ConfigLookup
from suitewise.config.settings import Settings
from suitewise.config.spelling import has_other_family, known_rules
from suitewise.document import Document
from suitewise.errors import ConfigError, SuitewiseError, Unreadable
from suitewise.files.base import Files
from suitewise.files.cached import CachedFiles
from suitewise.files.disk import Disk
from suitewise.files.paths import absolute
from suitewise.findings import FileReport, Report, Severity, Skipped
from suitewise.kinds import may_be_checked, read_document
from suitewise.project import Project
from suitewise.rule import CUSTOM, Level, Rule
from suitewise.suppressions.applying import Suppressions
from suitewise.syntax.suffixes import is_script

StrPath = str | os.PathLike[str]


class Workspace:
    """Checks the files of a project against rules. Relative paths are taken from `root`.

    `select` runs exactly the rules or families named, `ignore` leaves some out, and `preset`
    replaces the config's. With `watch`, the workspace can be kept across changes to the files:
    call `refresh` before each check. `fixes` says which findings get theirs: the "failing" ones
    are those that meet `failOn`.
    """

    def __init__(
        self,
        root: StrPath,
        rules: Iterable[Rule],
        *,
        files: Files | None = None,
        select: Iterable[str] | None = None,
        ignore: Iterable[str] = (),
        preset: str | None = None,
        watch: bool = False,
        fixes: Literal["all", "failing", "none"] = "all",
    ) -> None:
        self.root = absolute(root)
        self._prefix = os.path.join(self.root, "")
        given = {rule.id: rule for rule in rules}
        # A custom rule may be given so that `select` can name it. It runs only under its config.
        self.rules: Mapping[str, Rule] = {
            id: rule for id, rule in given.items() if rule.dimension != CUSTOM
        }
        self.files = CachedFiles(files or Disk(), watch)
        self._preset = preset
        self._watch = watch
        self._fixes = fixes
        self._configs = ConfigLookup(self.files, self.root, self.rules, _custom_rule)
        self.project = self._new_project()
        self._select = None if select is None else self._ids(list(select), given)
        self._ignore = self._ids(list(ignore), given)

    def check(
        self,
        paths: Iterable[StrPath] | None = None,
        *,
        jobs: int | None = 1,
        progress: Callable[[int, int], None] | None = None,
        follow_tests: bool = False,
    ) -> Report:
        """Checks files and folders, on `jobs` cores (None: all). `progress` gets (done, total).

        With `follow_tests`, it also works out what each test reaches, which a score needs.
        """
        from suitewise.parallel import check_files

        found = self.discover([self.root] if paths is None else paths)
        check = self._outlined if follow_tests else self.check_file
        reports = check_files(check, found, jobs, progress)
        kept = [report for report in reports if report.checked or report.skipped]
        kept += self.unusable_evidence(kept)
        report = Report(tuple(sorted(kept, key=lambda report: report.path)))
        if follow_tests:
            from suitewise.triage.outlines import followed

            return followed(report, lambda path: self.check_file(path).findings)
        return report

    def check_file(self, path: StrPath) -> FileReport:
        """Raises `ConfigError` for a bad config. Any other trouble is listed under `skipped`."""
        return self.check_and_finish(self._absolute(path), lambda report, _: report)

    def check_for(self, rule_ids: Collection[str], path: str) -> FileReport:
        """A report that has at least these rules' findings, and no more than findings."""
        return self.check_and_finish(path, lambda report, _: report, rule_ids)

    def _outlined(self, path: str) -> FileReport:
        from suitewise.triage.outlines import outlined

        return self.check_and_finish(path, outlined)

    def check_and_finish(
        self,
        path: str,
        finish: Callable[[FileReport, Document], FileReport],
        only: Collection[str] | None = None,
    ) -> FileReport:
        """`finish` gets the report and the file's model, before that is freed."""
        try:
            document = self.document(path)
            if document is None:
                return FileReport(path)
            rules, settings = self.rules_for(path), self._file_settings(path)
            active, options = self._active_rules(path), settings.options(path)
            if only is None:
                fixes_from = {"all": Severity.INFO, "failing": settings.fail_on}.get(self._fixes)
                report = check_document(document, rules, active, options, fixes_from)
            else:
                report = findings_alone(document, rules, _needed(only, rules, active), options)
            report = finish(report, document)
            return report._replace(gaps=(*self.project.unreadable_tsconfigs(path), *report.gaps))
        except ConfigError:
            raise
        except Unreadable as error:
            return FileReport(path, skipped=(Skipped(path, str(error)),))
        except Exception as error:
            reason = f"analysis failed: {type(error).__name__}: {error}"
            return FileReport(path, skipped=(Skipped(path, reason),))
        finally:
            self.release(path)

    def unusable_evidence(self, reports: Iterable[FileReport]) -> list[FileReport]:
        """A report for each damaged file of evidence that is about these files."""
        project = self.project
        folders = {
            folder
            for report in reports
            if is_script(report.path)
            for folder in project.config_folders(report.path, anywhere=bool(report.tests))
        }
        return [FileReport(each.path, skipped=(each,)) for each in project.store.unusable(folders)]

    def discover(self, paths: Iterable[StrPath]) -> list[str]:
        """The files at or below `paths` whose names say that they may be ours, sorted."""
        found: dict[str, tuple[bool, bool, str]] = {}
        for given in paths:
            path = self._absolute(given)
            if self.files.is_folder(path):
                candidates = sorted(self._walk(path))
            elif self.files.is_file(path):
                candidates = [path] if self._is_candidate(path) else []
            else:
                raise SuitewiseError(f"{os.fspath(given)}: no such file or folder")
            for candidate in candidates:
                real, is_link = self._real(candidate)
                # A file that is reached twice goes by the name with the fewest links in it.
                entry = is_link, real != candidate, candidate
                found[real] = min(entry, found.get(real, entry))
        return sorted(path for _, _, path in found.values())

    def document(self, path: StrPath) -> Document | None:
        """The model that rules read, or None for a file that is not ours. Raises `Unreadable`."""
        path = self._absolute(path)
        if self._is_candidate(path):
            return read_document(path, self.project)
        if self.files.is_folder(path):
            raise Unreadable("the folder cannot be listed")
        return None

    def release(self, path: StrPath) -> None:
        """Frees what `document` has read of a file that no other one needs."""
        if not self._watch:
            invalidation.release(self.project, self._absolute(path))

    def settings(self, path: StrPath) -> Settings:
        """The config that applies to a file or folder. Raises `ConfigError`."""
        return self._configs.settings(self._absolute(path))

    def require_usable(self, config: StrPath) -> None:
        """Raises `ConfigError` if the file is a bad config, or one that a config extends."""
        self._configs.require_usable(self._absolute(config))

    def rules_for(self, path: StrPath) -> Mapping[str, Rule]:
        """Ours, and those of the config that applies to a file or folder. Raises `ConfigError`."""
        custom = self.settings(path).custom_rules
        return {**self.rules, **custom} if custom else self.rules

    def rules_within(self, paths: Iterable[StrPath]) -> Mapping[str, Rule]:
        """Ours, and those of every config that applies to something at or below `paths`."""
        paths = list(paths)
        files = map(self._file_settings, self.discover(paths))
        found = dict(self.rules)
        for settings in dict.fromkeys((*map(self.settings, paths), *files)):
            found |= {id: rule for id, rule in settings.custom_rules.items() if id not in found}
        return found

    def rules_to_find(self, names: Iterable[str], paths: Iterable[StrPath]) -> Mapping[str, Rule]:
        """Those among which to look names up. Configs are read only if one may be a custom rule."""
        return self.rules_within(paths) if has_other_family(names, self.rules) else self.rules

    def test_folders(self, path: StrPath) -> list[str]:
        """Each `testDir` of the Playwright configs above a file; none unless all have one."""
        return self.project.membership.configs.test_folders(self._absolute(path))

    def refresh(self) -> set[str] | None:
        """Forgets what changed. Returns the files whose findings may differ, or None for all."""
        affected = invalidation.refresh(self.project, self.files)
        if affected is None:
            self._configs = ConfigLookup(self.files, self.root, self.rules, _custom_rule)
        return affected

    def take_over(self, other: "Workspace", edited: Collection[str], moved: bool) -> None:
        """Starts from what `other` has read and worked out, which it would have to do anew.

        The two see the same files but for `edited`; with `moved`, some are in only one of them.
        """
        spent, other.project = other.project, other._new_project()
        read = [path for path in edited if is_script(path) or other.files.was_read(path)]
        invalidation.hand_over(spent, self.project, read, moved)

    def _ids(self, names: list[str], given: Mapping[str, Rule]) -> set[str]:
        is_given = not has_other_family(names, given)
        return known_rules(names, given if is_given else self.rules_within([self.root]))

    def _new_project(self) -> Project:
        return Project(self.root, self.files, self._file_settings, self._walk, self._watch)

    def _absolute(self, path: StrPath) -> str:
        path = os.fspath(path)
        is_below_root = path.startswith(self._prefix)
        return os.path.normpath(path if is_below_root else os.path.join(self.root, path))

    def _real(self, path: str) -> tuple[str, bool]:
        """Also whether the file itself is a link. Few are, so most cost only their folder."""
        if self.files.is_link(path):
            return self.files.real(path), True
        folder, _, name = path.rpartition(os.sep)
        return os.path.join(self.files.real(folder or os.sep), name), False

    def _file_settings(self, path: str) -> Settings:
        """Asking by the folder spares a look at each file of a monorepo."""
        return self._configs.settings(path.rpartition(os.sep)[0] or os.sep)

    def _is_candidate(self, path: str) -> bool:
        return may_be_checked(path) and not self._file_settings(path).excludes(path)

    def _walk(self, folder: str) -> Iterator[str]:
        for path in self.files.walk(folder, self._is_pruned):
            if self._is_candidate(path) or (
                not os.path.splitext(path)[1] and self.files.is_folder(path)
            ):
                yield path

    def _is_pruned(self, folder: str) -> bool:
        return self._file_settings(folder).excludes(folder, is_folder=True)

    def _active_rules(self, path: str) -> dict[str, Level]:
        settings = self._file_settings(path)
        active: dict[str, Level] = {}
        for rule in self.rules_for(path).values():
            level = settings.level(rule, path, self._preset)
            if self._select is not None:
                is_selected = rule.id in self._select
                level = (level or Level(rule.severity, "recommended")) if is_selected else None
            if level and rule.id not in self._ignore:
                active[rule.id] = level
        return active


def _needed(
    wanted: Collection[str], rules: Mapping[str, Rule], active: dict[str, Level]
) -> dict[str, Level]:
    """A rule that judges the directives has to know what all the others found."""
    own = {id: level for id, level in active.items() if id in wanted}
    return active if any(Suppressions in rules[id].reads for id in own) else own


def _custom_rule(entry: Mapping[str, Any], folder: str) -> Rule:
    from suitewise.custom.building import custom_rule

    return custom_rule(entry, folder)

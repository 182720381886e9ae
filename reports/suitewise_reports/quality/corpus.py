"""The tests that a command is about: found by name or folder, and named for the output."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from suitewise.document import Document
from suitewise.errors import SuitewiseError, Unreadable
from suitewise.files.base import is_within
from suitewise.files.roots import repository_root
from suitewise.findings import Skipped
from suitewise.model.file import SuiteFile
from suitewise.parallel import Progress, read_files
from suitewise.quality.field import quality_fields
from suitewise.quality.scenario import FOLDER, SUFFIX, ScenarioFile, scenarios_folder
from suitewise.syntax.suffixes import is_script
from suitewise.workspace import Workspace
from suitewise_reports.output.plain import listed, relative_path
from suitewise_reports.quality.profile import Profile
from suitewise_reports.quality.scenario_profile import scenario_profile
from suitewise_reports.quality.script_profile import script_profiles


class _FileTests(NamedTuple):
    """One file's tests. `folder` is the `scenarios` folder that it lies under."""

    tests: list[Profile]
    gaps: list[Skipped]
    folder: str | None


class Corpus:
    """The tests of many files, in path order. `skipped` lists the files that could not be read."""

    def __init__(self, workspace: Workspace, paths: Iterable[str], progress: Progress) -> None:
        self.workspace = workspace
        self.tests: list[Profile] = []
        self.skipped: list[Skipped] = []
        self._folders: set[str] = set()
        for answer in read_files(self._read, sorted(set(paths)), None, progress):
            if isinstance(answer, Skipped):
                self.skipped.append(answer)
            elif answer:
                self.tests += answer.tests
                self.skipped += answer.gaps
                self._folders.update(filter(None, [answer.folder]))

    def name(self, test: Profile) -> str:
        """A scenario is named from its `scenarios` folder, unless there are several of those."""
        base = next(iter(self._folders)) if len(self._folders) == 1 else self.workspace.root
        if test.line or not is_within(test.path, base):
            base = self.workspace.root
        return relative_path(test.path, base) + (f":{test.line}" if test.line else "")

    def titled(self, test: Profile) -> str:
        return self.name(test) + f"  {test.full_title}" * bool(test.line)

    def comparable(self) -> list[Profile]:
        """A test that never runs checks nothing, so it covers no other."""
        return [test for test in self.tests if test.runs and test.has_comparable_steps]

    def skipped_notes(self, with_steps: bool = False) -> list[str]:
        """`with_steps` adds the tests whose steps cannot be compared."""
        broken = (Skipped(test.path, test.steps_problem or "") for test in self.tests)
        unread = self.skipped + [entry for entry in broken if entry.reason and with_steps]
        root = self.workspace.root
        notes = [f"Skipped {relative_path(each.path, root)}: {each.reason}." for each in unread]
        if with_steps and (off := [self.name(test) for test in self.tests if not test.runs]):
            notes.append(f"These cover no other test, since they never run: {listed(off, 3)}.")
        return notes

    def _read(self, path: str) -> _FileTests | Skipped | None:
        try:
            document = self.workspace.document(path)
            if document is None:
                return None
            gaps = [Skipped(path, gap, partly=True) for gap in _gaps(document)]
            folder = document.folder if isinstance(document, ScenarioFile) else None
            return _FileTests(profiles(document), gaps, folder)
        except Unreadable as error:
            return Skipped(path, str(error))
        finally:
            self.workspace.release(path)


class Located(NamedTuple):
    """The test that a user named. `is_exact` is false if the given line lies inside its body."""

    document: Document
    test: Profile
    is_exact: bool = True


def profiles(document: Document) -> list[Profile]:
    if isinstance(document, ScenarioFile):
        return [scenario_profile(document)]
    return script_profiles(document) if isinstance(document, SuiteFile) else []


def locate(workspace: Workspace, given: str) -> Located:
    """The test that `scenario.jsonl`, `FILE:LINE`, `FILE:TITLE` or a title names."""
    placed = re.fullmatch(r"(.+?):([0-9]{1,9})(?::[0-9]+)?", given)
    name, line = (placed[1], int(placed[2])) if placed else (given, None)
    titled = re.fullmatch(r"(?s)(.+?\.[cm]?[jt]sx?)(?::| [›>] )(.+)", name)
    if titled or not (_may_hold_tests(name) or os.path.exists(os.path.join(workspace.root, name))):
        where = _existing(workspace, titled[1]) if titled else workspace.root
        test = _by_title(workspace, where, given[titled.start(2) :] if titled else given)
        name, line = relative_path(test.path, workspace.root), test.line
    path = _existing(workspace, name)
    if not _may_hold_tests(path) or workspace.files.is_folder(path):
        raise SuitewiseError(f"{name}: name a scenario's {SUFFIX} file, FILE:LINE or a title")
    if workspace.settings(path).excludes(path):
        raise SuitewiseError(f"{name}: the config excludes this file")
    try:
        document = workspace.document(path)
    except Unreadable as error:
        raise SuitewiseError(f"{name}: {error}") from None
    if isinstance(document, ScenarioFile):
        return Located(document, scenario_profile(document))
    if not is_script(path):
        raise SuitewiseError(
            f'{name}: not a scenario: it has no JSON header with a "scenario" key,'
            f" and lies under no {FOLDER} folder"
        )
    tests = profiles(document) if document else []
    if not document or not tests:
        raise SuitewiseError(f"{name}: no Playwright test was found in this file")
    for test in tests:
        if line in test.lines:
            return Located(document, test, is_exact=(line or 0) <= (test.line or 0))
    nearest = min(tests, key=lambda test: abs((test.line or 0) - (line or 0)))
    wrong = "name a test by its line or title" if line is None else "there is no test on this line"
    raise SuitewiseError(f"{given}: {wrong}; one begins at {name}:{nearest.line}")


def peers(workspace: Workspace, located: Located, progress: Progress) -> Corpus:
    """The test's own kind: its `scenarios` folder, or else its repository."""
    document, files = located.document, workspace.files
    if isinstance(document, ScenarioFile) and document.folder:
        folder = document.folder
    else:
        home = os.path.dirname(document.path)
        outside_git = workspace.root if is_within(home, workspace.root) else home
        folder = repository_root(files, home) or outside_git
    itself = files.real(document.path)
    others = (
        path
        for path in _discover(workspace, folder)
        if is_script(path) == is_script(document.path) and files.real(path) != itself
    )
    return Corpus(workspace, [document.path, *others], progress)


def in_folders(workspace: Workspace, folders: Sequence[str], progress: Progress) -> Corpus:
    """Each is a path or a folder's bare name; none means the working directory."""
    paths = [path for name in folders or ["."] for path in _under(workspace, name)]
    corpus = Corpus(workspace, paths, progress)
    if not corpus.tests and not corpus.skipped:
        places = ", ".join(folders) or "this folder"
        raise SuitewiseError(f"{places}: no scenario or Playwright test was found")
    return corpus


def _by_title(workspace: Workspace, where: str, title: str) -> Profile:
    """Its own title, or that with the titles of its describes."""
    corpus = Corpus(workspace, _discover(workspace, where), lambda done, total: None)
    wanted = " ".join(title.replace("›", ">").split())
    titles = {test: " ".join(test.full_title.replace("›", ">").split()) for test in corpus.tests}
    found = [test for test, full in titles.items() if full == wanted] or [
        test for test, full in titles.items() if full.endswith(f" > {wanted}")
    ]
    if len(found) == 1:
        return found[0]
    if found:
        places = listed(map(corpus.titled, found), 3)
        raise SuitewiseError(f"{title}: {len(found)} tests have this title: {places}")
    near = get_close_matches(wanted, [test.title for test in titles], 1)
    hint = f"; did you mean '{near[0]}'?" if near else ""
    raise SuitewiseError(f"{title}: no such file or test{hint}")


def _gaps(document: Document) -> Iterator[str]:
    if document.partial_reason:
        yield f"partly read: {document.partial_reason}"
    fields = quality_fields(document) if isinstance(document, SuiteFile) else ()
    if stray := next((field for field in fields if field.test_line is None), None):
        line = document.source.line_of(stray.span.start)
        yield f"the quality comment on line {line} stands above no test"


def _under(workspace: Workspace, name: str) -> list[str]:
    path = os.path.normpath(os.path.join(workspace.root, name))
    exists = workspace.files.is_folder(path) or workspace.files.is_file(path)
    bare = name.rstrip("/")
    if os.path.basename(bare) != bare or bare in ("", ".", ".."):
        if not exists or not name:
            raise SuitewiseError(f"{name}: no such file or folder")
        return _discover(workspace, path)
    # A scenario folder comes first: an application's own folders often have the same names.
    home = scenarios_folder(path, workspace.root, workspace.files) or workspace.root
    everything = _discover(workspace, home)
    part = os.sep + bare + os.sep
    if found := [p for p in everything if p.endswith(SUFFIX) and os.sep + FOLDER + part in p]:
        return found
    if exists:
        return _discover(workspace, path)
    if found := [p for p in everything if part in p[len(home) :]]:
        return found
    raise SuitewiseError(f"{name}: no such folder, here or among the tests")


def _existing(workspace: Workspace, name: str) -> str:
    """A scenario may also be given as reports name it."""
    path = os.path.normpath(os.path.join(workspace.root, name))
    if workspace.files.is_file(path) or workspace.files.is_folder(path):
        return path
    if name.endswith(SUFFIX):
        ending = os.path.join(os.sep, FOLDER, os.path.normpath(name))
        found = [other for other in _discover(workspace, workspace.root) if other.endswith(ending)]
        if len(found) == 1:
            return found[0]
    raise SuitewiseError(f"{name}: no such file")


def _discover(workspace: Workspace, path: str) -> list[str]:
    """With the folders that cannot be listed, so that they are reported."""
    found = workspace.discover([path])
    return [p for p in found if _may_hold_tests(p) or workspace.files.is_folder(p)]


def _may_hold_tests(path: str) -> bool:
    return path.endswith(SUFFIX) or is_script(path)

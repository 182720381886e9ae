"""`tests --since REF`: the tests that would run other code than at the merge base with REF."""

import os
from collections.abc import Callable, Sequence
from functools import cache, partial

from suitewise.baseline.current_config import WithCurrentConfig
from suitewise.baseline.since import repository_of
from suitewise.errors import Unreadable
from suitewise.findings import Code, TestOutline
from suitewise.git.changes import FileChange, working_changes
from suitewise.git.snapshot import revision_files
from suitewise.model.file import SuiteFile
from suitewise.model.reached import ReachedCode
from suitewise.patterns import pattern
from suitewise.project import Project
from suitewise.source import Span
from suitewise.syntax.suffixes import is_script
from suitewise.syntax.tokens import without_layout
from suitewise.triage.edits import Edit, edit_of, loading
from suitewise.triage.imports import Imports
from suitewise.workspace import Workspace

_WORD = pattern(r"[\w$]+")
_FILE_NAME = pattern(r"""(?<=['"`/])[^'"`/\n]+(?=['"`])""")
_Question = Callable[[TestOutline], bool]


def touched_since(
    ref: str, tests: Sequence[TestOutline], now: Workspace, jobs: int | None = 1
) -> list[TestOutline]:
    """Those of `tests`, of which there must be one. `now` has the files as they are."""
    paths = sorted({test.path for test in tests})
    repository = repository_of(paths)
    base = repository.merge_base(ref)
    changes = working_changes(repository, base)
    if not changes:
        return []
    with revision_files(repository, base) as files:
        then = Workspace(
            now.root, now.rules.values(), files=WithCurrentConfig(files, now), select=()
        )
        kept = [path for path in paths if files.is_file(path)]
        earlier = then.check(kept, jobs=jobs, follow_tests=True).tests
        known = set(map(_Prints(then).of, earlier))
        prints = _Prints(now)
        changes = [change for change in changes if not _is_same(change, now, then)]
        scripts = _Scripts(then, earlier, now, tests, prints)
        questions = [*filter(None, map(scripts.question, changes)), _about_data(changes, now)]
        return [
            test
            for test in tests
            if prints.of(test) not in known or any(touches(test) for touches in questions)
        ]


class _Prints:
    """The code that tests reach, as text, which stays the same when it moves within its file."""

    def __init__(self, workspace: Workspace) -> None:
        self.text = cache(partial(_text_of, workspace))
        self._bare = cache(lambda code: without_layout(self.text(code)))

    def of(self, test: TestOutline) -> tuple[str, str, bool, frozenset[str]]:
        return test.path, test.title, test.runs, frozenset(map(self._bare, test.code))


def _text_of(workspace: Workspace, code: Code) -> str:
    source = workspace.project.modules.source(code.path)
    marks = [code.range[:2], *(end for h in sorted(code.holes) for end in (h[:2], h[2:]))]
    offsets = [source.offset(*mark) for mark in (*marks, code.range[2:])]
    return " ".join(source.slice(Span(*offsets[at : at + 2])) for at in range(0, len(offsets), 2))


class _Scripts:
    """Answers for the code that a test may run without being known to reach it."""

    def __init__(
        self,
        then: Workspace,
        earlier: Sequence[TestOutline],
        now: Workspace,
        tests: Sequence[TestOutline],
        prints: _Prints,
    ) -> None:
        self._then, self._now = then.project, now.project
        self._reached = [
            ReachedCode(code for test in each for code in test.code) for each in (earlier, tests)
        ]
        self._imports = Imports(self._now, self._now.membership.configs.listing(tests[0].path))
        self._words = cache(lambda code: frozenset(_WORD.findall(prints.text(code))))
        self._used = {path for test in tests for path in (*self._specs(test), *test.configs)}

    def question(self, change: FileChange) -> _Question | None:
        old, new = change
        users = self._imports.dependents([new]) if new and is_script(new) else set()
        if new is None or users.isdisjoint(self._used):
            return None
        if old is None:
            return lambda test: new in self._specs(test)
        before, after = _read(self._then, old), _read(self._now, new)
        if before and after and _bare(before) == _bare(after):
            return None
        edit = edit_of(before, after, *self._reached) if before and after else None
        if not edit or edit.changes_loading or self._now.is_config(new):
            return lambda test: not users.isdisjoint((*self._specs(test), *test.configs))
        loaded = self._imports.dependents(path for path in users if self._loads(path, edit))
        return lambda test: (
            not loaded.isdisjoint((*self._specs(test), *test.configs))
            or (test.path in users and self._names(test, edit))
        )

    def _loads(self, path: str, edit: Edit) -> bool:
        """Whether importing a script runs something that was changed. All of a config runs."""
        if edit.names.isdisjoint(_WORD.findall(self._now.files.text(path))):
            return False
        file = _read(self._now, path)
        if file is None or self._now.is_config(path):
            return True
        parts = map(file.source.slice, loading(file, self._reached[1]))
        return not edit.names.isdisjoint(_WORD.findall(" ".join(parts)))

    def _specs(self, test: TestOutline) -> set[str]:
        return self._imports.dependents([test.path]) if test.is_shared else {test.path}

    def _names(self, test: TestOutline, edit: Edit) -> bool:
        return not edit.names.isdisjoint(test.unknown_calls) or any(
            not edit.unreached.isdisjoint(self._words(code)) for code in test.code if edit.unreached
        )


def _read(project: Project, path: str) -> SuiteFile | None:
    module = project.modules.load_if_readable(path)
    return SuiteFile(project, module) if module else None


def _bare(file: SuiteFile) -> str:
    return without_layout(file.source.text)


def _about_data(changes: Sequence[FileChange], now: Workspace) -> _Question:
    """Another file touches the tests whose scripts name it, and a snapshot those of its spec."""
    paths = {path for change in changes for path in change if path and not is_script(path)}
    names = {os.path.basename(path) for path in paths}
    folders = {part.removesuffix("-snapshots") for path in paths for part in path.split(os.sep)}

    @cache
    def names_one(script: str) -> bool:
        return not names.isdisjoint(_FILE_NAME.findall(now.files.text(script)))

    return lambda test: (
        os.path.basename(test.path) in folders or any(names_one(code.path) for code in test.code)
    )


def _is_same(change: FileChange, now: Workspace, then: Workspace) -> bool:
    """Git also lists a file that was only saved again."""
    old, new = change
    try:
        return old is not None and old == new and now.files.read(old) == then.files.read(old)
    except Unreadable:
        return False

"""Which of a config's projects run a file, as Playwright decides it. None means "not known"."""

import os
from collections.abc import Callable, Iterable

from suitewise import wordlists
from suitewise.files.base import is_within
from suitewise.files.globs import matches_test_glob, matches_test_regex
from suitewise.membership.options import Options
from suitewise.patterns import pattern
from suitewise.resolve.constants import Expression, PossibleLiterals
from suitewise.syntax.nodes import ArrayLiteral, Constant, Text
from suitewise.syntax.suffixes import is_script

_DEFAULT_MATCH = pattern(r"(?i)\.(?:spec|test)\.[cm]?[jt]sx?$")
_ORDINARY_ENDING = pattern(r"[._-](?:(?:e2e[._-])?(?:spec|test)|e2e)\.\w+$")
_ANY_NAME = "any-other"


class Projects:
    """The projects of one config. A config that lists none is its own only project."""

    def __init__(self, top: Options) -> None:
        self._top = top
        self.listed = top.projects
        is_own = top.get("projects").unset
        self._all = [*self.listed, top] if is_own else self.listed

    def run(self, path: str) -> bool | None:
        """Whether any of them collects the file. `grep` and the command line are left aside."""
        answers = [self._runs(project, path) for project in self._all]
        return any_of([*answers, None if self._top.has_unknown_projects else False])

    def collecting(self, path: str) -> list[Options]:
        """Those that may collect the file."""
        return [project for project in self._all if self._runs(project, path) is not False]

    @staticmethod
    def selecting(project: Options) -> Callable[[str], bool]:
        """Whether its `grep` and `grepInvert` may let a test run, by its path, titles and tags."""
        given = [(project.get(key).sole, key == "grepInvert") for key in ("grep", "grepInvert")]
        known = [(one.node.word, no) for one, no in given if one and isinstance(one.node, Constant)]
        regexes = [(regex, unwanted) for regex, unwanted in known if regex.startswith("/")]
        return lambda name: all(matches_test_regex(each, name) is not no for each, no in regexes)

    @property
    def match_nothing(self) -> bool:
        """Whether `projects` or each `testMatch` is an empty list."""
        values = (self._option(project, "testMatch") for project in self._all)
        return not self._top.has_unknown_projects and all(
            not (each.unknown or each.unset)
            and all(isinstance(one.node, ArrayLiteral) and not one.node.items for one in each.found)
            for each in values
        )

    def is_setup_file(self, path: str) -> bool:
        """Whether a project runs it to prepare for others, or to clear up after them."""
        awaited = {name for each in self.listed for name in each.texts("dependencies")}
        closing = {name for each in self.listed for name in each.texts("teardown")}
        preparing: list[Options] = []
        first: list[Options] = []
        ordinary: list[Options] = []
        for project in self.listed:
            names = set(project.texts("name"))
            is_named_so = any(map(wordlists.SETUP.search, names)) or any(
                map(wordlists.PREPARING.among, names & awaited)
            )
            if is_named_so or names & closing:
                preparing.append(project)
            else:
                (first if names & awaited else ordinary).append(project)
        # A project may be depended on only so that another one runs last.
        return any(self._singles_out(each, path) for each in (*preparing, *first)) or any(
            self._runs(each, path) and not self._takes_all_of(each, ordinary, path)
            for each in preparing
        )

    def _singles_out(self, project: Options, path: str) -> bool:
        """Whether it runs the file, and would not run just any spec in its place."""
        runs = self._runs(project, path)
        if runs is False:
            return False
        stand_in = _stand_in(path, os.path.dirname(path))
        return stand_in is None or bool(runs and self._runs(project, stand_in) is False)

    def _takes_all_of(self, project: Options, others: list[Options], path: str) -> bool:
        """Whether it shares a whole `testDir` with another one that runs the file, as by `grep`."""
        return any(
            (stand_in := _stand_in(path, folder)) and self._runs(project, stand_in)
            for other in others
            if self._runs(other, path)
            for folder in self._folders(other)
            if folder
        )

    def _runs(self, project: Options, path: str) -> bool | None:
        is_inside = _agreed(
            None if folder is None else _is_collected(path, folder)
            for folder in self._folders(project)
        )
        if is_inside is False:
            return False
        by_default = _DEFAULT_MATCH.search(path) is not None
        is_matched = self._matches(project, "testMatch", path, by_default)
        if is_matched is False or (is_ignored := self._matches(project, "testIgnore", path, False)):
            return False
        return True if is_inside and is_matched and is_ignored is False else None

    def _option(self, project: Options, key: str) -> PossibleLiterals:
        """A project's own value replaces the top level's."""
        own = project.get(key)
        if not own.unset or project is self._top:
            return own
        return PossibleLiterals(*own.found, unknown=own.unknown).add(self._top.get(key))

    def _folders(self, project: Options) -> list[str | None]:
        forms = self._option(project, "testDir")
        folders = [project.folder(written) for written in forms.found]
        return folders + [None] * forms.unknown + [project.home] * forms.unset

    def _matches(self, project: Options, key: str, path: str, by_default: bool) -> bool | None:
        forms = self._option(project, key)
        answers = [_is_matched(project, written, path) for written in forms.found]
        return _agreed(answers + [None] * forms.unknown + [by_default] * forms.unset)


def any_of(answers: Iterable[bool | None]) -> bool | None:
    given = set(answers)
    return True if True in given else None if None in given else False


def _agreed(answers: Iterable[bool | None]) -> bool | None:
    """What every branch of a condition says."""
    given = set(answers)
    return given.pop() if len(given) == 1 else None


def _is_collected(path: str, folder: str) -> bool:
    below = path[len(folder) :].split(os.sep)
    return is_within(path, folder) and is_script(path) and "node_modules" not in below


def _is_matched(project: Options, written: Expression, path: str) -> bool | None:
    node = written.node
    if isinstance(node, Text):
        return matches_test_glob(node.value, path)
    if isinstance(node, Constant) and node.word.startswith("/"):
        return matches_test_regex(node.word, path)
    if not isinstance(node, ArrayLiteral):
        return None
    items, has_more = project.items_of(written)
    answers = [
        _agreed(
            [
                None if isinstance(one.node, ArrayLiteral) else _is_matched(project, one, path)
                for one in item.found
            ]
            + [None] * item.unknown
        )
        for item in items
    ]
    return any_of(answers + [None] * has_more)


def _stand_in(path: str, folder: str) -> str | None:
    """Another spec of the same kind in `folder`. None for a file that is not named as specs are."""
    ending = _ORDINARY_ENDING.search(os.path.basename(path))
    return os.path.join(folder, _ANY_NAME + ending[0]) if ending else None

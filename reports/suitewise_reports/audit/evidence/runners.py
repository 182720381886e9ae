"""What the runner's configs set: Playwright's through the model, the others by their keys."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from suitewise import wordlists
from suitewise.files.base import is_within
from suitewise.membership.options import Options
from suitewise.membership.projects import Projects
from suitewise.model.config import ConfigFile
from suitewise.model.file import SuiteFile
from suitewise.resolve.constants import PossibleLiterals
from suitewise.syntax.nodes import Constant, Member, Name, Node, Property, Text
from suitewise_reports.audit.evidence.cases import Case
from suitewise_reports.audit.evidence.inventory import Inventory
from suitewise_reports.audit.evidence.location import Place, place_of, place_of_site

UNSEEN = "set elsewhere if at all, so taken to be set"
_Reader = Callable[..., PossibleLiterals]


class Setting(NamedTuple):
    """One value that an option may have in CI, for `tests`. With no `node`, it is not known."""

    place: Place
    node: Node | None
    value: str | float | bool | None
    tests: Sequence[Case]

    @property
    def words(self) -> str:
        """Its strings and names, however they are nested."""
        return " ".join(filter(None, map(_word, self.node.walk() if self.node else ())))


class Runners:
    """Configs in one folder are variants of one set-up, so an option counts from any of them.

    A project that runs none of the tests sets nothing. `unjudged` are the Playwright configs that
    govern a smaller part of the tests.
    """

    def __init__(self, inventory: Inventory, cases: Sequence[Case]) -> None:
        project = inventory.project
        others = {file.path for file in inventory.others}
        in_folder: dict[str, set[str]] = {}
        tests: Counter[str] = Counter()
        below: Counter[str] = Counter()
        self.cases = cases
        for path, count in Counter(case.path for case in cases).items():
            configs = project.membership.configs.governing(path)
            if not configs and path.endswith(".feature"):
                configs = [each for each in inventory.found if project.is_config(each)]
            if configs and path not in others:
                folder = os.path.dirname(configs[0])
                tests[folder] += count
                below[folder] += count * is_within(path, folder)
                beside = (each for each in configs if os.path.dirname(each) == folder)
                in_folder.setdefault(folder, set()).update(beside)
        folders = sorted(tests, key=lambda folder: (-below[folder], -tests[folder]))
        self.unjudged = sorted(path for folder in folders[1:] for path in in_folder[folder])
        self.playwright: list[ConfigFile] = []
        for path in sorted(sorted(in_folder[folders[0]] if folders else ()), key=len):
            if file := inventory.script(path):
                self.playwright.append(ConfigFile(project, file.module))
        configs = [] if self.playwright else sorted(sorted(inventory.other_configs), key=len)
        self.others = [file for path in configs if (file := inventory.script(path))]
        self.sections = [each for config in self.playwright for each in _sections(config, cases)]
        self._literals = {
            written.node: run for _, each, run in self.sections for written in each.forms.found
        }

    def tests_under(self, node: Node) -> Sequence[Case]:
        """Those of the project that is written around a node, or else all."""
        around = (self._literals[each] for each in node.ancestors() if each in self._literals)
        return next(around, self.cases)

    @property
    def files(self) -> list[SuiteFile]:
        return [*self.playwright, *self.others]

    @property
    def has_unknown_projects(self) -> bool:
        return any(config.options.has_unknown_projects for config in self.playwright)

    @property
    def head(self) -> Place | None:
        """Where an option that is missing would go."""
        if self.playwright:
            return place_of(self.playwright[0], self.playwright[0].head)
        for file in self.others:
            exported = file.module.contents.scope.names.get("config")
            return place_of(file, exported.node) if exported else Place(file.path, 1)
        return None

    def option(self, *keys: str, read: _Reader = Options.get) -> list[Setting]:
        """At the top level or in a project. In other runners' configs, the last key anywhere."""
        found: list[Setting] = []
        for config, section, tests in self.sections:
            forms, given = read(section, *keys), section.given(*keys).found
            # A project that is spread from a function is unknown in every option at once.
            forms.unknown &= bool(given) or section is config.options
            where = place_of_site(given[0]) if given else place_of(config, config.head, UNSEEN)
            found += _settings(forms, where, tests) if tests else ()
        for file in self.others:
            for node in file.script.root.walk():
                if isinstance(node, Property) and node.name == keys[-1]:
                    found += _settings(file.literals(node.value), place_of(file, node), self.cases)
        return found

    def mention(self, pattern: str) -> Place | None:
        """The first string or name in a config that matches. Comments do not count."""
        for file in self.files:
            for node in file.script.root.walk():
                if (word := _word(node)) and re.search(pattern, word) and self.tests_under(node):
                    return place_of(file, node)
        return None


def _sections(
    config: ConfigFile, cases: Sequence[Case]
) -> Iterator[tuple[ConfigFile, Options, Sequence[Case]]]:
    """The top level and each project, with the tests that it may run."""
    projects = Projects(config.options)
    collecting = {path: projects.collecting(path) for path in {case.path for case in cases}}
    is_used = any(collecting.values()) or config.options.has_unknown_projects
    is_bdd = any(case.is_gherkin for case in cases)
    yield config, config.options, cases if is_used or is_bdd else ()
    for project in projects.listed:
        selects = projects.selecting(project)
        # A feature is run through a spec that is generated, so only the project's name can tell.
        takes = not any(map(wordlists.SETUP.search, project.texts("name")))
        tests = [c for c in cases if (takes if c.is_gherkin else project in collecting[c.path])]
        tests = [c for c in tests if selects(" ".join((c.path, *c.groups, c.title, *c.tags)))]
        yield config, project, tests


def _settings(forms: PossibleLiterals, fallback: Place, tests: Sequence[Case]) -> Iterator[Setting]:
    for written in forms.found:
        if written.in_ci is not False:
            yield Setting(place_of_site(written), written.node, written.constant, tests)
    if forms.unknown:
        note = fallback.note or "computed, so taken to be set"
        yield Setting(fallback.noting(note), None, None, tests)


def _word(node: Node) -> str:
    if isinstance(node, Text):
        return node.value
    if isinstance(node, Constant):
        return node.word
    return node.name if isinstance(node, Name | Member | Property) else ""

"""What the runner's configs set: Playwright's through the model, the others by their keys."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from suitewise.files.base import is_within
from suitewise.model.config import ConfigFile
from suitewise.model.file import SuiteFile
from suitewise.resolve.constants import Expression, PossibleLiterals
from suitewise.syntax.nodes import Constant, Member, Name, Node, Property, Text
from suitewise_reports.audit.evidence.inventory import Inventory
from suitewise_reports.audit.evidence.location import Place, place_of


class Setting(NamedTuple):
    """One value that an option may have in CI. With no `node`, it cannot be worked out."""

    place: Place
    node: Node | None
    value: str | float | bool | None

    @property
    def words(self) -> str:
        """Its strings and names, however they are nested."""
        return _words(self.node) if self.node else ""


class Runners:
    """Configs in one folder are variants of one set-up, so an option counts from any of them.

    `unjudged` are the Playwright configs that govern a smaller part of the tests.
    """

    def __init__(self, inventory: Inventory, test_paths: Sequence[str]) -> None:
        project = inventory.project
        in_folder: dict[str, set[str]] = {}
        tests: Counter[str] = Counter()
        below: Counter[str] = Counter()
        for path, count in Counter(test_paths).items():
            configs = project.membership.configs.governing(path)
            if not configs and path.endswith(".feature"):
                configs = [each for each in inventory.found if project.is_config(each)]
            if configs and (path.endswith(".feature") or project.membership.is_suite_code(path)):
                folder = os.path.dirname(configs[0])
                tests[folder] += count
                below[folder] += count * is_within(path, folder)
                beside = (each for each in configs if os.path.dirname(each) == folder)
                in_folder.setdefault(folder, set()).update(beside)
        folders = sorted(tests, key=lambda folder: (-below[folder], -tests[folder]))
        self.unjudged = sorted(path for folder in folders[1:] for path in in_folder[folder])
        self.playwright: list[ConfigFile] = []
        for path in sorted(in_folder[folders[0]] if folders else (), key=_plainest_first):
            if file := inventory.script(path):
                self.playwright.append(ConfigFile(project, file.module))
        others = () if self.playwright else sorted(inventory.other_configs, key=_plainest_first)
        self.others = [file for path in others if (file := inventory.script(path))]

    @property
    def files(self) -> list[SuiteFile]:
        return [*self.playwright, *self.others]

    @property
    def head(self) -> Place | None:
        """Where an option that is missing would go."""
        if self.playwright:
            return place_of(self.playwright[0], self.playwright[0].head)
        for file in self.others:
            exported = file.module.contents.scope.names.get("config")
            return place_of(file, exported.node) if exported else Place(file.path, 1)
        return None

    def option(self, *keys: str) -> list[Setting]:
        """At the top level or in a project. In other runners' configs, the last key anywhere."""
        found: list[Setting] = []
        for config in self.playwright:
            for section in (config.options, *config.options.projects):
                forms, given = section.get(*keys), section.given(*keys).found
                # A project that is spread from a function is unknown in every option at once.
                forms.unknown &= bool(given) or section is config.options
                where = place_of_written(given[0]) if given else place_of(config, config.head)
                found += _settings(forms, where)
        for file in self.others:
            for node in file.script.root.walk():
                if isinstance(node, Property) and node.name == keys[-1]:
                    found += _settings(file.literals(node.value), place_of(file, node))
        return list(dict.fromkeys(found))

    def mention(self, pattern: str) -> Place | None:
        """The first string or name in a config that matches. Comments do not count."""
        for file in self.files:
            for node in file.script.root.walk():
                if (word := _word(node)) and re.search(pattern, word):
                    return place_of(file, node)
        return None


def place_of_written(written: Expression) -> Place:
    return Place(written.module.path, written.module.script.source.line_of(written.node.start))


def _settings(forms: PossibleLiterals, fallback: Place) -> Iterator[Setting]:
    for written in forms.found:
        if written.in_ci is not False:
            yield Setting(place_of_written(written), written.node, written.constant)
    if forms.unknown:
        yield Setting(fallback.noting("computed, so taken to be set"), None, None)


def _words(node: Node) -> str:
    return " ".join(filter(None, map(_word, node.walk())))


def _word(node: Node) -> str:
    if isinstance(node, Text):
        return node.value
    if isinstance(node, Constant):
        return node.word
    return node.name if isinstance(node, Name | Member | Property) else ""


def _plainest_first(path: str) -> tuple[int, str]:
    return len(path), path

"""The options of a Playwright config, read without running it."""

import os
import re
from functools import cached_property

from suitewise import wordlists
from suitewise.files.globs import matches_test_glob
from suitewise.resolve.constants import Expansion, Expression, PossibleLiterals
from suitewise.resolve.modules import Module
from suitewise.resolve.resolver import Resolver
from suitewise.syntax.nodes import Call, Constant, Member, Name, Text

_OWN_FOLDER = ("__dirname", "dirname")


class Options:
    """The top level of a config, or one of its projects."""

    def __init__(self, resolver: Resolver, module: Module, forms: PossibleLiterals) -> None:
        self._resolver = resolver
        self._module = module
        self.forms = forms

    @classmethod
    def of_config(cls, resolver: Resolver, module: Module) -> "Options":
        return cls(resolver, module, Expansion(resolver).exported(module))

    def get(self, *keys: str) -> PossibleLiterals:
        """What an option such as ("use", "trace") may come to, through names and branches."""
        forms = self.forms
        for key in keys:
            forms = Expansion(self._resolver).entry(forms, key)
        return forms

    def given(self, *keys: str) -> PossibleLiterals:
        """The expressions written after an option's key, in this file or one that it imports."""
        return Expansion(self._resolver).given(self.get(*keys[:-1]), keys[-1])

    def expand(self, written: Expression) -> PossibleLiterals:
        return Expansion(self._resolver).forms(written)

    def items(self, *keys: str) -> list[PossibleLiterals]:
        """The items of an option that is a list; an option that is none is its one item."""
        forms = self.get(*keys)
        return Expansion(self._resolver).items(forms)[0] or [forms]

    def texts(self, *keys: str) -> list[str]:
        found = (written.node for item in self.items(*keys) for written in item.found)
        return [node.value for node in found if isinstance(node, Text)]

    @cached_property
    def _projects(self) -> tuple[list[PossibleLiterals], bool]:
        return Expansion(self._resolver).items(self.get("projects"))

    @property
    def projects(self) -> list["Options"]:
        return [Options(self._resolver, self._module, forms) for forms in self._projects[0]]

    @property
    def has_unknown_projects(self) -> bool:
        return self._projects[1]

    @cached_property
    def _test_dirs(self) -> list[str | None]:
        found: list[str | None] = []
        for section in (self, *self.projects):
            forms = section.get("testDir")
            found += [self._folder(written) for written in forms.found]
            found += [None] if forms.unknown else []
        return found

    @cached_property
    def test_dirs(self) -> list[str]:
        """Each `testDir` that is set and can be worked out, as an absolute path."""
        return [folder for folder in self._test_dirs if folder]

    @property
    def has_unknown_test_dir(self) -> bool:
        return None in self._test_dirs

    def is_setup_file(self, path: str) -> bool:
        """Whether a project that prepares for others, or clears up after them, runs it."""
        projects = self.projects
        serving = {name for each in projects for name in each.texts("dependencies")}
        serving.update(name for each in projects for name in each.texts("teardown"))
        return any(
            project._runs(path)
            for project in projects
            if any(
                name in serving or wordlists.SETUP.search(name) for name in project.texts("name")
            )
        )

    def _runs(self, path: str) -> bool:
        patterns = [written.node for item in self.items("testMatch") for written in item.found]
        if not patterns:
            return any(path.startswith(folder + os.sep) for folder in self.test_dirs)
        path = path.replace(os.sep, "/")
        return any(
            matches_test_glob(pattern.value, path)
            if isinstance(pattern, Text)
            else isinstance(pattern, Constant) and _matches_regex(pattern.word, path)
            for pattern in patterns
        )

    def _folder(self, written: Expression) -> str | None:
        node = written.node
        parts = node.args if isinstance(node, Call) and node.name in ("join", "resolve") else [node]
        folder = os.path.dirname(self._module.path)
        for part in parts:
            if isinstance(part, (Name, Member)) and part.name in _OWN_FOLDER:
                folder = os.path.dirname(written.module.path)
                continue
            sole = self.expand(written.at(part)).sole
            if sole is None or not isinstance(sole.node, Text):
                return None
            folder = os.path.join(folder, sole.node.value)
        return os.path.normpath(folder)


def _matches_regex(literal: str, path: str) -> bool:
    """Only the plain words of the pattern are compared: a user's regex could run for ever."""
    body = re.sub(r"\\[a-zA-Z]|\[[^\]]*\]", " ", literal[1:].rpartition("/")[0]).replace("\\", "")
    if "(" in body or "|" in body:
        choices = re.findall(r"[\w-]{4,}", body)
        return any(
            word in os.path.basename(path) for word in choices if word not in ("spec", "test")
        )
    return all(word in path for word in re.findall(r"[\w-]{3,}", body))

"""The options of a Playwright config, read without running it."""

import os
from functools import cached_property

from suitewise.resolve.constants import Expansion, Expression, PossibleLiterals
from suitewise.resolve.modules import Module
from suitewise.resolve.resolver import Resolver
from suitewise.syntax.nodes import Call, Member, Name, ObjectLiteral, Text

# The modes of `trace` and `video` that record nothing in a first attempt.
ON_RETRY = {"on-first-retry", "on-all-retries", "retry-with-trace", "retry-with-video"}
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

    @classmethod
    def of_argument(cls, resolver: Resolver, module: Module, call: Call) -> "Options":
        return cls(resolver, module, Expansion(resolver).forms(Expression(call.args[0], module)))

    def get(self, *keys: str) -> PossibleLiterals:
        """What an option such as ("use", "trace") may come to, through names and branches."""
        forms = self.forms
        for key in keys:
            forms = Expansion(self._resolver).entry(forms, key)
        return forms

    def mode(self, *keys: str) -> PossibleLiterals:
        """Of an option that is written as a mode, or as `{ mode }` with further settings."""
        forms = self.get(*keys)
        modes = PossibleLiterals(unknown=forms.unknown)
        for written in forms.found:
            one = PossibleLiterals(written)
            is_long = isinstance(written.node, ObjectLiteral)
            modes.add(self.within(one).get("mode") if is_long else one)
        return modes

    def given(self, *keys: str) -> PossibleLiterals:
        """The expressions written after an option's key, in this file or one that it imports."""
        return Expansion(self._resolver).given(self.get(*keys[:-1]), keys[-1])

    def expand(self, written: Expression) -> PossibleLiterals:
        return Expansion(self._resolver).forms(written)

    def items(self, *keys: str) -> list[PossibleLiterals]:
        """The items of an option that is a list; an option that is none is its one item."""
        forms = self.get(*keys)
        return Expansion(self._resolver).items(forms)[0] or [forms]

    def items_of(self, array: Expression) -> tuple[list[PossibleLiterals], bool]:
        """Also whether there may be more."""
        return Expansion(self._resolver).items(PossibleLiterals(array))

    def within(self, forms: PossibleLiterals) -> "Options":
        """An object inside the config, read in the same way."""
        return Options(self._resolver, self._module, forms)

    def texts(self, *keys: str) -> list[str]:
        found = (written.node for item in self.items(*keys) for written in item.found)
        return [node.value for node in found if isinstance(node, Text)]

    @cached_property
    def _projects(self) -> tuple[list[PossibleLiterals], bool]:
        items, has_more = Expansion(self._resolver).items(self.get("projects"))
        # `defineConfig(base, more)` merges the two lists by name, and only the last one is read.
        return items, has_more or any(map(self._merges_projects, self.forms.found))

    def _merges_projects(self, written: Expression) -> bool:
        parts = written.node.args if isinstance(written.node, Call) else []
        lists = (self.within(self.expand(written.at(part))).given("projects") for part in parts)
        return len(parts) > 1 and sum(bool(each.found) for each in lists) > 1

    @property
    def projects(self) -> list["Options"]:
        return [self.within(forms) for forms in self._projects[0]]

    @property
    def has_unknown_projects(self) -> bool:
        return self._projects[1]

    @cached_property
    def _test_dirs(self) -> list[str | None]:
        found: list[str | None] = []
        for section in (self, *self.projects):
            forms = section.get("testDir")
            found += [self.folder(written) for written in forms.found]
            found += [None] if forms.unknown else []
        return found

    @cached_property
    def test_dirs(self) -> list[str]:
        """Each `testDir` that is set and can be worked out, as an absolute path."""
        return [folder for folder in self._test_dirs if folder]

    @property
    def has_unknown_test_dir(self) -> bool:
        return None in self._test_dirs

    @property
    def home(self) -> str:
        """The config's folder, from which its paths start."""
        return os.path.dirname(self._module.path)

    def folder(self, written: Expression) -> str | None:
        """The absolute path that a value of `testDir` comes to."""
        node = written.node
        parts = node.args if isinstance(node, Call) and node.name in ("join", "resolve") else [node]
        folder = self.home
        for part in parts:
            if isinstance(part, (Name, Member)) and part.name in _OWN_FOLDER:
                folder = os.path.dirname(written.module.path)
                continue
            sole = self.expand(written.at(part)).sole
            if sole is None or not isinstance(sole.node, Text):
                return None
            folder = os.path.join(folder, sole.node.value)
        return os.path.normpath(folder)

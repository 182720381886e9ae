"""A Playwright config file."""

import os
from functools import cached_property

from suitewise import wordlists
from suitewise.membership.options import Options
from suitewise.membership.projects import Projects
from suitewise.model.file import SuiteFile
from suitewise.resolve.constants import Expression
from suitewise.rule import Problem
from suitewise.source import Span, Spanned
from suitewise.syntax.modules import WHOLE_MODULE
from suitewise.syntax.nodes import Call, Node, ObjectLiteral, Property

_DEFAULT_NAME = "playwright.config"
# All that `merge-reports` reads of a config.
_MERGING_OPTIONS = {"reporter", "testDir"}


class ConfigFile(SuiteFile):
    """A Playwright config, with its options read without running it."""

    configures_ci = True

    @property
    def is_base(self) -> bool:
        """Whether its name says that others build on it, and may set what it leaves out."""
        return wordlists.BASE_CONFIGS.among(os.path.basename(self.path)) is not None

    @property
    def is_for_ci(self) -> bool:
        return not wordlists.LOCAL_CONFIGS.among(os.path.basename(self.path))

    def would_run(self, spec: str) -> bool | None:
        """Whether one of its projects collects a file. None if that cannot be told."""
        return Projects(self.options).run(spec)

    @cached_property
    def runs_tests(self) -> bool:
        """False for one that matches no file, or that is only there for `merge-reports`."""
        if Projects(self.options).match_nothing:
            return False
        name = os.path.splitext(os.path.basename(self.path))[0]
        if name == _DEFAULT_NAME:
            return True
        subcommands = self.surroundings.subcommands_given(self.path)
        if "test" in subcommands or "merge-reports" in subcommands:
            return "test" in subcommands
        keys = self._keys()
        is_named_so = "merge" in wordlists.words(name) and "reporter" in keys
        return keys != {"reporter"} and not (is_named_so and keys <= _MERGING_OPTIONS)

    def _keys(self) -> set[str | None]:
        """Of the top level. None stands for those that a spread or a base may add."""
        literal = self.literal
        if literal is None or self.options.forms.sole is None:
            return {None}
        has_base = isinstance(literal.parent, Call) and len(literal.parent.args) > 1
        keys = {item.name if isinstance(item, Property) else None for item in literal.items}
        return keys | {None} if has_base else keys

    def may_turn_on(self, option: str) -> bool:
        """Whether a switch such as `forbidOnly` may be on in CI."""
        forms = self.options.get(option)
        is_set = any(one.in_ci is not False and one.constant is not False for one in forms.found)
        return is_set or forms.unknown

    def is_flag_given(self, flag: str) -> bool:
        """On a command line in a package.json or a pipeline above it. `flag` is a regex."""
        return self.surroundings.is_flag_given(self.path, flag)

    def entry_of(self, given: Expression) -> Node:
        """An option's key and value."""
        return given.node.parent if isinstance(given.node.parent, Property) else given.node

    def problems_at(self, given: Expression, value: Expression, message: str) -> list[Problem]:
        """One, on the option where this file has it. None where another config reports it."""
        is_here = given.module is self.module
        if not is_here and self.surroundings.is_config(given.module.path):
            return []
        span = self.entry_of(given) if is_here else self.head
        return [Problem(span, message, causes=self.cause(value, "The value is set here."))]

    @cached_property
    def options(self) -> Options:
        return Options.of_config(self.resolver, self.module)

    @cached_property
    def literal(self) -> ObjectLiteral | None:
        """The object in this file that holds the top-level options, where a fix can add one."""
        for written in self.options.forms.found:
            node = written.node
            if isinstance(node, Call) and node.args:
                sole = self.options.expand(written.at(node.args[-1])).sole
                written, node = sole or written, sole.node if sole else node
            if written.module is self.module and isinstance(node, ObjectLiteral):
                return node
        return None

    @cached_property
    def head(self) -> Spanned:
        """Where a finding about the config as a whole goes: the opening of its definition."""
        exports = self.module.contents.exports
        exported = exports.get("default") or exports.get(WHOLE_MODULE)
        node = self.literal or (exported if isinstance(exported, Node) else None)
        if node is None:
            return self.source.line_span(1)
        if isinstance(node.parent, Call) and node.parent.callee is not node:
            return Span(node.parent.start, node.parent.callee.end)
        return self.source.first_line(node)

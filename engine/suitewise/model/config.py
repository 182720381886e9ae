"""A Playwright config file."""

from functools import cached_property

from suitewise.model.file import SuiteFile
from suitewise.model.options import Options
from suitewise.source import Span
from suitewise.syntax.modules import WHOLE_MODULE
from suitewise.syntax.nodes import Call, Node, ObjectLiteral


class ConfigFile(SuiteFile):
    configures_ci = True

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
    def head(self) -> Span:
        """Where a finding about the config as a whole goes: the opening of its definition."""
        exports = self.module.contents.exports
        exported = exports.get("default") or exports.get(WHOLE_MODULE)
        node = self.literal or (exported if isinstance(exported, Node) else None)
        if node is None:
            return self.source.line_span(1)
        if isinstance(node.parent, Call) and node.parent.callee is not node:
            return Span(node.parent.start, node.parent.callee.end)
        line = self.source.line_span(self.source.line_of(node.start))
        return Span(node.start, min(node.end, line.end))

"""What makes a finding in a script the same one after the script was edited."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from suitewise.findings import Identity
from suitewise.source import Span, Spanned
from suitewise.syntax.nodes import Function, Member, Node
from suitewise.syntax.tokens import normalised

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile


class Identities:
    """Gives each span of a file the identity by which the baseline knows its finding."""

    def __init__(self, file: "SuiteFile") -> None:
        self._file = file

    def of(self, span: Spanned) -> Identity:
        """A method goes with its receiver; `this.` does not, so code may move into a class."""
        file = self._file
        start = span.start
        if not isinstance(span, Node) and file.source.data[start - 1 : start] == b".":
            start = self._call_starts.get(start, start)
        text = file.masked_source.slice(file.masked_span(Span(start, span.end)))
        code = f" {normalised(text)}".replace(" this . ", " ").lstrip()
        return Identity(" > ".join(reversed(list(self._scopes_around(span)))), code)

    @cached_property
    def _call_starts(self) -> dict[int, int]:
        callees = ((call, call.callee) for call in self._file.calls)
        return {callee.name_start: call.start for call, callee in callees if type(callee) is Member}

    def _scopes_around(self, span: Spanned) -> Iterator[str]:
        for function in self._functions_around(span):
            if declaration := self._file.declarations.of_function(function):
                yield declaration.title or ".".join(declaration.path)
            elif function.name:
                yield f"{function.owner.name}.{function.name}" if function.owner else function.name

    def _functions_around(self, span: Spanned) -> Iterator[Function]:
        functions = self._file.module.contents.functions
        index = bisect_left(functions, span.start + 1, key=lambda function: function.start)
        for function in functions[index - 1].outward() if index else ():
            if function.start <= span.start and span.end <= function.end:
                yield function

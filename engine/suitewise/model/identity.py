"""What makes a finding in a script the same one after the script was edited."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from suitewise.findings import Identity, Subject
from suitewise.source import Opening, Span, Spanned
from suitewise.syntax.nodes import Function, Member, Node
from suitewise.syntax.tokens import normalised

if TYPE_CHECKING:
    from suitewise.model.declarations import Declaration
    from suitewise.model.file import SuiteFile


class Identities:
    """Gives each span of a file the identity by which the baseline knows its finding."""

    def __init__(self, file: "SuiteFile") -> None:
        self._file = file

    def of(self, span: Spanned) -> Identity:
        span = span.known_by if isinstance(span, Opening) else span
        scope = " > ".join(reversed(list(self._scopes_around(span))))
        return Identity(scope, self._code(span), subject=self._subject(span))

    def _code(self, span: Spanned) -> str:
        """A method goes with its receiver; `this.` does not, so code may move into a class."""
        file = self._file
        start = span.start
        if not isinstance(span, Node) and file.source.data[start - 1 : start] == b".":
            start = self._call_starts.get(start, start)
        text = file.masked_source.slice(file.masked_span(Span(start, span.end)))
        return f" {normalised(text)}".replace(" this . ", " ").lstrip()

    def _subject(self, span: Spanned) -> Subject | None:
        """For a span such as `test.only`, whose code says nothing of the test that it is about."""
        declaration = self._modified.get((span.start, span.end))
        if declaration is None:
            return None
        return Subject(
            _titles(declaration), self._code(declaration.call.args[-1]), self._all_titles
        )

    @cached_property
    def _modified(self) -> "dict[tuple[int, int], Declaration]":
        declarations = (*self._file.tests, *self._file.describes)
        return {(each.call.callee.start, each.call.callee.end): each for each in declarations}

    @cached_property
    def _all_titles(self) -> frozenset[tuple[str, ...]]:
        return frozenset(map(_titles, self._modified.values()))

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


def _titles(declaration: "Declaration") -> tuple[str, ...]:
    return tuple(each.title for each in (*declaration.describes, declaration))

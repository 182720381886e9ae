"""Puts off lowering the bodies of a file's outermost functions.

A spec calls a few of the functions in each file that it imports, and lowering costs twice what
parsing does. A body is lowered when its function becomes a value, or when the file is read whole.
Nothing may depend on which bodies have been: one that assigns to anything outside itself is never
put off, and whoever needs all the uses of a name asks for them with `Bodies.lower_mentions`.
"""

from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node as Cst

from suitewise.errors import Unreadable
from suitewise.patterns import pattern
from suitewise.syntax.nodes import Block, Function

if TYPE_CHECKING:
    from suitewise.syntax.builder import Builder

_WORTH_DEFERRING = 60
_MOST_VARIABLES = 50
_SETS_A_FIELD = pattern(rb"this\b[\s!)]*(?:as any\))?(?:\.\s*[#\w$]+|\[[^\]]*\])[\s!]*[?|&]*=[^=]")
_LINKS_MODULES = (b"exports", b"require", b"import")


class Bodies:
    """The function bodies that are yet to be lowered. `failure` says why one could not be."""

    def __init__(self, builder: "Builder") -> None:
        self._builder = builder
        self._pending: dict[Function, Cst] = {}
        self._may_defer = b".prototype" not in builder.data
        self.failure: str | None = None

    def add(self, function: Function, body: Cst) -> None:
        """Lowers a block body, now or later."""
        start, end = body.start_byte, body.end_byte
        is_outermost = function.outer is None and function.name != "constructor"
        if is_outermost and self._may_defer and end - start > _WORTH_DEFERRING:
            code = self._builder.data[start:end]
            if not any(word in code for word in _LINKS_MODULES) and not _SETS_A_FIELD.search(code):
                self._pending[function] = body
                function.lower_body = partial(self._lower_late, function)
                return
        function.body = Block(start, end, self._builder.lower_all(body))

    def lower_mentions(self, name: str) -> None:
        data, word = self._builder.data, name.encode()
        for function in list(self._pending):
            if data.find(word, function.start, function.end) >= 0:
                self._lower_late(function)

    def lower_all(self) -> None:
        for function in list(self._pending):
            self._lower_late(function)

    def lower_writers(self) -> None:
        """Those that may assign to a variable of the module."""
        variables = [
            each.name
            for each in self._builder.contents.bindings
            if each.kind in ("let", "var") and each.function is None
        ]
        if len(variables) > _MOST_VARIABLES:
            self.lower_all()
        for name in variables:
            self.lower_mentions(name)

    def _lower_late(self, function: Function) -> None:
        body, builder = self._pending.pop(function), self._builder
        function.lower_body = None
        builder.resume(function)
        try:
            function.body = Block(body.start_byte, body.end_byte, builder.lower_all(body))
            function.body.parent = function
        except Unreadable as error:
            self.failure = str(error)
        builder.bind_names()

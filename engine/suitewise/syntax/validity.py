"""Measures how far a script is from valid, so that no fix makes it worse."""

from functools import cache

from tree_sitter import Language, Query, QueryCursor
from tree_sitter import Node as Cst

from suitewise.patterns import pattern
from suitewise.syntax.parsing import parse

_SUSPECTS = """
(arrow_function body: (_) @body)
(expression_statement) @statement
(await_expression) @await
"""
_OPENS_A_STATEMENT = pattern(rb"\{|(?:async\s+)?function\b|class\b")
_FUNCTIONS = frozenset(
    """
    arrow_function function_expression function_declaration generator_function
    generator_function_declaration method_definition
    """.split()
)


def syntax_faults(data: bytes, path: str) -> int:
    """A count, because a valid file can have some: the grammar lags behind the language.

    It includes what the grammar lets pass though JavaScript does not. Raises `Unreadable`.
    """
    tree = parse(data, path)
    faults, pending = 0, [tree.root_node]
    while pending:
        node = pending.pop()
        faults += (node.end_byte - node.start_byte) * node.is_error + node.is_missing
        pending += (child for child in node.children if child.has_error)
    found = QueryCursor(_query(tree.language)).captures(tree.root_node)
    for body in found.get("body", ()):
        faults += body.type != "statement_block" and data.startswith(b"{", body.start_byte)
    for statement in found.get("statement", ()):
        faults += _OPENS_A_STATEMENT.match(data, statement.start_byte) is not None
    return faults + sum(map(_is_in_a_plain_function, found.get("await", ())))


@cache
def _query(language: Language) -> Query:
    return Query(language, _SUSPECTS)


def _is_in_a_plain_function(node: Cst) -> bool:
    outer = node.parent
    while outer is not None and outer.type not in _FUNCTIONS:
        outer = outer.parent
    return outer is not None and not any(child.type == "async" for child in outer.children)

"""Recognises the checks of a real value that every possible value passes."""

from collections.abc import Iterator
from enum import Enum, auto

from suitewise.model.api_calls import READS, STATE_READS
from suitewise.model.assertions import EQUALITY_MATCHERS, Assertion
from suitewise.model.operations import Operation
from suitewise.model.reads import reads_behind
from suitewise.patterns import pattern
from suitewise.syntax.evaluation import constant_value
from suitewise.syntax.flow import awaited_at
from suitewise.syntax.nodes import (
    Await,
    Binary,
    Call,
    Constant,
    Function,
    Member,
    Name,
    Node,
    Unary,
)
from suitewise.syntax.scopes import unaliased

_LISTS = ("all", "allTextContents", "allInnerTexts", "$$")
_MAY_BE_NULL = ("textContent", "getAttribute", "$")
_TEXTS = ("url", "title", "innerText", "innerHTML", "inputValue", "textContent")
_ORDER = {
    "toBeGreaterThan": ">",
    "toBeGreaterThanOrEqual": ">=",
    "toBeLessThan": "<",
    "toBeLessThanOrEqual": "<=",
}
_OPPOSITE = {"<": ">=", "<=": ">"}
_GROUP = pattern(r"\\.|\[(?:\\.|[^\]\\])*\]|\([^()]*\)")
_ANYTHING = pattern(r"\^?(?:\.\*\??)*|(?:\.\*\??)*\$|\^\.\*\$")


class Tautology(Enum):
    """Why an assertion cannot fail."""

    CONSTANT = auto()
    ITSELF = auto()
    ALWAYS_TRUE = auto()
    NEVER_NEGATIVE = auto()
    ALWAYS_THERE = auto()
    MATCHES_ANYTHING = auto()


def passes_for_any_value(check: Operation, assertion: Assertion) -> Tautology | None:
    subject = _value_checked(assertion)
    if subject is None:
        return None
    matcher, is_negated, expected = assertion.matcher, assertion.is_negated, assertion.expected
    if assertion.expected_truth and _is_always_true(check, subject):
        return Tautology.ALWAYS_TRUE
    if operator := _ORDER.get(matcher):
        operator = _OPPOSITE.get(operator, "") if is_negated else operator
        holds = expected and _holds_for_any_count(check, subject, operator, expected)
        return Tautology.NEVER_NEGATIVE if holds else None
    if matcher in ("toHaveURL", "toHaveTitle", "toMatch"):
        holds_anyway = expected and not is_negated and _matches_anything(unaliased(expected))
        return Tautology.MATCHES_ANYTHING if holds_anyway else None
    if matcher == "toContain" and expected and not is_negated and constant_value(expected) == "":
        return Tautology.MATCHES_ANYTHING if _method_read(check, subject) in _TEXTS else None
    return Tautology.ALWAYS_THERE if _asks_for_what_is_sure(check, assertion, subject) else None


def _value_checked(assertion: Assertion) -> Node | None:
    subject = assertion.subject
    if assertion.is_poll and subject is not None:
        polled = unaliased(subject)
        return polled.results[0] if isinstance(polled, Function) and polled.only_returns else None
    return None if "rejects" in assertion.modifiers else subject


def _asks_for_what_is_sure(check: Operation, assertion: Assertion, subject: Node) -> bool:
    matcher, is_negated = assertion.matcher, assertion.is_negated
    if matcher == ("toBeUndefined" if is_negated else "toBeDefined"):
        return bool(_method_read(check, subject))
    if matcher == "toBeNull" and is_negated:
        return _method_read(check, subject) not in {"", *_MAY_BE_NULL}
    if matcher == ("toBeFalsy" if is_negated else "toBeTruthy"):
        return _method_read(check, subject) in _LISTS
    if isinstance(subject, Unary) and subject.operator == "typeof" and assertion.expected:
        says_boolean = constant_value(assertion.expected) == "boolean" and not is_negated
        is_state = says_boolean and _method_read(check, subject.value) in STATE_READS
        return matcher in EQUALITY_MATCHERS and is_state
    return False


def _method_read(check: Operation, node: Node) -> str:
    """The method whose very answer an expression is, on every way that leads there."""
    reads = list(reads_behind(check, node, READS))
    if len(reads) != 1 or reads[0].is_derived or reads[0].is_inverted:
        return ""
    value = _bare(node)
    has_fallback = isinstance(value, Call) and value.name == "catch" and _gives_a_constant(value)
    is_sure = not reads[0].is_roundabout or (reads[0].is_direct and has_fallback)
    is_awaited = not reads[0].api.is_async or awaited_at(reads[0].call) is not None
    return reads[0].api.name if is_sure and is_awaited else ""


def _gives_a_constant(handler: Call) -> bool:
    """`.catch(() => false)` or `.catch(() => 0)`."""
    function = handler.arg(0)
    results = function.results if isinstance(function, Function) else []
    values = [constant_value(result) for result in results]
    return bool(values) and all(value is False or value == 0 for value in values)


def _bare(node: Node) -> Node:
    node = unaliased(node)
    return node.value if isinstance(node, Await) else node


def _is_always_true(check: Operation, node: Node) -> bool:
    node = unaliased(node)
    if not isinstance(node, Binary):
        return False
    if node.operator != "||":
        return _holds_for_any_count(check, node.left, node.operator, node.right)
    options = list(_alternatives(node))
    plain = {each.binding for each in options if isinstance(each, Name) and each.binding}
    denied = (each.value for each in options if isinstance(each, Unary) and each.operator == "!")
    return (
        any(isinstance(each, Name) and each.binding in plain for each in denied)
        or any(constant_value(each) is True for each in options)
        or any(
            isinstance(each, Binary)
            and _holds_for_any_count(check, each.left, each.operator, each.right)
            for each in options
        )
    )


def _alternatives(node: Node) -> Iterator[Node]:
    while isinstance(node, Binary) and node.operator == "||":
        yield node.right
        node = node.left
    yield node


def _holds_for_any_count(check: Operation, count: Node, operator: str, bound: Node) -> bool:
    limit = constant_value(bound)
    if not isinstance(limit, float) or not (limit < 0 or (limit == 0 and operator == ">=")):
        return False
    value = _bare(count)
    if isinstance(value, Member) and value.name == "length":
        # With `?.` it may be undefined, which fails.
        is_a_count = "?." not in check.context.module.script.source.slice(value)
    else:
        is_a_count = _method_read(check, count) == "count"
    return is_a_count and operator in (">", ">=")


def _matches_anything(node: Node) -> bool:
    if not isinstance(node, Constant) or not node.word.startswith("/"):
        return False
    body = node.word[1 : node.word.rindex("/")]
    options = ("" if body == "(?:)" else _GROUP.sub("x", body)).split("|")
    # What is left of a nested group hides where its alternatives end.
    return "(" not in "".join(options) and any(map(_ANYTHING.fullmatch, options))

"""Takes a read out of the variables that carry it to its assertion."""

from collections.abc import Iterator
from typing import NamedTuple

from suitewise.model.api_calls import Kind
from suitewise.model.assertions import Assertion
from suitewise.model.file import SuiteFile
from suitewise.rewrites.statements import insertion_after, removal
from suitewise.rewrites.text import text_of
from suitewise.rule import Change
from suitewise.source import Span
from suitewise.syntax.flow import enclosing_loop, holder_of, statements_before
from suitewise.syntax.nodes import (
    Assign,
    Await,
    Block,
    Call,
    Group,
    Member,
    Name,
    Node,
    Property,
    Statement,
)
from suitewise.syntax.scopes import Binding, last_value

_MOST_VARIABLES = 3
# Each use of a variable is held against each of its assignments.
_MOST_WRITES = 30
# After one of these, the same expression gives another value.
CONSUMING = ("push", "pop", "shift", "unshift", "splice", "next")
_REORDERING = ("sort", "reverse")


class Inlined(NamedTuple):
    """The subject of an assertion, with the `values` of its variables in their place.

    `changes` take those variables away. One that is used later is `kept`, and read after the check.
    """

    subject: Node
    values: dict[Node, Node]
    changes: tuple[Change, ...] = ()
    kept: str = ""

    def behind(self, node: Node) -> Node:
        while node in self.values:
            node = self.values[node]
        return node

    def text(self, file: SuiteFile, node: Node | None = None) -> str:
        node = node or self.subject
        name = next((each for each in self.values if node.contains(each)), None)
        if name is None:
            return text_of(file, node)
        value, whole = self.values[name], file.script.outer_span(node)
        inner = self.text(file, value)
        is_argument = isinstance(name.parent, Call) and name.parent.callee is not name
        stands_alone = (name is node or is_argument) and file.script.outer_span(name) is name
        is_tight = isinstance(value, (Call, Member)) and file.script.outer_span(value) is value
        before, after = Span(whole.start, name.start), Span(name.end, whole.end)
        middle = inner if stands_alone or is_tight else f"({inner})"
        return f"{file.source.slice(before)}{middle}{file.source.slice(after)}"


class _Held(NamedTuple):
    """A statement that does nothing but give a variable its value, and one use of that value."""

    use: Name
    binding: Binding
    value: Node
    statement: Node


def inlined(file: SuiteFile, assertion: Assertion, read: Call) -> Inlined | None:
    """None where the read cannot move down to the assertion and see the same page."""
    subject, check = assertion.subject, holder_of(assertion.whole)
    chain = _chain(subject, read, _MOST_VARIABLES) if subject else None
    if subject is None or not chain:
        return None if subject is None or chain is None else Inlined(subject, {})
    if not isinstance(check, Statement) or not _are_neighbours(file, chain, check):
        return None
    changes = [change for held in chain if (change := removal(file, held.statement))]
    if len(changes) < len(chain):
        return None
    values: dict[Node, Node] = {held.use: held.value for held in chain}
    gone = [_letting_go(held) for held in chain]
    if None not in gone:
        return Inlined(subject, values, (*changes, *(c for each in gone for c in each or ())))
    held = chain[0]
    # Of several checks on one value the first goes first, and then the next one is the first.
    is_first = all(use.start >= check.end for use in _other_uses(held))
    if chain[1:] or not is_first or any(c.name in _REORDERING for c in file.calls_within(subject)):
        return None
    code = file.source.slice(Span(held.statement.start, file.script.outer_span(held.value).end))
    return Inlined(subject, values, (*changes, insertion_after(file, check, code)), held.use.name)


def _chain(node: Node, read: Call, room: int) -> list[_Held] | None:
    """The variables from an expression back to a read, where there is one way only."""
    if node.contains(read):
        return []
    ways = []
    for use in node.walk() if room else ():
        if isinstance(use, Name) and use.binding and (value := last_value(use)):
            if (rest := _chain(value, read, room - 1)) is not None:
                ways.append((use, use.binding, value, rest))
    if len(ways) != 1:
        return None
    use, binding, value, rest = ways[0]
    statement = _assigning_statement(value)
    is_plain = use.enclosing_function() is read.function and not isinstance(use.parent, Property)
    if len(binding.writes) > _MOST_WRITES:
        return None
    return [_Held(use, binding, value, statement), *rest] if statement and is_plain else None


def _assigning_statement(value: Node | None) -> Node | None:
    assign = value.parent if value else None
    if not isinstance(assign, Assign) or assign.operator not in ("declare", "="):
        return None
    statement = assign.parent
    is_whole = isinstance(statement, Statement) or (
        isinstance(statement, Group) and statement.kind == "declaration" and not statement.items[1:]
    )
    is_in_a_block = statement is not None and isinstance(statement.parent, Block)
    return statement if is_whole and is_in_a_block and isinstance(assign.target, Name) else None


def _are_neighbours(file: SuiteFile, chain: list[_Held], check: Statement) -> bool:
    """Whether nothing from the read to the check waits, looks at the page or changes a value."""
    if any(held.statement.parent is not check.parent for held in chain):
        return False
    for statement in statements_before(check):
        if statement is chain[-1].statement:
            return True
        is_a_link = any(statement is held.statement for held in chain)
        if not _is_idle(file, statement, is_a_link):
            break
    return False


def _is_idle(file: SuiteFile, statement: Node, may_assign: bool) -> bool:
    is_declaration = isinstance(statement, Group) and statement.kind == "declaration"
    if not (is_declaration or isinstance(statement, Statement)):
        return False
    for node in statement.walk(into_functions=False):
        if isinstance(node, Assign) and node.operator != "declare" and not may_assign:
            return False
        if isinstance(node, Await) and not (
            isinstance(node.value, Call) and file.is_synchronous(node.value)
        ):
            return False
        if isinstance(node, Call):
            steps = file.steps_of(node)
            if node.name in CONSUMING or any(
                s.kind is not Kind.ASSERTION or s.retries for s in steps
            ):
                return False
    return True


def _other_uses(held: _Held) -> Iterator[Name]:
    """Those that may see this value: no other assignment surely comes between."""
    binding, own = held.binding, held.statement
    values = (binding.value, *(write.value for write in binding.writes))
    others = [each for each in map(_assigning_statement, values) if each and each is not own]
    for use in binding.reads:
        if use is not held.use and not any(_hides(other, own, use) for other in others):
            yield use


def _hides(other: Node, own: Node, use: Name) -> bool:
    """Whether a use surely gets its value from the `other` assignment, or from a later one."""
    if other.parent is None or not other.parent.contains(use) or use.start < other.end:
        return False
    if use.enclosing_function() is not other.enclosing_function():
        return False
    return own.end <= other.start or (use.end <= own.start and enclosing_loop(own) is None)


def _letting_go(held: _Held) -> tuple[Change, ...] | None:
    """What else it takes to do without the statement. None where the variable is still needed."""
    binding = held.binding
    if binding.exported or any(_other_uses(held)):
        return None
    if isinstance(held.statement, Statement) or not binding.writes:
        return ()
    # The next assignment takes over the declaration.
    first = min(binding.writes, key=lambda write: write.target.start)
    heir = _assigning_statement(first.value)
    if heir is None or heir.parent is not held.statement.parent or heir.start < held.use.end:
        return None
    if binding.annotation or binding.kind != "let":
        return None
    return (Change(heir.start, heir.start, "let " if binding.writes[1:] else "const "),)

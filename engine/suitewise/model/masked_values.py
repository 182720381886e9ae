"""What outputs must not show of a script. It errs towards hiding, where ISO-101 must not."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import TYPE_CHECKING

from suitewise import wordlists
from suitewise.document import Clue
from suitewise.masking import (
    is_a_value,
    looks_like_a_password,
    may_name_a_secret,
    mentions_a_secret,
    secret_word_starts,
    values_in_prose,
)
from suitewise.model.secrets import TYPING, literal_sign_in, typed_field
from suitewise.patterns import pattern
from suitewise.resolve.constants import Expansion, Expression, PossibleLiterals
from suitewise.resolve.values import Closure
from suitewise.source import Spanned
from suitewise.syntax.nodes import (
    Assign,
    Binary,
    Call,
    Class,
    Function,
    Member,
    Name,
    Node,
    Property,
    Template,
    Text,
)
from suitewise.syntax.scopes import EACH, Binding, Path

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_SELECTOR = pattern(r"[#.\[/]|\w+\[|(?:text|css|xpath|role)=")
_MOST_PARTS = 20


def masked_values(file: "SuiteFile") -> Iterator[str]:
    """Each as its value and as it is spelled, whichever file it is written in."""
    for node in _handed_over(file):
        yield from _spellings(file, node)
    for node in _handed_to_a_sign_in(file):
        yield from filter(looks_like_a_password, _spellings(file, node))
    # Read as Latin-1, the text has the offsets of the bytes.
    starts = secret_word_starts(file.source.data.lower().decode("latin-1"))
    if not starts:
        return
    nodes = list(_nodes_at(file.script.root, starts))
    bindings = [each for each in file.module.contents.bindings if _holds(each.node, starts)]
    for name, node in _named(bindings, nodes):
        if may_name_a_secret(name):
            yield from (text for text in _spellings(file, node) if not _SELECTOR.match(text))
    comments = (comment.text for comment in file.comments if _holds(comment, starts))
    for prose in (*comments, *(node.value for node in nodes if isinstance(node, Text))):
        yield from values_in_prose(prose)


def _holds(span: Spanned, offsets: list[int]) -> bool:
    return bisect_left(offsets, span.start) < bisect_left(offsets, span.end)


def _nodes_at(root: Node, offsets: list[int]) -> Iterator[Node]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += (child for child in node.children() if child and _holds(child, offsets))


def clues_to_users(file: "SuiteFile") -> Iterator[Clue]:
    """The names by which another file would reach each string here that looks like a password."""
    if not file.module.outline.exports:
        return
    declared = {id(each.value): each.name for each in file.module.contents.bindings if each.value}
    for node in file.script.root.walk():
        if isinstance(node, Text) and looks_like_a_password(node.value):
            if node.value not in file.own_secrets and (names := _names_around(node, declared)):
                yield names


def _names_around(text: Text, declared: dict[int, str]) -> Clue:
    """Its key and the outermost name; none for an argument, which no other file can reach."""
    names: list[str] = []
    node: Node | None = text
    while node:
        if isinstance(node, Call) and node.name != "freeze":
            return ()
        if isinstance(node, (Property, Function, Class)) and node.name:
            names.append(node.name)
        names += filter(None, [declared.get(id(node))])
        node = node.parent
    return (names[0], names[-1]) if names else ()


def _handed_over(file: "SuiteFile") -> Iterator[Node]:
    for given in file.all_inputs:
        if may_name_a_secret(given.name, given.is_typed):
            yield given.value
    for call in (call for name in TYPING for call in file.script.calls_by_name.get(name, ())):
        api = file.api(call)
        if call.args and not api and may_name_a_secret(typed_field(file, call), True):
            yield call.args[-1]
    for call in file.calls:
        if pair := literal_sign_in(file, call):
            yield pair[1]


def _handed_to_a_sign_in(file: "SuiteFile") -> Iterator[Node]:
    """The arguments of a helper that deals with a password, whatever it calls its parameters."""
    for call, callee in file.calls_of(Closure):
        if any(isinstance(arg, (Text, Name, Member, Binary)) for arg in call.args):
            if _deals_with_a_password(call.name, callee):
                yield from call.args


def _deals_with_a_password(name: str, helper: Closure) -> bool:
    def is_so() -> bool:
        code = module.script.source.slice(helper.node)
        return bool(wordlists.SIGN_IN.among(name) or wordlists.PASSWORDS.search(code))

    module = helper.context.module
    return module.root.fact((_deals_with_a_password, name, helper.node), is_so)


def _named(bindings: list[Binding], nodes: list[Node]) -> Iterator[tuple[str, Node]]:
    for binding in bindings:
        for value in (binding.default, None if binding.path else binding.value):
            if value:
                yield binding.name, value
    for node in nodes:
        match node:
            case Property():
                yield node.name, node.value
            case Assign(target=Name(name=name) | Member(name=name), value=Node() as assigned):
                yield name, assigned
            case Class():
                for name, field in node.fields.items():
                    yield from ((name, value) for value, _ in field.assigned)


def _spellings(file: "SuiteFile", use: Node) -> Iterator[str]:
    """Of all that an expression may come to: fallbacks, both branches, the fixed parts of a sum."""
    expansion = Expansion(file.resolver)
    pending = [(Expression(use, file.module), False)]
    for _ in range(_MOST_PARTS):
        if not pending:
            return
        written, is_part = pending.pop()
        for each in _possible(expansion, written):
            node = each.node
            if isinstance(node, Text) and _is_worth_hiding(node.value, is_part):
                yield node.value
                yield each.module.script.source.slice(node)[1:-1]
            elif isinstance(node, Template):
                yield from (part for part in node.parts if _is_worth_hiding(part, True))
                pending += ((each.at(hole), True) for hole in node.holes)
            elif isinstance(node, Binary) and node.operator == "+":
                pending += (each.at(node.left), True), (each.at(node.right), True)


def _is_worth_hiding(value: str, is_part: bool) -> bool:
    if is_part:
        return looks_like_a_password(value)
    is_passphrase = len(value.split()) > 2 and not mentions_a_secret(value)
    return is_a_value(value) or is_passphrase


def _possible(expansion: Expansion, written: Expression) -> list[Expression]:
    """Also through a loop over a table of users."""
    node = written.node
    keys: Path = ()
    while isinstance(node, Member):
        keys = (node.name, *keys)
        node = node.object
    binding = node.binding if isinstance(node, Name) else None
    if not binding or not binding.value or EACH not in binding.path:
        return expansion.forms(written).found
    found = expansion.forms(written.at(binding.value))
    for step in (*binding.path, *keys):
        if isinstance(step, str):
            found = expansion.entry(found, step)
            continue
        rows = [expansion.items(PossibleLiterals(array))[0] for array in found.found]
        items = (item for row in rows for i, item in enumerate(row) if step in (EACH, i))
        found = PossibleLiterals(*(each for item in items for each in item.found))
    return found.found

"""Which test or hook reads and writes a variable, directly or through the file's own helpers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from suitewise import wordlists
from suitewise.model.declarations import Declaration, Describe
from suitewise.syntax.nodes import (
    ArrayLiteral,
    Assign,
    Binary,
    Branch,
    Call,
    Member,
    Name,
    Node,
    ObjectLiteral,
    Unary,
)
from suitewise.syntax.scopes import Binding

if TYPE_CHECKING:
    from suitewise.model.file import SuiteFile

_MAX_HELPERS = 3
# After these it has a value, whatever it had before.
_SETTING = ("=", "??=", "||=")
_LOOK_UPS = ("indexOf", "lastIndexOf", "findIndex", "includes", "has")


class Access(NamedTuple):
    """One read or write of a variable.

    `key` is the property concerned, or empty for the whole. A reset needs no earlier value, and
    one that `looks_up` asks a collection for a certain item.
    """

    order: tuple[int, ...]
    key: str
    writes: bool
    resets: bool
    looks_up: bool = False


def may_change(binding: Binding) -> bool:
    return binding.kind in ("let", "var", "const") and (
        bool(binding.writes) or _is_container(binding)
    )


def changes_of(binding: Binding) -> list[Name]:
    """The places that assign to a variable or change what it holds."""
    if not _is_container(binding):
        return [write.target for write in binding.writes]
    return [name for name, access in _accesses(binding) if access.writes]


def accesses_by_owner(file: "SuiteFile", binding: Binding) -> dict[Declaration, list[Access]]:
    """Each owner's accesses come in the order in which they are written."""
    found: dict[Declaration, list[Access]] = {}
    for name, access in _accesses(binding):
        for owner, order in _owners(file, name, binding, 0):
            found.setdefault(owner, []).append(access._replace(order=(*order, *access.order)))
    return {owner: sorted(found[owner]) for owner in sorted(found, key=lambda d: d.call.start)}


def _is_container(binding: Binding) -> bool:
    value = binding.value
    is_collection = isinstance(value, Call) and value.is_new and value.name in ("Map", "Set")
    return not binding.path and (is_collection or isinstance(value, (ArrayLiteral, ObjectLiteral)))


def _accesses(binding: Binding) -> Iterator[tuple[Name, Access]]:
    for target, value, _ in binding.writes:
        is_plain = not isinstance(target.parent, Assign) or target.parent.operator in _SETTING
        end = max(target.end, value.end if value else target.end + 1)
        yield target, Access((end,), "", True, is_plain)
    is_container = _is_container(binding)
    for read in binding.reads:
        if _only_serves_a_write(read, binding):
            continue
        member = read.parent
        if not is_container or not isinstance(member, Member) or member.object is not read:
            yield read, Access((read.start,), "", False, False)
            continue
        use = member.parent
        key = "" if member.name == "length" else member.name
        if isinstance(use, Assign) and use.target is member:
            yield read, Access((use.end,), key, True, use.operator in _SETTING)
        elif isinstance(use, Call) and use.callee is member:
            resets = member.name in ("clear", "set")
            writes = resets or member.name in wordlists.CHANGING_A_COLLECTION
            yield read, Access((use.end,), "", writes, resets, member.name in _LOOK_UPS)
        else:
            yield read, Access((read.start,), key, False, False)


def _only_serves_a_write(read: Name, binding: Binding) -> bool:
    """As in `n += 1`, `id = id || make()` and `if (!id) id = make()`, which work with any value."""
    match read.parent:
        case Assign(target=target):
            return target is read
        case Binary(operator="||" | "??", left=left, parent=Assign(target=Name() as target)):
            return left is read and target.binding is binding
        case Unary(operator="!", parent=Branch(then=then) as branch):
            return branch.test is read.parent and any(
                then.contains(w.target) for w in binding.writes
            )
    return False


def _owners(
    file: "SuiteFile", node: Node, binding: Binding, depth: int
) -> Iterator[tuple[Declaration, tuple[int, ...]]]:
    declaration = next(file.declarations.around(node), None)
    if declaration is not None and not isinstance(declaration, Describe):
        yield declaration, ()
        return
    inner = node.enclosing_function()
    for function in inner.outward() if inner and depth < _MAX_HELPERS else ():
        if function is binding.function:
            return
        for use in function.binding.reads if function.binding else ():
            for owner, order in _owners(file, use, binding, depth + 1):
                yield owner, (*order, use.start)

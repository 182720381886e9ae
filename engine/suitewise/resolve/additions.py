"""Members that are put on an object or a function after it is made, in the file that holds it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from suitewise.resolve.values import UNKNOWN, Context, Value, is_known, join, maybe
from suitewise.syntax.nodes import Assign, Call, Function, Member, Name, Node
from suitewise.syntax.scopes import Binding, declared_as

if TYPE_CHECKING:
    from suitewise.resolve.resolver import Resolver


def added_to(resolver: "Resolver", made: Node, name: str, context: Context) -> Value:
    """To the function or the object that this expression makes."""
    binding = (made.binding if isinstance(made, Function) else None) or declared_as(made)
    if binding is None or binding.writes:
        return UNKNOWN
    key = binding, name
    return resolver.remember(context.answers, key, added_member, binding, name, context)


def added_member(resolver: "Resolver", binding: Binding, name: str, context: Context) -> Value:
    if binding.function is None:
        context.module.script.bodies.lower_mentions(binding.name)
    values = []
    for read in sorted(binding.reads, key=lambda read: read.start):
        around = context.around(read.enclosing_function())
        if (write := written_member(read)) and write[0] == name:
            values.append(resolver.value(write[1], around))
        copied = (resolver.member(resolver.value(each, around), name) for each in _copied(read))
        values += filter(is_known, copied)
    return maybe(join(values or [UNKNOWN]))


def has_additions(binding: Binding) -> bool:
    return any(written_member(read) or any(_copied(read)) for read in binding.reads)


def written_member(owner: Node) -> tuple[str, Node] | None:
    """The name and the value of `owner.name = value`."""
    target = owner.parent
    if not isinstance(target, Member) or target.object is not owner:
        return None
    write = target.parent
    if isinstance(write, Assign) and write.target is target and write.value:
        return (target.name, write.value) if write.operator in ("=", "??=", "||=") else None
    return None


def _copied(owner: Node) -> Iterator[Node]:
    """The other arguments of `Object.assign(owner, …)`."""
    call = owner.parent
    if isinstance(call, Call) and call.name == "assign" and call.arg(0) is owner:
        if isinstance(call.receiver, Name) and call.receiver.name == "Object":
            yield from call.args[1:]

"""Lowers expressions, and corrects the grammar's silent misparses.

The grammar reads `await f<T>(x)` as `(await f)<T>(x)` and `a && b!.c()` as `(a && b)!.c()`. An
operator can only be a callee or an object inside parentheses, so one that stands there without them
is such a misparse, and what follows is moved onto its last operand.
"""

from tree_sitter import Node as Cst

from suitewise.syntax.builder import Builder, lowers
from suitewise.syntax.nodes import (
    Assign,
    Await,
    Binary,
    Branch,
    Call,
    Group,
    Member,
    Name,
    Node,
    Spread,
    Text,
    This,
    Unary,
)
from suitewise.syntax.patterns import assign_pattern, declare_pattern

_OPERATOR_NODES = frozenset((Await, Unary, Binary))
_OPERATORS = ("await_expression", "unary_expression", "binary_expression")


def _reattach(builder: Builder, operator: Node, access: Call | Member) -> Node:
    """Moves a call or member access from a misparsed operator to its last operand."""
    chain = [operator]
    while True:
        holder = chain[-1]
        assert isinstance(holder, (Await, Unary, Binary))
        operand = holder.right if isinstance(holder, Binary) else holder.value
        if not isinstance(operand, (Await, Unary, Binary)) or operand.end != holder.end:
            break
        chain.append(operand)
    if isinstance(access, Member):
        access.object = operand
    else:
        access.callee = operand
        access.name = operand.name if isinstance(operand, (Member, Name)) else ""
    if isinstance(holder, Binary):
        holder.right = access
    else:
        holder.value = access
    access.start = builder.contents.wrappers.get(operand, operand).start
    operand.parent, access.parent = access, holder
    operator.parent = None
    for node in chain:
        node.end = access.end
    builder.misparsed = operator
    return operator


def _head(builder: Builder, cst: Cst) -> tuple[Node, bool]:
    """A callee or an object, and whether it is a misparsed operator."""
    first = cst.child(0)
    if first is None:
        return builder.missing(cst), False
    head = builder.lower(first)
    if type(head) not in _OPERATOR_NODES:
        return head, False
    return head, head is builder.misparsed or first.type in _OPERATORS


@lowers("identifier")
def _name(builder: Builder, cst: Cst) -> Node:
    start, end = cst.start_byte, cst.end_byte
    name = Name(start, end, builder.data[start:end].decode())
    builder.reads.append((name, builder.scope))
    return name


@lowers("import")
def _dynamic_import(builder: Builder, cst: Cst) -> Node:
    return builder.name(cst)


@lowers("this", "super")
def _this(builder: Builder, cst: Cst) -> Node:
    return This(cst.start_byte, cst.end_byte, builder.holder, cst.type == "super")


@lowers("member_expression")
def _member(builder: Builder, cst: Cst) -> Node:
    head, misparsed = _head(builder, cst)
    end = cst.end_byte
    # Reading the name from the bytes is quicker than asking the tree for its node.
    name_start = builder.data.rfind(b".", head.end, end) + 1
    name = builder.data[name_start:end].decode() if name_start else ""
    if not name.isidentifier():
        last = cst.child_by_field_name("property")
        name_start = end if last is None else last.start_byte
        name = builder.data[name_start:end].decode()
    member = Member(cst.start_byte, end, head, name, name_start, None)
    if type(head) is This and head.holder and head.holder.owner:
        head.holder.owner.field(name, head.holder.is_static).uses.append(member)
    return _reattach(builder, head, member) if misparsed else member


@lowers("subscript_expression")
def _subscript(builder: Builder, cst: Cst) -> Node:
    head, misparsed = _head(builder, cst)
    index = builder.field(cst, "index")
    name = index.value if isinstance(index, Text) else ""
    member = Member(cst.start_byte, cst.end_byte, head, name, index.start, index)
    return _reattach(builder, head, member) if misparsed else member


@lowers("call_expression")
def _call(builder: Builder, cst: Cst) -> Node:
    head, misparsed = _head(builder, cst)
    call = _invoke(builder, cst, head)
    return _reattach(builder, head, call) if misparsed else call


@lowers("new_expression")
def _new(builder: Builder, cst: Cst) -> Node:
    call = _invoke(builder, cst, builder.field(cst, "constructor"))
    call.is_new = True
    return call


def _invoke(builder: Builder, cst: Cst, callee: Node) -> Call:
    given = cst.child_by_field_name("arguments")
    if given is None:
        args = []
    elif given.type == "arguments":
        args = builder.lower_all(given)
    else:
        args = [builder.lower(given)]
    function = builder.function
    call = Call(cst.start_byte, cst.end_byte, callee, args, function)
    if cst.child_count > 2 and (types := cst.child_by_field_name("type_arguments")):
        call.type_args = builder.types.arguments(types)
    builder.contents.calls.append(call)
    if function is not None:
        function.calls.append(call)
    return call


@lowers("await_expression")
def _await(builder: Builder, cst: Cst) -> Node:
    node = Await(cst.start_byte, cst.end_byte, builder.operand(cst))
    contents = builder.contents
    # The grammar puts the cast of `await f() as T` inside the await.
    if node.value.end != node.end and node.value in contents.casts:
        last = cst.named_children[-1]
        if last.type == "as_expression":
            contents.casts[node] = contents.casts.pop(node.value)
    contents.awaits.append(node)
    if builder.function is not None:
        builder.function.awaits = True
    return node


@lowers("parenthesized_expression")
def _parenthesized(builder: Builder, cst: Cst) -> Node:
    inner = builder.operand(cst)
    builder.misparsed = None
    return builder.unwrapped(inner, cst)


@lowers("non_null_expression")
def _non_null(builder: Builder, cst: Cst) -> Node:
    head, misparsed = _head(builder, cst)
    if misparsed:
        builder.misparsed = head
        return head
    return builder.unwrapped(head, cst)


@lowers("satisfies_expression", "instantiation_expression")
def _unchanged(builder: Builder, cst: Cst) -> Node:
    return builder.unwrapped(builder.operand(cst), cst)


@lowers("as_expression", "type_assertion")
def _cast(builder: Builder, cst: Cst) -> Node:
    parts = [part for part in cst.named_children if not part.is_extra]
    if len(parts) != 2:
        return builder.operand(cst)
    if cst.type == "type_assertion":
        parts = [parts[1], *parts[0].named_children[:1]]
    node = builder.lower(parts[0])
    builder.contents.casts[node] = builder.types.read(parts[-1])
    return builder.unwrapped(node, cst)


@lowers("spread_element")
def _spread(builder: Builder, cst: Cst) -> Node:
    return Spread(cst.start_byte, cst.end_byte, builder.operand(cst))


def _operator(cst: Cst) -> str:
    operator = cst.child_by_field_name("operator")
    return operator.type if operator else "="


@lowers("unary_expression")
def _unary(builder: Builder, cst: Cst) -> Node:
    return Unary(cst.start_byte, cst.end_byte, _operator(cst), builder.field(cst, "argument"))


@lowers("binary_expression")
def _binary(builder: Builder, cst: Cst) -> Node:
    left, right = builder.field(cst, "left"), builder.field(cst, "right")
    return Binary(cst.start_byte, cst.end_byte, _operator(cst), left, right)


@lowers("sequence_expression")
def _sequence(builder: Builder, cst: Cst) -> Node:
    *earlier, last = builder.lower_all(cst) or [builder.missing(cst)]
    start = cst.start_byte
    unused = Group(start, earlier[-1].end if earlier else start, "unused", earlier)
    return Binary(start, cst.end_byte, ",", unused, last)


@lowers("ternary_expression")
def _ternary(builder: Builder, cst: Cst) -> Node:
    parts = [builder.field(cst, name) for name in ("condition", "consequence", "alternative")]
    return Branch(cst.start_byte, cst.end_byte, *parts)


@lowers("assignment_expression", "augmented_assignment_expression", "update_expression")
def _assignment(builder: Builder, cst: Cst) -> Node:
    operator = _operator(cst)
    left = cst.child_by_field_name("left") or cst.child_by_field_name("argument")
    value = builder.optional_field(cst, "right")
    if left is None:
        return builder.missing(cst)
    if builder.data[cst.start_byte : left.start_byte].strip() == b"using":
        target, _ = declare_pattern(builder, left, "other", value)
        return Assign(cst.start_byte, cst.end_byte, "declare", target, value)
    assigned = value if operator in ("=", "??=", "||=", "&&=") else None
    target = assign_pattern(builder, left, assigned)
    if isinstance(target, Name) and operator != "=":
        builder.reads.append((target, builder.scope))
    elif assigned and isinstance(target, Member) and isinstance(target.object, This):
        holder = target.object.holder
        if holder and holder.owner:
            holder.owner.field(target.name, holder.is_static).assigned.append((assigned, holder))
    return Assign(cst.start_byte, cst.end_byte, operator, target, value)


@lowers("jsx_element", "jsx_self_closing_element")
def _jsx(builder: Builder, cst: Cst) -> Node:
    builder.contents.has_jsx = True
    return Group(cst.start_byte, cst.end_byte, "jsx", builder.lower_all(cst))

"""Lowers statements."""

from tree_sitter import Node as Cst

from suitewise.syntax.annotations import Generic
from suitewise.syntax.builder import Builder, lowers
from suitewise.syntax.nodes import (
    Assign,
    Block,
    Branch,
    Class,
    Constant,
    Function,
    Group,
    Jump,
    Loop,
    Name,
    Node,
    ObjectLiteral,
    Property,
    Return,
    Statement,
    Throw,
    Try,
)
from suitewise.syntax.patterns import assign_pattern, declare_pattern
from suitewise.syntax.scopes import EACH, Write


@lowers("statement_block")
def _block(builder: Builder, cst: Cst) -> Node:
    outer = builder.open_scope()
    block = Block(cst.start_byte, cst.end_byte, builder.lower_all(cst))
    builder.scope = outer
    return block


@lowers("expression_statement")
def _statement(builder: Builder, cst: Cst) -> Node:
    if builder.apart and (alone := builder.apart.pop(cst.start_byte, None)):
        parts = builder.lower_all(alone)
        is_whole = len(parts) == 1 and not alone.is_error
        return parts[0] if is_whole else Group(cst.start_byte, cst.end_byte, "ERROR", parts)
    statement = Statement(cst.start_byte, cst.end_byte, builder.operand(cst))
    builder.contents.statements.append(statement.value)
    return statement


@lowers("lexical_declaration", "variable_declaration")
def _declaration(builder: Builder, cst: Cst) -> Node:
    keyword = cst.child(0)
    kind = keyword.type if keyword and keyword.type in ("let", "var") else "const"
    items = [
        _variable(builder, part, kind)
        for part in cst.named_children
        if part.type == "variable_declarator"
    ]
    return Group(cst.start_byte, cst.end_byte, "declaration", items)


def _variable(builder: Builder, cst: Cst, kind: str) -> Node:
    pattern = cst.child_by_field_name("name")
    value = builder.optional_field(cst, "value")
    if pattern is None:
        return builder.missing(cst)
    if kind == "var" and value is not None:
        earlier = builder.scope.find(builder.text(pattern))
        if earlier is not None and earlier.function is builder.function:
            again = builder.name(pattern)
            builder.writes.append((Write(again, value, ()), builder.scope))
            return Assign(cst.start_byte, cst.end_byte, "=", again, value)
    target, bindings = declare_pattern(builder, pattern, kind, value)
    annotation = builder.annotation(cst.child_by_field_name("type"))
    for binding in bindings:
        binding.annotation = annotation
    if isinstance(target, Name) and isinstance(value, (Function, Class)):
        value.name, value.binding = target.name, target.binding
    return Assign(cst.start_byte, cst.end_byte, "declare", target, value)


@lowers("if_statement")
def _if(builder: Builder, cst: Cst) -> Node:
    test, then = builder.field(cst, "condition"), builder.field(cst, "consequence")
    clause = cst.child_by_field_name("alternative")
    otherwise = builder.operand(clause) if clause else None
    return Branch(cst.start_byte, cst.end_byte, test, then, otherwise)


@lowers("for_statement", "while_statement", "do_statement")
def _loop(builder: Builder, cst: Cst) -> Node:
    outer = builder.open_scope()
    setup = builder.optional_field(cst, "initializer")
    test = builder.optional_field(cst, "condition")
    if isinstance(test, Group) and test.kind == "empty_statement":
        test = None
    update = builder.optional_field(cst, "increment")
    loop = Loop(cst.start_byte, cst.end_byte, builder.field(cst, "body"), setup, None, test, update)
    builder.scope = outer
    builder.contents.loops.append(loop)
    return loop


@lowers("for_in_statement")
def _loop_over(builder: Builder, cst: Cst) -> Node:
    subject = builder.field(cst, "right")
    outer = builder.open_scope()
    left, keyword = cst.child_by_field_name("left"), cst.child_by_field_name("kind")
    operator = cst.child_by_field_name("operator")
    path = (EACH if operator and operator.type == "of" else None,)
    setup = None
    if left is not None and keyword is not None:
        setup, _ = declare_pattern(builder, left, "const", subject, path)
    elif left is not None:
        setup = assign_pattern(builder, left, subject, path)
    loop = Loop(cst.start_byte, cst.end_byte, builder.field(cst, "body"), setup, subject)
    builder.scope = outer
    builder.contents.loops.append(loop)
    return loop


@lowers("try_statement")
def _try(builder: Builder, cst: Cst) -> Node:
    body = builder.field(cst, "body")
    caught = handler = None
    if clause := cst.child_by_field_name("handler"):
        outer = builder.open_scope()
        if parameter := clause.child_by_field_name("parameter"):
            caught, _ = declare_pattern(builder, parameter, "other")
        handler = builder.field(clause, "body")
        builder.scope = outer
    last = cst.child_by_field_name("finalizer")
    finalizer = builder.field(last, "body") if last else None
    node = Try(cst.start_byte, cst.end_byte, body, caught, handler, finalizer)
    builder.contents.tries.append(node)
    return node


@lowers("switch_statement")
def _switch(builder: Builder, cst: Cst) -> Node:
    """A group of the subject and a block for each case."""
    items = [builder.field(cst, "value")]
    outer = builder.open_scope()
    body = cst.child_by_field_name("body")
    for case in body.named_children if body else ():
        if case.type != "comment":
            items.append(Block(case.start_byte, case.end_byte, builder.lower_all(case)))
    builder.scope = outer
    return Group(cst.start_byte, cst.end_byte, "switch", items)


@lowers("return_statement")
def _return(builder: Builder, cst: Cst) -> Node:
    end = cst.end_byte
    value = (builder.lower_all(cst) or [Constant(end, end, "undefined")])[0]
    if builder.function is not None:
        builder.function.results.append(value)
    return Return(cst.start_byte, end, value)


@lowers("throw_statement")
def _throw(builder: Builder, cst: Cst) -> Node:
    if builder.function is not None:
        builder.function.throws = True
    return Throw(cst.start_byte, cst.end_byte, builder.operand(cst))


@lowers("break_statement", "continue_statement")
def _jump(builder: Builder, cst: Cst) -> Node:
    return Jump(cst.start_byte, cst.end_byte, cst.type == "break_statement")


@lowers("type_alias_declaration", "interface_declaration")
def _type_declaration(builder: Builder, cst: Cst) -> Node:
    name = cst.child_by_field_name("name")
    parts = [cst.child_by_field_name("value") or cst.child_by_field_name("body")]
    for clause in cst.named_children:
        if clause.type == "extends_type_clause":
            parts += clause.children_by_field_name("type")
    if name is not None:
        declared = builder.scope.types.setdefault(builder.text(name), [])
        outer = builder.open_scope()
        params = builder.types.declare_parameters(cst)
        bodies = [builder.types.read(part) for part in parts]
        builder.scope = outer
        declared += [Generic(params, body) if params else body for body in bodies]
    return Group(cst.start_byte, cst.end_byte, "type", [])


@lowers("function_signature")
def _opaque_declaration(builder: Builder, cst: Cst) -> Node:
    if name := cst.child_by_field_name("name"):
        builder.declare(builder.name(name), "other")
    return Group(cst.start_byte, cst.end_byte, "type", [])


@lowers("enum_declaration")
def _enum(builder: Builder, cst: Cst) -> Node:
    """Its name, then an object of the members that are given a number."""
    name, body = cst.child_by_field_name("name"), cst.child_by_field_name("body")
    if name is None or body is None:
        return Group(cst.start_byte, cst.end_byte, "type", [])
    members: list[Node] = []
    for member in body.named_children:
        key, value = member.child_by_field_name("name"), member.child_by_field_name("value")
        if key and value and value.type in ("number", "binary_expression"):
            start, end = member.start_byte, member.end_byte
            members.append(Property(start, end, builder.text(key), None, builder.lower(value)))
    declared = builder.declare(builder.name(name), "enum").node
    numbers = ObjectLiteral(body.start_byte, body.end_byte, members)
    return Group(cst.start_byte, cst.end_byte, "type", [declared, numbers])


@lowers("internal_module")
def _namespace(builder: Builder, cst: Cst) -> Node:
    """Its name stands for an object of what it declares."""
    name, body = cst.child_by_field_name("name"), cst.child_by_field_name("body")
    outer = builder.open_scope()
    block = Block(cst.start_byte, cst.end_byte, builder.lower_all(body) if body else [])
    entries: list[Node] = []
    for binding in builder.scope.names.values():
        alias = Name(binding.node.start, binding.node.end, binding.name)
        alias.binding, binding.exported = binding, True
        entries.append(Property(alias.start, alias.end, binding.name, None, alias))
    builder.scope = outer
    # One that merges with a class or function of its name leaves that as it is.
    if name is not None and builder.text(name) not in outer.names:
        namespace = ObjectLiteral(cst.start_byte, cst.end_byte, entries)
        builder.declare(builder.name(name), "other", namespace)
    return block

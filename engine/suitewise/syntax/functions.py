"""Lowers functions and classes."""

from tree_sitter import Node as Cst

from suitewise.syntax.annotations import optional
from suitewise.syntax.builder import Builder, lowers
from suitewise.syntax.literals import property_name
from suitewise.syntax.nodes import Class, Function, Node, Property
from suitewise.syntax.patterns import declare_pattern
from suitewise.syntax.scopes import Scope

_PARAMETER_PROPERTY = ("accessibility_modifier", "readonly", "override_modifier")
_SIGNATURES = ("method_signature", "abstract_method_signature")
_MEMBERS = ("method_definition", "public_field_definition", *_SIGNATURES)


def _modifiers(cst: Cst) -> set[str]:
    return {child.type for child in cst.children}


def _function(builder: Builder, cst: Cst, name: str = "", owner: Class | None = None) -> Function:
    function = Function(cst.start_byte, cst.end_byte, builder.function)
    function.name, function.owner = name, owner
    function.is_arrow = cst.type == "arrow_function"
    if function.is_arrow:
        first = cst.child(0)
        function.is_async = first is not None and first.type == "async"
    else:
        modifiers = _modifiers(cst)
        function.is_async = "async" in modifiers
        function.is_generator = "*" in modifiers
        function.is_getter = "get" in modifiers
        function.is_static = "static" in modifiers
    builder.contents.functions.append(function)
    if builder.function is not None:
        builder.function.inner.append(function)

    outer = builder.function, builder.holder, builder.scope
    builder.function = function
    builder.holder = builder.holder if function.is_arrow else function
    builder.scope = function.scope = Scope(builder.scope, function)
    own_name = cst.child_by_field_name("name") if cst.type == "function_expression" else None
    if own_name is not None:
        builder.declare(builder.name(own_name), "function", function)
    if cst.child_by_field_name("type_parameters"):
        function.type_params = builder.types.declare_parameters(cst)
    _parameters(builder, cst, function)
    function.returns = builder.annotation(cst.child_by_field_name("return_type"))
    body = cst.child_by_field_name("body")
    if body is not None and body.type == "statement_block":
        builder.bodies.add(function, body)
    elif body is not None:
        function.body = builder.lower(body)
        function.results.append(function.body)
    builder.function, builder.holder, builder.scope = outer
    function.adopt_children()
    return function


def _parameters(builder: Builder, cst: Cst, function: Function) -> None:
    listed = cst.child_by_field_name("parameters")
    for parameter in listed.named_children if listed else cst.children_by_field_name("parameter"):
        pattern = parameter.child_by_field_name("pattern") if listed else parameter
        if pattern is None:
            continue
        if pattern.type == "this":
            function.this_type = builder.annotation(parameter.child_by_field_name("type"))
            continue
        node, bindings = declare_pattern(builder, pattern, "param")
        annotation = builder.annotation(parameter.child_by_field_name("type"))
        if annotation and parameter.type == "optional_parameter":
            annotation = optional(annotation)
        default = builder.optional_field(parameter, "value")
        function.patterns += (node, default) if default else (node,)
        for binding in bindings:
            binding.index, binding.annotation = len(function.params), annotation
            binding.value = default
        function.params.append(bindings)
        if (
            function.owner
            and bindings
            and not _modifiers(parameter).isdisjoint(_PARAMETER_PROPERTY)
        ):
            function.owner.field(bindings[0].name, False).parameter = bindings[0]


@lowers("arrow_function", "function_expression", "generator_function")
def _expression(builder: Builder, cst: Cst) -> Node:
    return _function(builder, cst)


@lowers("function_declaration", "generator_function_declaration")
def _declaration(builder: Builder, cst: Cst) -> Node:
    name = cst.child_by_field_name("name")
    function = _function(builder, cst, builder.text(name) if name else "")
    if name is not None:
        function.binding = builder.declare(builder.name(name), "function", function)
    return function


@lowers("method_definition")
def _object_method(builder: Builder, cst: Cst) -> Node:
    name, key = property_name(builder, cst.child_by_field_name("name"))
    function = _function(builder, cst, name)
    return Property(function.start, function.end, name, key, function)


@lowers("class", "class_declaration", "abstract_class_declaration")
def _class(builder: Builder, cst: Cst) -> Node:
    name = cst.child_by_field_name("name")
    initialiser = _initialiser(builder, cst)
    node = Class(cst.start_byte, cst.end_byte, builder.text(name) if name else "", initialiser)
    initialiser.owner = node
    builder.contents.classes.append(node)
    if name is not None and cst.type != "class":
        node.binding = builder.declare(builder.name(name), "class", node)
    outer = builder.scope
    if cst.child_by_field_name("type_parameters"):
        builder.open_scope()
        node.type_params = builder.types.declare_parameters(cst)
    for part in cst.named_children:
        if part.type == "decorator":
            node.items.append(builder.lower(part))
        elif part.type == "class_heritage" and part.named_children:
            node.base = builder.optional_field(part.named_children[0], "value")
            if given := part.named_children[0].child_by_field_name("type_arguments"):
                node.base_args = builder.types.arguments(given)
        elif part.type == "class_body":
            for member in part.named_children:
                _class_member(builder, member, node)
    builder.scope = outer
    node.adopt_children()
    return node


def _initialiser(builder: Builder, cst: Cst) -> Function:
    initialiser = Function(cst.start_byte, cst.end_byte, builder.function)
    initialiser.scope = Scope(builder.scope, initialiser)
    return initialiser


def _class_member(builder: Builder, cst: Cst, owner: Class) -> None:
    kind = cst.type
    if kind in ("comment", "index_signature"):
        return
    if kind not in _MEMBERS:
        owner.items.append(builder.lower(cst))
        return
    name, _ = property_name(builder, cst.child_by_field_name("name"))
    modifiers = _modifiers(cst)
    field = owner.field(name, "static" in modifiers)
    if kind == "method_definition":
        method = _function(builder, cst, name, owner)
        owner.items.append(method)
        if "set" not in modifiers:
            field.method = method
    elif kind in _SIGNATURES:
        if result := cst.child_by_field_name("return_type"):
            types = builder.types
            is_getter = "get" in modifiers
            field.annotation = types.read(result) if is_getter else types.signature(cst, result)
    else:
        field.position = cst.start_byte
        annotation = builder.annotation(cst.child_by_field_name("type"))
        field.annotation = optional(annotation) if annotation and "?" in modifiers else annotation
        initialiser = owner.initialiser
        if "static" in modifiers:
            initialiser = _initialiser(builder, cst)
            initialiser.owner, initialiser.is_static = owner, True
        outer = builder.function, builder.holder
        builder.function = builder.holder = initialiser
        value = builder.optional_field(cst, "value")
        builder.function, builder.holder = outer
        if isinstance(value, Function):
            value.name = name
        if value is not None:
            field.assigned.append((value, initialiser))
            owner.items.append(Property(cst.start_byte, cst.end_byte, name, None, value))

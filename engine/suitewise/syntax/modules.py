"""Lowers imports and exports, of ES modules and CommonJS."""

from tree_sitter import Node as Cst

from suitewise.syntax.builder import Builder, Contents, lowers
from suitewise.syntax.nodes import (
    Assign,
    Call,
    Group,
    Member,
    Name,
    Node,
    ObjectLiteral,
    Property,
    Text,
)
from suitewise.syntax.scopes import Binding, Import

# The export that stands for `module.exports = …` and `export = …`.
WHOLE_MODULE = "="


def _specifier(builder: Builder, cst: Cst) -> str | None:
    source = cst.child_by_field_name("source")
    if source is None:
        return None
    builder.contents.specifiers.append(builder.text(source)[1:-1])
    return builder.contents.specifiers[-1]


def _renaming(builder: Builder, cst: Cst) -> tuple[str, Cst] | None:
    name = cst.child_by_field_name("name")
    if name is None:
        return None
    return builder.text(name).strip("'\""), cst.child_by_field_name("alias") or name


@lowers("import_statement")
def _import(builder: Builder, cst: Cst) -> Node:
    specifier = _specifier(builder, cst)
    names: list[tuple[str, Cst]] = []
    for clause in cst.named_children:
        if clause.type == "import_require_clause":
            specifier = _specifier(builder, clause)
            names.append(("*", clause.named_children[0]))
        for part in clause.named_children if clause.type == "import_clause" else ():
            if part.type == "identifier":
                names.append(("default", part))
            elif part.type == "namespace_import":
                names += [("*", local) for local in part.named_children[-1:]]
            elif part.type == "named_imports":
                names += filter(None, (_renaming(builder, each) for each in part.named_children))
    for name, local in names:
        builder.declare(builder.name(local), "import").imported = Import(specifier or "", name)
    return Group(cst.start_byte, cst.end_byte, "import", [])


@lowers("export_statement")
def _export(builder: Builder, cst: Cst) -> Node:
    contents = builder.contents
    # What a namespace exports is not the module's.
    exports = contents.exports if builder.scope is contents.scope else {}
    specifier = _specifier(builder, cst)
    keywords = {child.type for child in cst.children}
    items: list[Node] = []
    if declaration := cst.child_by_field_name("declaration"):
        known = len(contents.bindings)
        items.append(builder.lower(declaration))
        names = [new.name for new in contents.bindings[known:] if new.scope is builder.scope]
        if name := declaration.child_by_field_name("name"):
            names.append(builder.text(name))
        for local in names:
            exports["default" if "default" in keywords else local] = local
    elif "default" in keywords or "=" in keywords:
        items.append(builder.optional_field(cst, "value") or builder.operand(cst))
        exports["default" if "default" in keywords else WHOLE_MODULE] = items[0]
    elif specifier is not None and "*" in keywords:
        contents.star_exports.append(specifier)
    for clause in cst.named_children:
        if clause.type == "namespace_export" and specifier and clause.named_children:
            exports[builder.text(clause.named_children[-1])] = Import(specifier, "*")
        for part in clause.named_children if clause.type == "export_clause" else ():
            if renaming := _renaming(builder, part):
                local, public = renaming
                exported = Import(specifier, local) if specifier else local
                exports[builder.text(public).strip("'\"")] = exported
    return Group(cst.start_byte, cst.end_byte, "export", items)


def required(node: Node | None) -> str | None:
    """The specifier of `require('…')` or `import('…')`."""
    if (
        isinstance(node, Call)
        and isinstance(node.callee, Name)
        and node.name in ("require", "import")
        and isinstance(specifier := node.arg(0), Text)
    ):
        return specifier.value
    return None


def specifier_of(binding: Binding) -> str | None:
    """Where a name is imported or required from."""
    if binding.imported:
        return binding.imported.specifier
    value = binding.value
    return required(value.object if isinstance(value, Member) else value)


def link_modules(contents: Contents) -> None:
    """Adds CommonJS's imports and exports. Names must be bound by now."""
    for call in contents.calls:
        if call.name in ("require", "import") and (specifier := required(call)):
            contents.specifiers.append(specifier)
    roots: list[Node] = [*contents.globals.get("exports", ())]
    for name in contents.globals.get("module", ()):
        if isinstance(name.parent, Member) and name.parent.name == "exports":
            roots.append(name.parent)
    for root in sorted(roots, key=lambda node: node.start):
        target, public = root, WHOLE_MODULE
        if isinstance(root.parent, Member):
            target, public = root.parent, root.parent.name
        assignment = target.parent
        if isinstance(assignment, Assign) and assignment.target is target and assignment.value:
            contents.exports[public] = assignment.value
        elif isinstance(assignment, Call) and assignment.name == "assign":
            for added in assignment.args[1:] if assignment.arg(0) is root else ():
                entries = added.items if isinstance(added, ObjectLiteral) else ()
                contents.exports.update(
                    {e.name: e.value for e in entries if isinstance(e, Property)}
                )
                contents.star_exports += filter(None, [required(added)])
    for exported in contents.exports.values():
        if isinstance(exported, str) and exported in contents.scope.names:
            contents.scope.names[exported].exported = True

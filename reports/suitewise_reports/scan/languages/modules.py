"""The imports and re-exports of a JavaScript file that bring in code which runs."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from suitewise_reports.scan.facts import Import
from suitewise_reports.scan.outline import Outline, child

_TYPE_ONLY = re.compile(rb"(?:(?:im|ex)port\s++)?type\s++(?!from\b|as\b)[\w{*]")
_LOADER = re.compile(rb"(?:require|import|jest\.requireActual|vi\.importActual)\s*+\(")
_AUTOMOCK = re.compile(rb"(?:jest|vi)\.mock\s*+\(")


def module_imports(outline: Outline) -> Iterator[Import]:
    """A module that the file replaces with a mock is left out: none of its code runs."""
    imports = [*_static_imports(outline), *_loaded(outline)]
    by_local = {entry.local: entry for entry in imports}
    imports += _exports(outline, by_local)
    mocked = {
        _first_string(outline, call)
        for call in outline.nodes("call_expression")
        if _AUTOMOCK.match(outline.code, call.start_byte)
        and not re.search(r"Actual|Original|spy\s*:", outline.code_between(*call.byte_range))
    }
    return (entry for entry in imports if entry.module and entry.module not in mocked)


def _static_imports(outline: Outline) -> Iterator[Import]:
    for node in outline.nodes("import_statement"):
        if _TYPE_ONLY.match(outline.code, node.start_byte):
            continue
        module = outline.field(node, "source")[1:-1]
        if required := child(node, "import_require_clause"):
            yield Import(
                outline.field(required, "source")[1:-1],
                "",
                outline.text(child(required, "identifier")),
            )
        elif not (clause := child(node, "import_clause")):
            yield Import(module, start=node.start_byte)
        else:
            for part in clause.named_children:
                if part.type == "identifier":
                    yield Import(module, "default", outline.text(part))
                elif part.type == "namespace_import":
                    yield Import(module, "", outline.text(child(part, "identifier")))
                else:
                    yield from (Import(module, *names) for names in _specifiers(outline, part))


def _exports(outline: Outline, by_local: dict[str, Import]) -> Iterator[Import]:
    for node in outline.nodes("export_statement"):
        module = outline.field(node, "source")[1:-1]
        value = node.child_by_field_name("value")
        if _TYPE_ONLY.match(outline.code, node.start_byte):
            continue
        if clause := child(node, "export_clause"):
            for name, exported in _specifiers(outline, clause):
                if module or name in by_local:
                    origin = Import(module, name) if module else by_local[name]
                    yield origin._replace(local="", exported=exported)
        elif namespace := child(node, "namespace_export"):
            yield Import(module, "", "", outline.text(namespace).split()[-1])
        elif module:
            yield Import(module, "*", "", "*")
        elif value and value.type == "identifier" and outline.text(value) in by_local:
            yield by_local[outline.text(value)]._replace(local="", exported="default")


def _specifiers(outline: Outline, clause: Node) -> Iterator[tuple[str, str]]:
    for specifier in clause.named_children:
        name = outline.field(specifier, "name")
        if name and not _TYPE_ONLY.match(outline.code, specifier.start_byte):
            yield name, outline.field(specifier, "alias") or name


def _loaded(outline: Outline) -> Iterator[Import]:
    """`require` and `import()`. CommonJS exports are not declared, so any binding may be one."""
    for call in outline.nodes("call_expression"):
        callee = call.child_by_field_name("function")
        loader = _LOADER.match(outline.code, call.start_byte)
        if not loader or not callee or callee.end_byte >= loader.end():
            continue
        module, holder = _first_string(outline, call), call.parent
        if holder and holder.type == "await_expression":
            holder = holder.parent
        target = holder and holder.type == "variable_declarator" and holder.named_children[0]
        if target and target.type == "identifier":
            yield Import(module, "", outline.text(target), outline.text(target))
        elif target:
            for part in target.named_children:
                local = outline.field(part, "value") or outline.text(part)
                yield Import(module, outline.field(part, "key") or local, local, local)
        elif holder and not _is_exported(outline, holder):
            yield Import(module, start=call.start_byte)
        elif holder and holder.type == "pair":
            yield Import(module, "", "", outline.field(holder, "key"))
        else:
            yield Import(module, "*", "", "*")


def _is_exported(outline: Outline, holder: Node) -> bool:
    """Whether it is `module.exports = …`, or a member of the object given there."""
    is_member = holder.type in ("pair", "spread_element")
    assignment = holder.parent.parent if is_member and holder.parent else holder
    return bool(assignment and outline.field(assignment, "left") == "module.exports")


def _first_string(outline: Outline, call: Node) -> str:
    arguments = call.child_by_field_name("arguments")
    return outline.text(arguments and child(arguments, "string"))[1:-1]

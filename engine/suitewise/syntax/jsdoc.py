"""Types written in JSDoc comments, read on demand."""

import re
from functools import lru_cache

from tree_sitter import Node as Cst

from suitewise.patterns import pattern
from suitewise.syntax.annotations import OPAQUE, Annotation, AnnotationReader, Named, Structure
from suitewise.syntax.nodes import Function
from suitewise.syntax.parsing import parse
from suitewise.syntax.scopes import Scope
from suitewise.syntax.script import Script

_TYPE = r"\s*\{((?:[^{}@]|@(?=[\w-]+/)|\{[^{}]{0,400}\}){1,600})\}"
_PARAMETER = pattern(rf"@(?:param|arg|argument|property|prop){_TYPE}\s*\[?([\w$.]+)")
_RETURNS = pattern(rf"@returns?{_TYPE}")
_DECLARED = pattern(rf"@type{_TYPE}")
_TYPEDEF = pattern(rf"@typedef{_TYPE}\s*([\w$]+)")
_IMPORT = pattern(r"@import\s*\{([^{}]{1,600})\}\s*from\s*['\"]([^'\"]+)")
# What may stand between a comment and the thing that it documents.
_LEAD_IN = pattern(
    rb"\s*(?:(?:export|default|const|let|var|static)\s+){0,3}(?:[\w$.#]+\s*[=:]\s*)?\(?"
)


def parameter_type(script: Script, function: Function, index: int) -> Annotation | None:
    """`@param {Page} options.page` describes a member of the parameter `options`."""
    tags = _PARAMETER.findall(_documentation(script, function.start))
    bindings = function.params[index]
    if not tags or not bindings:
        return None
    if bindings[0].path:
        roots = [name for _, name in tags if "." not in name]
        root = roots[index] if index < len(roots) else ""
    else:
        root = bindings[0].name
    scope = function.scope
    members = {
        name.removeprefix(f"{root}."): _read(text, scope)
        for text, name in tags
        if name.startswith(f"{root}.")
    }
    if members:
        return Structure(members)
    return next((_read(text, scope) for text, name in tags if name == root), None)


def return_type(script: Script, function: Function) -> Annotation | None:
    tag = _RETURNS.search(_documentation(script, function.start))
    return _read(tag[1], function.scope) if tag else None


def declared_type(script: Script, offset: int, scope: Scope) -> Annotation | None:
    tag = _DECLARED.search(_documentation(script, offset))
    return _read(tag[1], scope) if tag else None


def defined_type(script: Script, name: str) -> Annotation | None:
    """A type that `@typedef` or `@import` gives this name."""
    scope = script.outline.scope
    for comment in script.comments:
        if name not in comment.text:
            continue
        for text, defined in _TYPEDEF.findall(comment.text):
            if defined == name and text.strip().lower() == "object":
                tags = _PARAMETER.findall(comment.text)
                return Structure({member: _read(written, scope) for written, member in tags})
            if defined == name:
                return _read(text, scope)
        for names, specifier in _IMPORT.findall(comment.text):
            for words in map(str.split, names.split(",")):
                if words and words[-1] == name:
                    return Named(words[:1], scope, specifier)
    return None


def _documentation(script: Script, offset: int) -> str:
    comment = script.comment_before(offset)
    if comment is None or not comment.text.startswith("*") or offset - comment.end > 200:
        return ""
    return comment.text if _LEAD_IN.fullmatch(script.source.data, comment.end, offset) else ""


@lru_cache(maxsize=256)
def _parsed(data: bytes) -> Cst:
    return parse(data, "type.ts").root_node


def _read(text: str, scope: Scope) -> Annotation:
    text = re.sub(r"\n\s*\*", " ", text).replace(".<", "<").strip()
    if text.startswith("?") or text.endswith("="):
        text = f"{text.strip('?=')} | undefined"
    data = f"type T = {text.removeprefix('!')}".encode()
    root = _parsed(data)
    if root.has_error:
        return OPAQUE
    return AnnotationReader(data, scope).read(root.children[0].child_by_field_name("value"))

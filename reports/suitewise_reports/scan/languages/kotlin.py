"""Kotlin: kotlin.test, JUnit and Kotest."""

import re
from collections.abc import Iterator

import tree_sitter_kotlin

from suitewise_reports.scan.facts import Case, Import, Symbol
from suitewise_reports.scan.languages import jvm
from suitewise_reports.scan.languages.table import (
    Language,
    dotted_import,
    innermost,
    is_in_class,
    title,
)
from suitewise_reports.scan.outline import Declaration, Outline, Syntax, child

_SPEC_STYLE = re.compile(
    rb"\b(?:Fun|String|Should|Describe|Behavior|Word|Free|Feature|Expect)Spec\b"
)
_SPEC_HEADING = re.compile(rb'"|x?(?:test|it|should|[Tt]hen|expect|scenario)\s*+\(\s*+"')


def _imports(outline: Outline) -> Iterator[Import]:
    for node in outline.nodes("import"):
        path = outline.text(child(node, "qualified_identifier"))
        is_wildcard = any(part.type == "*" for part in node.children)
        yield dotted_import(path + ".*" * is_wildcard, outline.text(child(node, "identifier")), 0)


def _test_functions(outline: Outline, path: str) -> list[Declaration]:
    # A syntax error in a class can leave its later methods at the top of the file.
    loose = [f for f in outline.declared("function") if f.is_marked("Test") and not is_in_class(f)]
    return jvm.annotated_tests(outline, path) + loose


def _spec_blocks(outline: Outline) -> Iterator[Case]:
    if not _SPEC_STYLE.search(outline.code):
        return
    for call in outline.nodes("call_expression"):
        start, end = call.byte_range
        body = child(call, "annotated_lambda")
        if body and _SPEC_HEADING.match(outline.code, start):
            heading = outline.data[start : body.start_byte].decode(errors="replace")
            if not heading.startswith('"') or re.search(
                r'"\s*(\.config\(.*\)\s*)?$', heading[:400]
            ):
                yield Case(title(heading), start, end, start, body.start_byte, start)


def _symbols(outline: Outline) -> Iterator[Symbol]:
    for declaration in outline.declarations:
        parent, name = declaration.parent, declaration.name
        if "private" in outline.modifiers(declaration) or not name:
            continue
        if parent is None:
            yield Symbol(name)
            if outline.code[declaration.name_start - 1] == ord("."):
                yield Symbol(f".{name}")
        elif parent.kind == "type":
            yield Symbol(name, parent.name)


_SIGNALS = r"""
ASSERTION    should(Not)?[A-Z]\w*\(?|^coVerify\w*\(|^expect(That|Throws)\(
ASSERTION    ^should(Not)?  ^\s*[^\s"{]
ERROR_CASE   shouldThrow\w*\(?|shouldFail\w*\(
MOCK         (mockk|spyk)\w*\(|(MockK|RelaxedMockK)@
PROPERTY     io\.kotest\.property\.(checkAll|forAll)\(
SKIP         ^x(test|it|should|describe|context|then|given|when|scenario)\(|Ignored@
SKIP         config\(  \benabled\s*=\s*false
CLOCK        Clock\.System\.now\(
PERSISTENCE  (write|append)(Text|Bytes)\(
"""
KOTLIN = Language(
    name="Kotlin",
    ecosystem="java",
    suffixes=(".kt",),
    syntax=Syntax(
        load=tree_sitter_kotlin.language,
        strings=("string_literal", "multiline_string_literal", "character_literal"),
        declarations={
            "function": "function_declaration",
            "value": "property_declaration",
            "type": "class_declaration object_declaration type_alias",
        },
        imports=("import", "package_header"),
        marks=("annotation",),
        others=("call_expression",),
        bases=("delegation_specifiers",),
    ),
    test_name=jvm.TEST_NAME + r"|.+Spec",
    frameworks=rf"{jvm.FRAMEWORKS} kotlin.test kotest=io\.kotest\b mockk=io\.mockk\b",
    signals=jvm.SIGNALS + _SIGNALS,
    entry_point=rb"(?m)^(?:suspend )?fun main\s*+\(",
    test_hint=jvm.TEST_HINT,
    imports=_imports,
    test_methods=_test_functions,
    cases=lambda outline, _: innermost(_spec_blocks(outline)),
    symbols=_symbols,
    trailing_blocks=True,
)

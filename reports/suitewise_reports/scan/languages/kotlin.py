"""Kotlin: kotlin.test, JUnit and Kotest."""

import re
from collections.abc import Iterator

import tree_sitter_kotlin

from suitewise_reports.scan.facts import Case, Import, Symbol
from suitewise_reports.scan.facts import Signal as S
from suitewise_reports.scan.languages import jvm
from suitewise_reports.scan.languages.table import (
    Language,
    Row,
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


def _packages(outline: Outline) -> Iterator[str]:
    for node in outline.nodes("package_header"):
        yield outline.text(child(node, "qualified_identifier"))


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


KOTLIN = Language(
    name="Kotlin",
    ecosystem="java",
    suffixes=(".kt",),
    syntax=Syntax(
        load=tree_sitter_kotlin.language,
        comments=("line_comment", "block_comment"),
        strings=("string_literal", "multiline_string_literal", "character_literal"),
        declarations={
            "function_declaration": "function",
            "property_declaration": "value",
            **dict.fromkeys(("class_declaration", "object_declaration", "type_alias"), "type"),
        },
        imports=("import", "package_header"),
        marks=("annotation",),
        others=("call_expression",),
        bases=("delegation_specifiers",),
    ),
    test_name=jvm.TEST_NAME + r"|.+Spec",
    frameworks={
        **jvm.FRAMEWORKS,
        "kotlin.test": r"kotlin\.test\b",
        "kotest": r"io\.kotest\b",
        "mockk": r"io\.mockk\b",
    },
    signals=(
        *jvm.SIGNALS,
        Row(S.ASSERTION, r"should(Not)?[A-Z]\w*\(?|^coVerify\w*\(|^expect(That|Throws)\("),
        Row(S.ASSERTION, r"^should(Not)?", r'^\s*[^\s"{]'),
        Row(S.ERROR_CASE, r"shouldThrow\w*\(?|shouldFail\w*\("),
        Row(S.MOCK, r"(mockk|spyk)\w*\(|(MockK|RelaxedMockK)@"),
        Row(S.PROPERTY, r"io\.kotest\.property\.(checkAll|forAll)\("),
        Row(S.SKIP, r"^x(test|it|should|describe|context|then|given|when|scenario)\(|Ignored@"),
        Row(S.SKIP, r"config\(", r"\benabled\s*=\s*false"),
        Row(S.CLOCK, r"Clock\.System\.now\("),
        Row(S.PERSISTENCE, r"(write|append)(Text|Bytes)\("),
    ),
    entry_point=rb"(?m)^(?:suspend )?fun main\s*+\(",
    test_hint=jvm.TEST_HINT,
    imports=_imports,
    test_methods=_test_functions,
    cases=lambda outline, _: innermost(_spec_blocks(outline)),
    symbols=_symbols,
    packages=_packages,
    trailing_blocks=True,
)

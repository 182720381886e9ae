"""Java: JUnit 3 to 5 and TestNG."""

import re
from collections.abc import Iterator

import tree_sitter_java

from suitewise_reports.scan.facts import Case, Import, Suite
from suitewise_reports.scan.languages import jvm
from suitewise_reports.scan.languages.table import (
    Language,
    case_of,
    class_suites,
    dotted_import,
    is_in_class,
)
from suitewise_reports.scan.outline import Declaration, Outline, Syntax, child

_TYPES = ("class", "interface", "enum", "record", "annotation_type")
_JUNIT3_BASE = re.compile(rb"\bextends\s++[\w.]*TestCase\b")


def _imports(outline: Outline) -> Iterator[Import]:
    for node in outline.nodes("import_declaration"):
        path = outline.text(child(node, "scoped_identifier", "identifier"))
        yield dotted_import(path + ".*" * bool(child(node, "asterisk")), "", node.start_byte)


def _packages(outline: Outline) -> Iterator[str]:
    for node in outline.nodes("package_declaration"):
        yield outline.text(child(node, "scoped_identifier", "identifier"))


def _test_methods(outline: Outline) -> list[Declaration]:
    annotated = jvm.annotated_tests(outline)
    is_junit3 = not annotated and _JUNIT3_BASE.search(outline.code)
    return annotated + [
        method
        for method in outline.declared("function")
        if method.parent
        and is_in_class(method)
        and not method.marks
        # TestNG's @Test on a class makes a test of each public method.
        and (method.parent.is_marked("Test") or (is_junit3 and method.name.startswith("test")))
        and outline.modifiers(method) == ["public", "void"]
    ]


def _cases(outline: Outline, path: str) -> list[Case]:
    return [case_of(method, is_method=True) for method in _test_methods(outline)]


def _suites(outline: Outline, path: str) -> Iterator[Suite]:
    bases = ("superclass", "super_interfaces", "extends_interfaces")
    return class_suites(outline, _test_methods(outline), *bases)


JAVA = Language(
    name="Java",
    ecosystem="java",
    suffixes=(".java",),
    syntax=Syntax(
        load=tree_sitter_java.language,
        comments=("line_comment", "block_comment"),
        strings=("string_literal", "character_literal"),
        declarations={
            "method_declaration": "function",
            "constructor_declaration": "function",
            **{f"{kind}_declaration": "type" for kind in _TYPES},
        },
        imports=("import_declaration", "package_declaration"),
        marks=("annotation", "marker_annotation"),
    ),
    test_name=jvm.TEST_NAME,
    frameworks=jvm.FRAMEWORKS,
    signals=jvm.SIGNALS,
    entry_point=rb"\bstatic\s++void\s++main\s*+\(",
    test_hint=jvm.TEST_HINT,
    imports=_imports,
    cases=_cases,
    suites=_suites,
    packages=_packages,
)

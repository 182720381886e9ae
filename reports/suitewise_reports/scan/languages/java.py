"""Java: JUnit 3 to 5 and TestNG."""

import re
from collections.abc import Iterator

import tree_sitter_java

from suitewise_reports.scan.facts import Import
from suitewise_reports.scan.languages import jvm
from suitewise_reports.scan.languages.table import Language, dotted_import, is_in_class
from suitewise_reports.scan.outline import Declaration, Outline, Syntax, child

_TYPES = ("class", "interface", "enum", "record", "annotation_type")
_JUNIT3_BASE = re.compile(rb"\bextends\s++[\w.]*TestCase\b")


def _imports(outline: Outline) -> Iterator[Import]:
    for node in outline.nodes("import_declaration"):
        path = outline.text(child(node, "scoped_identifier", "identifier"))
        yield dotted_import(path + ".*" * bool(child(node, "asterisk")), "", node.start_byte)


def _test_methods(outline: Outline, path: str) -> list[Declaration]:
    annotated = jvm.annotated_tests(outline, path)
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


JAVA = Language(
    name="Java",
    ecosystem="java",
    suffixes=(".java",),
    syntax=Syntax(
        load=tree_sitter_java.language,
        strings=("string_literal", "character_literal"),
        declarations={
            "function": "method_declaration constructor_declaration",
            "type": " ".join(f"{kind}_declaration" for kind in _TYPES),
        },
        imports=("import_declaration", "package_declaration"),
        marks=("annotation", "marker_annotation"),
        bases=("superclass", "super_interfaces", "extends_interfaces"),
    ),
    test_name=jvm.TEST_NAME,
    frameworks=jvm.FRAMEWORKS,
    signals=jvm.SIGNALS,
    entry_point=rb"\bstatic\s++void\s++main\s*+\(",
    test_hint=jvm.TEST_HINT,
    imports=_imports,
    test_methods=_test_methods,
)

"""Scala: ScalaTest, MUnit, specs2, uTest, ZIO Test and JUnit."""

import re
from collections.abc import Iterator

import tree_sitter_scala

from suitewise_reports.scan.facts import Case, Import
from suitewise_reports.scan.languages import jvm
from suitewise_reports.scan.languages.table import Language, dotted_import, innermost, title
from suitewise_reports.scan.outline import Outline, Syntax

_CALLED_TEST = re.compile(rb'(?:test\w?|it|they|ignore|property|[Ss]cenario)\s*+\(\s*+[sf]?"')
_WORDED_TEST = re.compile(rb'(?:it\s++\w++\s++|they\s++\w++\s++|ignore\s++\w++\s++)?[sf]?"')
_TEST_WORDS = ("in", "ignore", "is", ">>")
_SELECTOR = re.compile(r"([\w*]+)(?:\s*(?:=>|\bas\b)\s*(\w+))?")


def _imports(outline: Outline) -> Iterator[Import]:
    for node in outline.nodes("import_declaration"):
        written = outline.code_between(*node.byte_range).removeprefix("import")
        for clause in re.finditer(r"\b((?:\w++\.)++)(\{[^{}]*+\}|[^,{}]++)", written):
            for name, alias in _SELECTOR.findall(clause[2]):
                if alias != "_":
                    path = clause[1] + ("*" if name in ("_", "given") else name)
                    yield dotted_import(path.removeprefix("_root_."), alias, node.start_byte)


def _packages(outline: Outline) -> list[str]:
    """Chained clauses each open a scope."""
    names = [outline.field(clause, "name") for clause in outline.nodes("package_clause")][:10]
    return [".".join(names[:count]) for count in range(len(names), 0, -1)]


def _blocks(outline: Outline) -> Iterator[Case]:
    for node in outline.nodes("call_expression", "infix_expression"):
        start, end = node.byte_range
        if node.type == "call_expression":
            head, body = (node.child_by_field_name(name) for name in ("function", "arguments"))
            is_test = head and head.type == node.type and _CALLED_TEST.match(outline.code, start)
        else:
            head, body = (node.child_by_field_name(name) for name in ("left", "right"))
            word = outline.field(node, "operator")
            is_test = (word in _TEST_WORDS and _WORDED_TEST.match(outline.code, start)) or (
                word in ("=", "-") and _CALLED_TEST.match(outline.code, start)
            )
        if is_test and body:
            yield Case(title(outline.text(head)), start, end, start, body.start_byte, start)
    for node in outline.nodes("assignment_expression"):
        if _CALLED_TEST.match(outline.code, node.start_byte):
            start, end = node.byte_range
            yield Case(title(outline.text(node)), start, end, start, start, start)


_SIGNALS = r"""
ASSERTION    (should|must)(Not)?[A-Z_]\w*\(?|^intercept\w*\(|^expect\(
ASSERTION    ^(should|must)  ^\s*(?!behave\b)[^\s"{]
ERROR_CASE   ^intercept\w*\(|thrownBy\(?|throwAn?\(?
MOCK         ^(mock|stub)  ^\[
PROPERTY     ^forAll\(|Prop\.forAll\(
SKIP         ^ignore\(?|^\.ignore|^pending(UntilFixed)?\(?
CONDITIONAL_SKIP ^(assume|cancel)\(
FLAKY        ^\.flaky|TestAspect\.flaky|^withRetry\(
TIER         ^taggedAs\(?|^\.tag\(
"""
SCALA = Language(
    name="Scala",
    ecosystem="java",
    suffixes=(".scala",),
    syntax=Syntax(
        load=tree_sitter_scala.language,
        strings=("string", "interpolated_string", "character_literal"),
        declarations={
            "function": "function_definition",
            "value": "val_definition",
            "type": "class_definition object_definition trait_definition enum_definition",
            "other": "package_object",
        },
        imports=("import_declaration",),
        marks=("annotation",),
        others=("package_clause", "call_expression", "infix_expression", "assignment_expression"),
        bases=("extends_clause",),
    ),
    test_name=jvm.TEST_NAME + r"|.+(Spec|Suite)",
    frameworks=rf"""{jvm.FRAMEWORKS} scalatest=org\.scalatest\b munit specs2=org\.specs2\b utest
        scalacheck=org\.scalacheck\b zio-test=zio\.test\b verify=verify\.\w*TestSuite
        minitest""",
    signals=jvm.SIGNALS + _SIGNALS,
    entry_point=rb"\bextends\s++(?:IO|ZIO)?App(?:Default)?\b|\bdef\s++main\s*+\(|@main\b",
    imports=_imports,
    test_methods=jvm.annotated_tests,
    cases=lambda outline, _: innermost(_blocks(outline)),
    packages=_packages,
    trailing_blocks=True,
)

"""Rust: the built-in harness, with its inline test modules and doc tests."""

import re
from collections.abc import Iterator

import tree_sitter_rust
from tree_sitter import Node

from suitewise.source import Span
from suitewise_reports.scan.facts import Case, Import, Submodule
from suitewise_reports.scan.languages.table import Language, case_of, title
from suitewise_reports.scan.outline import Declaration, Outline, Syntax, child

_TEST_MARKS = ("test", "rstest", "test_case", "quickcheck", "proptest", "wasm_bindgen_test")
_ONLY_IN_TESTS = re.compile(r"\(\s*(all\s*\(([^()]*,|\s*\w+\([^()]*\)\s*,)*?\s*)?test\s*[,)]")
_TEST_IN_MACRO = re.compile(rb"#\[test\]\s*+(?:#\[[^\]\n]*+\]\s*+){0,9}fn\s++(\w++)")
_TEST_TEMPLATE = re.compile(rb"#\[test\]\s*+(?:#\[[^\]\n]*+\]\s*+){0,9}fn\s++\$(\w++)")
_FENCE = re.compile(rb"(?m)^[ \t]*+(?://[/!]|\*)?[ \t]*+(?:```|~~~)[`~]*+(.*)")
_RUST_FENCE = re.compile(rb"rust|ignore\S*|should_panic|no_run|compile_fail|edition\d+|E\d{4}")


def _imports(outline: Outline) -> Iterator[Import]:
    """Each path is made relative to the file, whatever inline module it is written in."""
    for use in outline.declared("use"):
        depth = sum(outer.node.type == "mod_item" for outer in use.ancestors())
        for parts, alias in _use_paths(outline, use.node.child_by_field_name("argument")):
            climbed = 0
            while climbed < depth and parts[climbed : climbed + 1] == ["super"]:
                climbed += 1
            if parts := parts[climbed:]:
                *module, name = parts
                local = alias or name
                start = use.node.start_byte
                yield Import("::".join(module), name, local.strip("*"), local, start)


def _use_paths(outline: Outline, argument: Node | None) -> Iterator[tuple[list[str], str]]:
    pending: list[tuple[list[str], Node | None]] = [([], argument)]
    while pending:
        prefix, node = pending.pop()
        if node is None or node.is_extra:
            continue
        if node.type == "use_list":
            pending += [(prefix, item) for item in node.named_children]
        elif node.type == "scoped_use_list":
            path = re.findall(r"\w+", outline.field(node, "path"))
            pending.append((prefix + path, node.child_by_field_name("list")))
        else:
            written = (
                outline.field(node, "path") if node.type == "use_as_clause" else outline.text(node)
            )
            parts = [part for part in re.findall(r"\w+|\*", written) if part != "self"]
            yield prefix + parts, outline.field(node, "alias")


def _is_test_only(declaration: Declaration) -> bool:
    return any(
        mark.name == "cfg" and _ONLY_IN_TESTS.match(mark.arguments[:200])
        for mark in declaration.marks
    )


def _cases(outline: Outline, path: str) -> Iterator[Case]:
    for function in outline.declared("function"):
        if function.is_marked(*_TEST_MARKS):
            yield case_of(function)
    yield from _generated_cases(outline)
    # The body of proptest! and its like is only tokens to the grammar.
    for macro in outline.nodes("macro_invocation"):
        found = list(_TEST_IN_MACRO.finditer(outline.code, macro.start_byte, macro.end_byte))
        ends = [*(test.start() for test in found[1:]), macro.end_byte]
        for test, end in zip(found, ends, strict=False):
            yield Case(test[1].decode(), test.start(), end, test.start(1), test.end(), test.start())


def _test_macros(outline: Outline) -> Iterator[tuple[str, bytes | None]]:
    """A macro whose body has `#[test] fn $name` makes a test of each name that it gets."""
    for maker in outline.declared("function"):
        body = maker.node.byte_range
        if made := maker.node.type == "macro_definition" and _TEST_TEMPLATE.search(
            outline.code, *body
        ):
            repeated = re.compile(rb"\$\(\s*+\$%b\s*+:\s*+ident\s*+([^\w\s$)]*+)" % made[1])
            repetition = repeated.search(outline.code, *body)
            yield maker.name, bytes(repetition[1]) if repetition else None


def _generated_cases(outline: Outline) -> Iterator[Case]:
    for call in outline.nodes("macro_invocation"):
        macro, tokens = outline.field(call, "macro").rpartition(":")[2], child(call, "token_tree")
        if tokens and macro in outline.test_macros:
            separator, first = outline.test_macros[macro], tokens.named_children[:1]
            for name in first if separator is None else _entry_names(outline, tokens, separator):
                # Each spans the whole call, so that the macro counts as its helper.
                start = name.start_byte
                yield Case(outline.text(name), *call.byte_range, start, start, start)


def _entry_names(outline: Outline, tokens: Node, separator: bytes) -> list[Node]:
    """The identifiers that open an entry of a macro's list."""
    parts = [part for part in tokens.children if not part.is_extra]
    return [
        name
        for before, name, after in zip(parts, parts[1:], parts[2:], strict=False)
        if name.type == "identifier"
        and (before is parts[0] or before.type in (",", ";"))
        and (separator in (b"", b",") or outline.text(after).encode() == separator)
    ]


def _inline_tests(outline: Outline) -> Iterator[Span]:
    for declaration in outline.declarations:
        is_in_another_file = _is_submodule(declaration)
        if _is_test_only(declaration) and not is_in_another_file:
            yield declaration.span
    for case in _cases(outline, ""):
        yield Span(case.start, case.end)


def _is_submodule(declaration: Declaration) -> bool:
    return declaration.node.type == "mod_item" and not child(declaration.node, "declaration_list")


def _submodules(outline: Outline) -> Iterator[Submodule]:
    for module in filter(_is_submodule, outline.declarations):
        paths = [title(mark.arguments) for mark in module.marks if mark.name == "path"]
        yield Submodule(module.name, paths[0] if paths else "", _is_test_only(module))


def _doc_tests(outline: Outline) -> Iterator[bool]:
    """Whether it runs, for each opening fence that rustdoc takes for Rust."""
    is_open = False
    for start, end in outline.comments:
        if not outline.data.startswith((b"///", b"//!", b"/**", b"/*!"), start):
            continue
        for fence in _FENCE.finditer(outline.data[start:end]):
            is_open = not is_open
            words = fence[1].replace(b",", b" ").split()
            if is_open and (not words or _RUST_FENCE.fullmatch(words[0])):
                yield not re.search(rb"ignore|no_run|compile_fail", fence[1])


_SIGNALS = r"""
ASSERTION    (debug_|prop_)?assert\w*!|^panic!|should_panic@|assert(_\w+)?\(|unwrap_err\(
ASSERTION    expect_err\(
ERROR_CASE   should_panic@|(is|unwrap|expect)_err\(|^Err\(|assert_(error|fail)\w*\(|failure\(
SNAPSHOT     assert_\w*snapshot!|expect(_file)?!
MOCK         automock@|^mock!|Mock\w+\.(new|default)\(
MOCK_SERVER  MockServer\.start\w*\(|mockito\..*\(
CONTAINER    ^testcontainers\w*\..*\(
PROPERTY     (proptest|quickcheck)[!@]
FUZZ         fuzz_target!|afl\.fuzz!
SKIP         ^ignore@
CONDITIONAL_SKIP ^skip_if\w*!
CONDITIONAL_SKIP ^cfg_attr@  ,\s*ignore\b
FLAKY        flaky\w*@|retry@
TIER         ^cfg@  feature\s*=\s*"[^"]*(slow|integration|e2e)
SLEEP        (thread|time|task)\.sleep\(
CLOCK        (SystemTime|Instant|Utc|Local|Zoned|Timestamp)\.now\(|now_utc\(
FAKE_CLOCK   time\.pause\(
RANDOM       thread_rng\(|rand\.(random|rng)\(|Uuid\.new_v4\(|from_entropy\(
NETWORK      ^(reqwest(\.blocking)?|ureq)\.(get|post)\(|TcpStream\.connect\(
SHARED_STATE env\.(set_var|set_current_dir)\(
LAUNCH       Command\.new\(|cargo_bin\w*[(!]
PERSISTENCE  fs\.(write|rename|remove_file)\(|File\.create\(|^diesel\.(insert_into|update|delete)\(
"""
RUST = Language(
    name="Rust",
    ecosystem="rust",
    suffixes=(".rs",),
    syntax=Syntax(
        load=tree_sitter_rust.language,
        strings=("string_literal", "raw_string_literal", "char_literal"),
        declarations={
            "function": "function_item macro_definition",
            "type": "struct_item enum_item trait_item type_item impl_item",
            "value": "const_item static_item",
            "other": "mod_item",
            "use": "use_declaration",
        },
        imports=("use_declaration",),
        marks=("attribute_item",),
        others=("macro_invocation",),
    ),
    test_name=r"tests?|.*_tests?",
    frameworks=r"""libtest=(tokio\.)?test@ tokio::test=tokio\.test@ rstest test_case proptest
        quickcheck insta mockall assert_cmd criterion""",
    signals=_SIGNALS,
    entry_point=rb"(?m)^(?:pub )?(?:async )?fn main\(\)",
    imports=_imports,
    cases=_cases,
    submodules=_submodules,
    test_macros=_test_macros,
    inline_tests=_inline_tests,
    doc_tests=_doc_tests,
)

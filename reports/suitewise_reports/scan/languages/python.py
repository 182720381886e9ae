"""Python: pytest and unittest."""

import re
from collections.abc import Iterator

import tree_sitter_python

from suitewise.source import Span
from suitewise_reports.scan.facts import Import, Symbol
from suitewise_reports.scan.languages.table import Language, declared_symbols
from suitewise_reports.scan.outline import Declaration, Outline, Syntax, child

# pytest's two patterns, and the name that Django's and unittest's discovery add.
COLLECTED_FILE = re.compile(r"(^|/)(test_[^/]*|[^/]*_test|tests)\.py$")
_ASSIGNED = re.compile(rb"^(\w++)[ \t]*+[:=]", re.MULTILINE)


def _imports(outline: Outline) -> Iterator[Import]:
    for node in outline.nodes("import_statement", "import_from_statement"):
        module, start = outline.field(node, "module_name"), node.start_byte
        if child(node, "wildcard_import"):
            yield Import(module, "*", "", "*", start)
        for item in node.children_by_field_name("name"):
            name, alias = (
                outline.field(item, "name") or outline.text(item),
                outline.field(item, "alias"),
            )
            if module:
                yield Import(module, name, alias or name, alias or name, start)
            elif alias:
                yield Import(name, "", alias, alias, start)
            else:
                package = name.partition(".")[0]
                yield Import(package, "", package, package, start)


def _test_functions(outline: Outline, path: str) -> list[Declaration]:
    """A later definition replaces an earlier one of the same name."""
    found = {
        (function.parent, function.name): function
        for function in outline.declared("function")
        if function.name.startswith("test")
        and (function.parent or COLLECTED_FILE.search(path))
        and not function.is_marked("fixture")
        and all(outer.kind == "type" for outer in function.ancestors())
    }
    return list(found.values())


def _collected(outline: Outline) -> dict[Declaration, bool]:
    constructed = {f.parent for f in outline.declared("function") if f.name == "__init__"}
    nestings = ((owner, *owner.ancestors()) for owner in outline.declared("type"))
    return {
        nesting[0]: all(o.name.startswith("Test") and o not in constructed for o in nesting)
        for nesting in nestings
        if all(outer.kind == "type" for outer in nesting)
    }


def _symbols(outline: Outline) -> Iterator[Symbol]:
    yield from declared_symbols(outline)
    for found in _ASSIGNED.finditer(outline.code):
        yield Symbol(found[1].decode())


def _docstrings(outline: Outline) -> Iterator[Span]:
    for statement in outline.nodes("expression_statement"):
        if statement.named_child_count == 1 and child(statement, "string"):
            yield Span(statement.start_byte, statement.end_byte)


def _doc_tests(outline: Outline) -> Iterator[bool]:
    """As doctest counts: one for each docstring that has an example."""
    prompt = re.compile(rb"""(?:\n|"{3}|'{3})[ \t]*+>>> """)
    texts = (outline.data[start:end] for start, end in _docstrings(outline))
    return (b"+SKIP" not in text for text in texts if prompt.search(text))


_SIGNALS = r"""
ASSERTION    ^assert\(?|assert[A-Z_]\w*\(|self\.fail\w*\(|^expect\(
ASSERTION    pytest\.(raises|warns|deprecated_call|fail)\(|^AssertionError\(?
ERROR_CASE   pytest\.raises\(|assertRaises\w*\(
SNAPSHOT     ^snapshot\(?|assert_match_snapshot\(|snapshot\.assert_match\w*\(
SNAPSHOT     \w+_regression\.check\(|approvaltests\..*verify\w*\(
MOCK         (Magic|Async|Property|NonCallable)?Mock\(|create_autospec\(
MOCK         mock(er)?\.(patch(\.\w+)?|spy|stub)[(@]|monkeypatch\.(set|del)\w+\(
MOCK_SERVER  ^(responses|respx|requests_mock|httpretty|httpserver|vcr)\..*[(@]|^moto\..*[(@]
MOCK_SERVER  mark\.vcr@|HTTPServer\(
CONTAINER    ^testcontainers\..*\(|docker\.from_env\(
PROPERTY     hypothesis\.given@
FUZZ         atheris\.Setup\(
SKIP         mark\.(skip|xfail)[(@]?|(pytest|unittest)\.(skip|xfail)[(@]|skipTest\(|SkipTest\(
SKIP         expectedFailure@
CONDITIONAL_SKIP mark\.skipif[(@]|skip(If|Unless)@|importorskip\(
FLAKY        flaky[(@]
TIER         mark\.(slow|integration|e2e|smoke|network|functional|benchmark)\w*[(@]?
SLEEP        wait_for_timeout\(
SLEEP        (time|asyncio|trio|anyio|gevent)\.sleep\(  ^(?!\s*0\s*$)
CLOCK        time\.time(_ns)?\(|(datetime|timezone)\.(utc)?now\(|date(time)?\.today\(
FAKE_CLOCK   freeze_time[(@]|time_machine\..*|^freezer?(\..*)?
RANDOM       random\.(?!seed|Random|default_rng)\w+\(|uuid[14]\(|urandom\(|Faker\(
RANDOM       random\.(Random|default_rng)\(  ^\s*$
SEED         (random|Faker)\.seed\(|seed_instance\(
NETWORK      ^(requests|httpx)\.(get|post|put|patch|delete|head|request|stream)\(|urlopen\(
NETWORK      smtplib\.SMTP\w*\(|socket\.create_connection\(
FRAMEWORK    ^django\.(test|setup)\b.*|django_db@|^self\.client\..*
LOADER       (import_module|__import__|spec_from_file_location)\(|^django\..*\(
SHARED_STATE ^global|os\.(chdir|putenv)\(
LAUNCH       subprocess\.(run|call|check_call|check_output|Popen)\(|pexpect\.spawn\(
LAUNCH       runpy\.run_\w+\(|create_subprocess_exec\(
PERSISTENCE  write_(text|bytes)\(|(pickle|json)\.dump\(|(session|conn\w*)\.commit\(
PERSISTENCE  objects\.\w*(create|update)\(|shutil\.(move|rmtree)\(
PERSISTENCE  ^open\(  ^(?!.*devnull).*(,|mode=)\s*["'][wax][b+t]*["']
"""
PYTHON = Language(
    name="Python",
    ecosystem="python",
    suffixes=(".py",),
    syntax=Syntax(
        load=tree_sitter_python.language,
        strings=("string",),
        declarations={"function": "function_definition", "type": "class_definition"},
        imports=("import_statement", "import_from_statement"),
        marks=("decorator",),
        others=("expression_statement",),
        bases=("argument_list",),
    ),
    test_name=r"test_.*|.*_tests?|tests|conftest",
    frameworks=r"""pytest unittest=unittest(?!\.mock)\b django.test hypothesis playwright selenium
        behave""",
    signals=_SIGNALS,
    entry_point=rb'(?m)^if __name__ *== *"',
    imports=_imports,
    test_methods=_test_functions,
    collected=_collected,
    symbols=_symbols,
    docstrings=_docstrings,
    doc_tests=_doc_tests,
)

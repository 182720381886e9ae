"""Python: pytest and unittest."""

import re
from collections.abc import Iterator

import tree_sitter_python

from suitewise.source import Span
from suitewise_reports.scan.facts import Import, Symbol
from suitewise_reports.scan.facts import Signal as S
from suitewise_reports.scan.languages.table import Language, Row, declared_symbols
from suitewise_reports.scan.outline import Declaration, Outline, Syntax, child

# pytest's two patterns, and the name that Django's and unittest's discovery add.
COLLECTED_FILE = re.compile(r"(^|/)(test_[^/]*|[^/]*_test|tests)\.py$")
_ASSIGNED = re.compile(rb"^(\w++)[ \t]*+[:=]", re.MULTILINE)
_VERBS = "get|post|put|patch|delete|head|request|stream"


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


PYTHON = Language(
    name="Python",
    ecosystem="python",
    suffixes=(".py",),
    syntax=Syntax(
        load=tree_sitter_python.language,
        comments=("comment",),
        strings=("string",),
        declarations={"function_definition": "function", "class_definition": "type"},
        imports=("import_statement", "import_from_statement"),
        marks=("decorator",),
        others=("expression_statement",),
        bases=("argument_list",),
    ),
    test_name=r"test_.*|.*_tests?|tests|conftest",
    frameworks={
        "pytest": r"pytest\b",
        "unittest": r"unittest(?!\.mock)\b",
        "django.test": r"django\.test\b",
        "hypothesis": r"hypothesis\b",
        "playwright": r"playwright\b",
        "selenium": r"selenium\b",
        "behave": r"behave\b",
    },
    signals=(
        Row(S.ASSERTION, r"^assert\(?|assert[A-Z_]\w*\(|self\.fail\w*\(|^expect\("),
        Row(S.ASSERTION, r"pytest\.(raises|warns|deprecated_call|fail)\(|^AssertionError\(?"),
        Row(S.ERROR_CASE, r"pytest\.raises\(|assertRaises\w*\("),
        Row(S.SNAPSHOT, r"^snapshot\(?|assert_match_snapshot\(|snapshot\.assert_match\w*\("),
        Row(S.SNAPSHOT, r"\w+_regression\.check\(|approvaltests\..*verify\w*\("),
        Row(S.MOCK, r"(Magic|Async|Property|NonCallable)?Mock\(|create_autospec\("),
        Row(S.MOCK, r"mock(er)?\.(patch(\.\w+)?|spy|stub)[(@]|monkeypatch\.(set|del)\w+\("),
        Row(S.MOCK_SERVER, r"^(responses|respx|requests_mock|httpretty|httpserver|vcr)\..*[(@]"),
        Row(S.MOCK_SERVER, r"^moto\..*[(@]|mark\.vcr@|HTTPServer\("),
        Row(S.CONTAINER, r"^testcontainers\..*\(|docker\.from_env\("),
        Row(S.PROPERTY, r"hypothesis\.given@"),
        Row(S.FUZZ, r"atheris\.Setup\("),
        Row(S.SKIP, r"mark\.(skip|xfail)[(@]?|(pytest|unittest)\.(skip|xfail)[(@]"),
        Row(S.SKIP, r"skipTest\(|SkipTest\(|expectedFailure@"),
        Row(S.CONDITIONAL_SKIP, r"mark\.skipif[(@]|skip(If|Unless)@|importorskip\("),
        Row(S.FLAKY, r"flaky[(@]"),
        Row(S.TIER, r"mark\.(slow|integration|e2e|smoke|network|functional|benchmark)\w*[(@]?"),
        Row(S.SLEEP, r"(time|asyncio|trio|anyio|gevent)\.sleep\(", r"^(?!\s*0\s*$)"),
        Row(S.SLEEP, r"wait_for_timeout\("),
        Row(S.CLOCK, r"time\.time(_ns)?\(|(datetime|timezone)\.(utc)?now\(|date(time)?\.today\("),
        Row(S.FAKE_CLOCK, r"freeze_time[(@]|time_machine\..*|^freezer?(\..*)?"),
        Row(S.RANDOM, r"random\.(?!seed|Random|default_rng)\w+\(|uuid[14]\(|urandom\(|Faker\("),
        Row(S.RANDOM, r"random\.(Random|default_rng)\(", r"^\s*$"),
        Row(S.SEED, r"(random|Faker)\.seed\(|seed_instance\("),
        Row(S.NETWORK, rf"^(requests|httpx)\.({_VERBS})\(|urlopen\(|smtplib\.SMTP\w*\("),
        Row(S.NETWORK, r"socket\.create_connection\("),
        Row(S.FRAMEWORK, r"^django\.(test|setup)\b.*|django_db@|^self\.client\..*"),
        Row(S.LOADER, r"(import_module|__import__|spec_from_file_location)\(|^django\..*\("),
        Row(S.SHARED_STATE, r"^global|os\.(chdir|putenv)\("),
        Row(S.LAUNCH, r"subprocess\.(run|call|check_call|check_output|Popen)\(|pexpect\.spawn\("),
        Row(S.LAUNCH, r"runpy\.run_\w+\(|create_subprocess_exec\("),
        Row(
            S.PERSISTENCE, r"write_(text|bytes)\(|(pickle|json)\.dump\(|(session|conn\w*)\.commit\("
        ),
        Row(S.PERSISTENCE, r"objects\.\w*(create|update)\(|shutil\.(move|rmtree)\("),
        Row(S.PERSISTENCE, r"^open\(", r"""(,|mode=)\s*["'][wax][b+t]*["']"""),
    ),
    entry_point=rb'(?m)^if __name__ *== *"',
    imports=_imports,
    test_methods=_test_functions,
    collected=_collected,
    symbols=_symbols,
    docstrings=_docstrings,
    doc_tests=_doc_tests,
)

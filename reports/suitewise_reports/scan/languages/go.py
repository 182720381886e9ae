"""Go: the testing package, testify and Ginkgo."""

import re
from collections.abc import Iterator

import tree_sitter_go

from suitewise_reports.scan.facts import Case, Import, Symbol
from suitewise_reports.scan.languages.table import Language, case_of, title
from suitewise_reports.scan.outline import Outline, Syntax

_TEST_NAME = re.compile(r"(Test|Benchmark|Fuzz|Example)(?![a-z])")
_OUTPUT_COMMENT = re.compile(rb"(?i)(//|/\*)\s*+(unordered )?output:")
_SPEC = re.compile(rb'[FPX]?(It|Specify|DescribeTable)\(\s*"')


def _imports(outline: Outline) -> Iterator[Import]:
    for spec in outline.nodes("import_spec"):
        module, alias = outline.field(spec, "path").strip('"`'), outline.field(spec, "name")
        if alias == ".":
            yield Import(module, "*", start=spec.start_byte)
        else:
            last = re.sub(r"[/.]v\d+$", "", module).rpartition("/")[2]
            yield Import(module, "", alias or last, start=spec.start_byte)


def _cases(outline: Outline, path: str) -> Iterator[Case]:
    """What `go test -list` prints, and Ginkgo's specs."""
    if not path.endswith("_test.go") or "/testdata/" in f"/{path}":
        return
    for function in outline.declared("function"):
        node, kind = function.node, _TEST_NAME.match(function.name)
        if not kind or node.type != "function_declaration":
            continue
        if kind[1] == "Example":
            if _OUTPUT_COMMENT.search(outline.data, node.start_byte, node.end_byte):
                yield case_of(function)
        elif not re.search(r"\bM\s*\)", outline.field(node, "parameters")):
            yield case_of(function)
    if b"onsi/ginkgo" in outline.data:
        for call in outline.nodes("call_expression"):
            start, end = call.byte_range
            if _SPEC.match(outline.code, start):
                yield Case(title(outline.text(call)), start, end, start, start, start)


def _symbols(outline: Outline) -> Iterator[Symbol]:
    for declaration in outline.declarations:
        if declaration.parent is None and declaration.name not in ("_", "init", "main"):
            receiver = re.search(
                r"(\w+)(\[.*\])?\s*\)", outline.field(declaration.node, "receiver")[:200]
            )
            yield Symbol(declaration.name, receiver[1] if receiver else "")


_SIGNALS = r"""
ASSERTION    ^(t|tb|tt|b|f)\.(Errorf?|Fatalf?|Fail|FailNow)\(|^(assert|require)\.(?!New)\w+\(
ASSERTION    ^(Expect|Eventually|Consistently)\(|(Require|Assert)\(|goldie\..*Assert
HANDOVER     \w+\(  ^\s*t\s*(,|$)
ERROR_CASE   (assert|require)\.(Error|EqualError|Panics)\w*\(|errors\.(Is|As)\(
ERROR_CASE   (want|expect(ed)?)Err\w*|^(MatchError|recover)\(|^err\.Error\(
ERROR_CASE   ^err  ^\s*==\s*nil\s*\{
SNAPSHOT     cupaloy\.\w+\(|snaps\.Match\w+\(|golden\.\w+\(|goldie\.New\(
MOCK         gomock\.NewController\(|NewMock\w+\(|EXPECT\(|sqlmock\.New\(
MOCK         On\(  ^"
MOCK_SERVER  httptest\.New\w*Server\(|httpmock\.Activate\(|gock\.New\(
CONTAINER    testcontainers(-go)?\..*\(|dockertest\.NewPool\(
PROPERTY     (quick|rapid)\.Check\w*\(|prop\.ForAll\(
FUZZ         ^f\.Fuzz\(
SKIP         ^(t|tb|tt|b|f)\.Skip(f|Now)?\(|^[PX](It|Describe|Context|Specify)\(
FLAKY        ^FlakeAttempts\(
TIER         testing\.Short\(|^Label\(
SLEEP        time\.Sleep\(
CLOCK        time\.(Now|Since)\(
FAKE_CLOCK   synctest\.\w+\(|NewFakeClock\w*\(
RANDOM       rand\.(?!Seed|New)\w+\(|uuid\.New\w*\(|gofakeit\.\w+\(
SEED         rand\.Seed\(  ^\s*\d
NETWORK      http\.(Get|Post|PostForm|Head)\(|(net|tls|grpc)\.Dial\w*\(|[cC]lient\.Do\(
NETWORK      smtp\.SendMail\(
SHARED_STATE os\.(Setenv|Chdir)\(
LAUNCH       exec\.Command(Context)?\(|testscript\.Run\(
PERSISTENCE  (os|ioutil)\.(WriteFile|Create)\(|(db|tx)\.Exec(Context)?\(
"""
GO = Language(
    name="Go",
    ecosystem="go",
    suffixes=(".go",),
    syntax=Syntax(
        load=tree_sitter_go.language,
        strings=("interpreted_string_literal", "raw_string_literal", "rune_literal"),
        declarations={
            "function": "function_declaration method_declaration",
            "type": "type_spec type_alias",
            "value": "var_spec const_spec",
        },
        imports=("import_spec", "package_clause"),
        others=("call_expression",),
    ),
    test_name=r".*_test",
    frameworks=r"""testing=testing$ testify=github\.com/stretchr/testify
        ginkgo=github\.com/onsi/ginkgo gomock=.*/mock/gomock rapid=pgregory\.net/rapid""",
    signals=_SIGNALS,
    entry_point=rb"(?m)^func main\(\)",
    imports=_imports,
    cases=_cases,
    symbols=_symbols,
)

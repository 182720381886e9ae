"""Go: the testing package, testify and Ginkgo."""

import re
from collections.abc import Iterator

import tree_sitter_go

from suitewise_reports.scan.facts import Case, Import, Symbol
from suitewise_reports.scan.facts import Signal as S
from suitewise_reports.scan.languages.table import Language, Row, case_of, title
from suitewise_reports.scan.outline import Outline, Syntax

_TEST_NAME = re.compile(r"(Test|Benchmark|Fuzz|Example)(?![a-z])")
_OUTPUT_COMMENT = re.compile(rb"(?i)(//|/\*)\s*+(unordered )?output:")
_SPEC = re.compile(rb'[FPX]?(It|Specify|DescribeTable)\(\s*"')
_T = r"(t|tb|tt|b|f)"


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


def _packages(outline: Outline) -> Iterator[str]:
    for clause in outline.nodes("package_clause"):
        yield outline.text(clause).split()[-1]


GO = Language(
    name="Go",
    ecosystem="go",
    suffixes=(".go",),
    syntax=Syntax(
        load=tree_sitter_go.language,
        comments=("comment",),
        strings=("interpreted_string_literal", "raw_string_literal", "rune_literal"),
        declarations={
            "function_declaration": "function",
            "method_declaration": "function",
            "type_spec": "type",
            "type_alias": "type",
            "var_spec": "value",
            "const_spec": "value",
        },
        imports=("import_spec", "package_clause"),
        others=("call_expression",),
    ),
    test_name=r".*_test",
    frameworks={
        "testing": r"testing$",
        "testify": r"github\.com/stretchr/testify",
        "ginkgo": r"github\.com/onsi/ginkgo",
        "gomock": r".*/mock/gomock",
        "rapid": r"pgregory\.net/rapid",
    },
    signals=(
        Row(
            S.ASSERTION, rf"^{_T}\.(Errorf?|Fatalf?|Fail|FailNow)\(|^(assert|require)\.(?!New)\w+\("
        ),
        Row(
            S.ASSERTION, r"^(Expect|Eventually|Consistently)\(|(Require|Assert)\(|goldie\..*Assert"
        ),
        Row(S.HANDOVER, r"\w+\(", r"^\s*t\s*(,|$)"),
        Row(S.ERROR_CASE, r"(assert|require)\.(Error|EqualError|Panics)\w*\(|errors\.(Is|As)\("),
        Row(S.ERROR_CASE, r"(want|expect(ed)?)Err\w*|^(MatchError|recover)\(|^err\.Error\("),
        Row(S.ERROR_CASE, r"^err", r"^\s*==\s*nil\s*\{"),
        Row(S.SNAPSHOT, r"cupaloy\.\w+\(|snaps\.Match\w+\(|golden\.\w+\(|goldie\.New\("),
        Row(S.MOCK, r"gomock\.NewController\(|NewMock\w+\(|EXPECT\(|sqlmock\.New\("),
        Row(S.MOCK, r"On\(", r'^"'),
        Row(S.MOCK_SERVER, r"httptest\.New\w*Server\(|httpmock\.Activate\(|gock\.New\("),
        Row(S.CONTAINER, r"testcontainers(-go)?\..*\(|dockertest\.NewPool\("),
        Row(S.PROPERTY, r"(quick|rapid)\.Check\w*\(|prop\.ForAll\("),
        Row(S.FUZZ, r"^f\.Fuzz\("),
        Row(S.SKIP, rf"^{_T}\.Skip(f|Now)?\(|^[PX](It|Describe|Context|Specify)\("),
        Row(S.FLAKY, r"^FlakeAttempts\("),
        Row(S.TIER, r"testing\.Short\(|^Label\("),
        Row(S.SLEEP, r"time\.Sleep\("),
        Row(S.CLOCK, r"time\.(Now|Since)\("),
        Row(S.FAKE_CLOCK, r"synctest\.\w+\(|NewFakeClock\w*\("),
        Row(S.RANDOM, r"rand\.(?!Seed|New)\w+\(|uuid\.New\w*\(|gofakeit\.\w+\("),
        Row(S.SEED, r"rand\.Seed\(", r"^\s*\d"),
        Row(S.NETWORK, r"http\.(Get|Post|PostForm|Head)\(|(net|tls|grpc)\.Dial\w*\("),
        Row(S.NETWORK, r"[cC]lient\.Do\(|smtp\.SendMail\("),
        Row(S.SHARED_STATE, r"os\.(Setenv|Chdir)\("),
        Row(S.LAUNCH, r"exec\.Command(Context)?\(|testscript\.Run\("),
        Row(S.PERSISTENCE, r"(os|ioutil)\.(WriteFile|Create)\(|(db|tx)\.Exec(Context)?\("),
    ),
    entry_point=rb"(?m)^func main\(\)",
    imports=_imports,
    cases=_cases,
    symbols=_symbols,
    packages=_packages,
)

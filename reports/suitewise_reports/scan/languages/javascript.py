"""JavaScript and TypeScript: Jest, Vitest, Mocha, Jasmine, node:test and Cypress.

In a Playwright suite the engine's answers replace this table's; see `scan.playwright`.
"""

import re
from collections.abc import Iterator

import tree_sitter_typescript

from suitewise.syntax.suffixes import SUFFIXES_WITHOUT_JSX
from suitewise_reports.scan.facts import Case, Symbol
from suitewise_reports.scan.facts import Signal as S
from suitewise_reports.scan.languages.modules import module_imports
from suitewise_reports.scan.languages.table import Language, Row, title
from suitewise_reports.scan.outline import Outline, Syntax

_MODIFIERS = "only|skip|todo|fixme|fail|fails|failing|concurrent|sequential|serial"
_CALLEE = re.compile(
    rf"(?:[xf]?(?:it|test|specify)|(?:Deno|QUnit)\.test)(?:\s*\.(?:{_MODIFIERS}))*"
    rf"(?P<curried>\s*\.(?:each|for|skipIf|runIf|prop))?".encode()
)
_COMMONJS_EXPORT = re.compile(rb"exports\.([\w$]++)\s*+=")
_FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_BLOCK = "(it|test|describe|context|suite|specify)"


def _cases(outline: Outline, path: str) -> Iterator[Case]:
    for call in outline.nodes("call_expression"):
        callee, arguments = (call.child_by_field_name(name) for name in ("function", "arguments"))
        is_curried = callee is not None and callee.type == "call_expression"
        if callee and is_curried:
            callee = callee.child_by_field_name("function")
        found = callee and _CALLEE.fullmatch(outline.code, *callee.byte_range)
        if not found or not arguments or is_curried != bool(found["curried"]):
            continue
        given = [node for node in arguments.named_children if not node.is_extra]
        has_title = bool(given) and given[0].type in ("string", "template_string")
        # test.skip(condition, reason) declares nothing.
        has_body = bool(given) and given[-1].type in _FUNCTIONS
        if has_title or (has_body and (len(given) > 1 or b"." not in found[0])):
            start, end = call.byte_range
            block = call.parent and call.parent.parent
            scope = block.start_byte if block and not is_curried else start
            yield Case(title(outline.text(given[0])), start, end, start, given[0].end_byte, scope)


def _symbols(outline: Outline) -> Iterator[Symbol]:
    for declaration in outline.declarations:
        if declaration.parent is None:
            yield from map(Symbol, re.findall(r"[\w$]+", declaration.name))
    for assigned in _COMMONJS_EXPORT.finditer(outline.code):
        yield Symbol(assigned[1].decode())
    for specifier in outline.nodes("export_specifier"):
        yield Symbol(outline.text(specifier).split()[-1])


JAVASCRIPT = Language(
    name="JavaScript",
    ecosystem="js",
    suffixes=(".js", ".jsx", ".mjs", ".cjs"),
    syntax=Syntax(
        load=tree_sitter_typescript.language_tsx,
        comments=("comment", "html_comment"),
        strings=("string", "template_string", "regex", "jsx_text"),
        declarations={
            "function_declaration": "function",
            "generator_function_declaration": "function",
            "method_definition": "function",
            "variable_declarator": "value",
            **dict.fromkeys(("class_declaration", "abstract_class_declaration"), "type"),
            "enum_declaration": "type",
        },
        imports=("import_statement",),
        others=("export_statement", "export_specifier", "call_expression"),
        bases=("class_heritage",),
    ),
    test_name=r".*[._-](test|spec)|.*\.(cy|e2e)|.*_tests|test|setupTests|(.*\.)?(fixtures?|mocks?)",
    frameworks={
        "playwright": r"@playwright/|playwright/test",
        "jest": r"@jest/",
        "vitest": r"vitest\b",
        "node:test": r"node:test\b",
        "mocha": r"mocha\b",
        "chai": r"chai\b",
        "ava": r"ava\b",
        "sinon": r"sinon\b",
        "testing-library": r"@testing-library/",
        "webdriverio": r"@wdio/|webdriverio\b",
        "cucumber": r"@cucumber/|@wdio/cucumber|playwright-bdd\b",
        "puppeteer": r"puppeteer\b",
        "supertest": r"supertest\b",
        "fast-check": r"fast-check\b",
    },
    signals=(
        Row(S.ASSERTION, r"expect(\.(soft|poll))?\(|expect(TypeOf|Async)\(|assert(\.\w+)*\("),
        Row(S.ASSERTION, r"should(\(|\..*)|^t\.(is|not|true|false|ok|throws\w*|\w*[eE]qual)\("),
        Row(S.ASSERTION, r"assert(/strict)?(\.\w+)*\(|^assert[A-Z]\w*\(|^fail\("),
        Row(S.ERROR_CASE, r"toThrow\w*\(|rejects(\(|\..*)|throws?(Async)?\(|toBeRejected\w*\("),
        Row(S.SNAPSHOT, r"to(Match|ThrowErrorMatching)\w*Snapshot\(|toHaveScreenshot\("),
        Row(
            S.MOCK, r"(jest|vi)\.(fn|mock|doMock|spyOn|stubGlobal)\(|sinon\.(stub|spy|mock|fake)\("
        ),
        Row(S.MOCK, r"^spyOn\w*\(|createSpy(Obj)?\(|mock\.(fn|method|module)\(|cy\.(stub|spy)\("),
        Row(S.MOCK_SERVER, r"^nock\(|setup(Server|Worker)\(|cy\.intercept\(|routeFromHAR\("),
        Row(S.MOCK_SERVER, r"(page|context)\.route\(|fetchMock\.\w+\("),
        Row(S.CONTAINER, r"^@?testcontainers\b.*\("),
        Row(S.PROPERTY, r"^(fc|fast-check)\.(asyncP|p)roperty\(|(it|test)\.prop\("),
        Row(S.FUZZ, r"(it|test)\.fuzz\("),
        Row(
            S.SKIP,
            rf"^x{_BLOCK}(\.each)?\(|^(test\.)?{_BLOCK}\.(skip|todo)\.each\(|^(t|this)\.skip\(",
        ),
        Row(
            S.SKIP,
            rf"^(test\.)?{_BLOCK}\.(skip|todo|fixme|fail|fails|failing)\(",
            r"^\s*(['\"`]|$|true\b)",
        ),
        Row(S.SKIP, r"^(it|test|describe)\(", r"^[^{]*,\s*\{\s*(skip|todo)\s*:\s*(true|[\'\"])"),
        Row(S.CONDITIONAL_SKIP, r"^(it|test)\.(skip|fixme|fail)\(", r"^\s*(?!true\b)[\w(!]"),
        Row(S.CONDITIONAL_SKIP, rf"^{_BLOCK}\.(skipIf|runIf)\("),
        Row(S.FLAKY, r"jest\.retryTimes\(|this\.retries\("),
        Row(
            S.FLAKY,
            rf"^(test\.)?{_BLOCK}(\.configure)?\(",
            r"^[^=]*(\bretr(y|ies)\s*:\s*[1-9]|@(flaky|unstable))",
        ),
        Row(S.TIER, r"^test\.slow\("),
        Row(
            S.TIER,
            rf"^(test\.)?{_BLOCK}\(",
            r"^[^=]*(\btags?\s*:|[\s'\"]@(slow|smoke|e2e|integration))",
        ),
        Row(S.SLEEP, r"^setTimeout\(", r"^\s*(r|res|resolve|done|ok)\s*,\s*(?!0\s*$)\S"),
        Row(
            S.SLEEP,
            r"^(sleep|delay|wait)\(|cy\.wait\(|(browser|driver)\.(pause|sleep)\(",
            r"^\s*[1-9]",
        ),
        Row(S.SLEEP, r"timers/promises\.setTimeout\(|waitForTimeout\("),
        Row(S.CLOCK, r"^Date\.now\(|^(Date|moment|dayjs)\(", r"^\s*$"),
        Row(S.FAKE_CLOCK, r"(useFakeTimers|setSystemTime|mockDate|MockDate\.set)\(|clock\.\w+\("),
        Row(
            S.RANDOM,
            r"Math\.random\(|randomUUID\(|randomBytes\(|uuid(\.?v4)?\(|faker\.(?!seed).*\(",
        ),
        Row(S.SEED, r"faker\.seed\("),
        Row(S.NETWORK, r"^((window|globalThis)\.)?fetch\(", r"\S"),
        Row(S.NETWORK, r"^(axios|got|ky|superagent)(\.(get|post|put|patch|delete))?\("),
        Row(S.NETWORK, r"^(node:)?(https?\.(get|request)|net\.connect)\(|^WebSocket\("),
        Row(S.SHARED_STATE, r"process\.chdir\("),
        Row(S.LAUNCH, r"child_process\.\w+\(|^execa\w*\("),
        Row(S.PERSISTENCE, r"(write|append)File(Sync)?\(|createWriteStream\("),
        Row(S.PERSISTENCE, r"(prisma|^tx)\.(\w+\.(create|update|upsert|delete)|\$executeRaw)\w*\("),
        Row(S.PERSISTENCE, r"(insert|update|delete)(One|Many)\("),
        Row(S.LOADER, r"^(require|import)\(", r"""^\s*+(?!(["'`])[^$+]*\1\s*$|/\*)"""),
        Row(S.LOADER, r"^import\.meta\.glob\("),
    ),
    entry_point=rb"\A#!|\brequire\.main\s*+===?\s*+module|\bimport\.meta\.main\b",
    test_hint=rb"(?m)^(?:[ \t]*+[xf]?describe(?:\.\w++)?|it|test)\(\s*+['\"`]",
    imports=module_imports,
    cases=_cases,
    symbols=_symbols,
)
TSX = JAVASCRIPT._replace(name="TypeScript", suffixes=(".tsx",))
TYPESCRIPT = TSX._replace(
    suffixes=SUFFIXES_WITHOUT_JSX,
    syntax=TSX.syntax._replace(load=tree_sitter_typescript.language_typescript),
)

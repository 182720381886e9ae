"""JavaScript and TypeScript: Jest, Vitest, Mocha, Jasmine, node:test and Cypress.

In a Playwright suite the engine's answers replace this table's; see `scan.playwright`.
"""

import re
from collections.abc import Iterator

import tree_sitter_typescript

from suitewise.syntax.suffixes import SUFFIXES_WITHOUT_JSX
from suitewise_reports.scan.facts import Case, Symbol
from suitewise_reports.scan.languages.modules import module_imports
from suitewise_reports.scan.languages.table import Language, title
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


_SIGNALS = r"""
ASSERTION    expect(\.(soft|poll))?\(|expect(TypeOf|Async)\(|assert(\.\w+)*\(|should(\(|\..*)
ASSERTION    ^t\.(is|not|true|false|ok|throws\w*|\w*[eE]qual)\(|assert(/strict)?(\.\w+)*\(
ASSERTION    ^assert[A-Z]\w*\(|^fail\(
ERROR_CASE   toThrow\w*\(|rejects(\(|\..*)|throws?(Async)?\(|toBeRejected\w*\(
SNAPSHOT     to(Match|ThrowErrorMatching)\w*Snapshot\(|toHaveScreenshot\(
MOCK         (jest|vi)\.(fn|mock|doMock|spyOn|stubGlobal)\(|sinon\.(stub|spy|mock|fake)\(
MOCK         ^spyOn\w*\(|createSpy(Obj)?\(|mock\.(fn|method|module)\(|cy\.(stub|spy)\(
MOCK_SERVER  ^nock\(|setup(Server|Worker)\(|cy\.intercept\(|routeFromHAR\(|(page|context)\.route\(
MOCK_SERVER  fetchMock\.\w+\(
CONTAINER    ^@?testcontainers\b.*\(
PROPERTY     ^(fc|fast-check)\.(asyncP|p)roperty\(|(it|test)\.prop\(
FUZZ         (it|test)\.fuzz\(
SKIP         ^xBLOCK(\.each)?\(|^(test\.)?BLOCK\.(skip|todo)\.each\(|^(t|this)\.skip\(
SKIP         ^(test\.)?BLOCK\.(skip|todo|fixme|fail|fails|failing)\(  ^\s*(['\"`]|$|true\b)
SKIP         ^(it|test|describe)\(  ^[^{]*,\s*\{\s*(skip|todo)\s*:\s*(true|[\'\"])
CONDITIONAL_SKIP ^BLOCK\.(skipIf|runIf)\(
CONDITIONAL_SKIP ^(it|test)\.(skip|fixme|fail)\(  ^\s*(?!true\b)[\w(!]
FLAKY        jest\.retryTimes\(|this\.retries\(
FLAKY        ^(test\.)?BLOCK(\.configure)?\(  ^[^=]*(\bretr(y|ies)\s*:\s*[1-9]|@(flaky|unstable))
TIER         ^test\.slow\(
TIER         ^(test\.)?BLOCK\(  ^[^=]*(\btags?\s*:|[\s'\"]@(slow|smoke|e2e|integration))
SLEEP        timers/promises\.setTimeout\(|waitForTimeout\(
SLEEP        ^setTimeout\(  ^\s*(r|res|resolve|done|ok)\s*,\s*(?!0\s*$)\S
SLEEP        ^(sleep|delay|wait)\(|cy\.wait\(|(browser|driver)\.(pause|sleep)\(  ^\s*[1-9]
CLOCK        ^Date\.now\(|^(Date|moment|dayjs)\(  ^\s*$
FAKE_CLOCK   (useFakeTimers|setSystemTime|mockDate|MockDate\.set)\(|clock\.\w+\(
RANDOM       Math\.random\(|randomUUID\(|randomBytes\(|uuid(\.?v4)?\(|faker\.(?!seed).*\(
SEED         faker\.seed\(
NETWORK      ^(axios|got|ky|superagent)(\.(get|post|put|patch|delete))?\(
NETWORK      ^(node:)?(https?\.(get|request)|net\.connect)\(|^WebSocket\(
NETWORK      ^((window|globalThis)\.)?fetch\(  \S
SHARED_STATE process\.chdir\(
LAUNCH       child_process\.\w+\(|^execa\w*\(
PERSISTENCE  (write|append)File(Sync)?\(|createWriteStream\(
PERSISTENCE  (prisma|^tx)\.(\w+\.(create|update|upsert|delete)|\$executeRaw)\w*\(
PERSISTENCE  (insert|update|delete)(One|Many)\(
LOADER       ^import\.meta\.glob\(
LOADER       ^(require|import)\(  ^\s*+(?!(["'`])[^$+]*\1\s*$|/\*)
"""
JAVASCRIPT = Language(
    name="JavaScript",
    ecosystem="js",
    suffixes=(".js", ".jsx", ".mjs", ".cjs"),
    syntax=Syntax(
        load=tree_sitter_typescript.language_tsx,
        strings=("string", "template_string", "regex", "jsx_text"),
        declarations={
            "function": "function_declaration generator_function_declaration method_definition",
            "value": "variable_declarator",
            "type": "class_declaration abstract_class_declaration enum_declaration",
        },
        imports=("import_statement",),
        marks=("decorator",),
        others=("export_statement", "export_specifier", "call_expression"),
        bases=("class_heritage",),
    ),
    test_name=r".*[._-](test|spec)|.*\.(cy|e2e)|.*_tests|test|setupTests|(.*\.)?(fixtures?|mocks?)",
    frameworks=r"""playwright=@playwright/|playwright/test jest=@jest/ vitest node:test mocha chai
        ava sinon testing-library=@testing-library/ webdriverio=@wdio/|webdriverio\b
        cucumber=@cucumber/|@wdio/cucumber|playwright-bdd\b puppeteer supertest
        fast-check""",
    signals=_SIGNALS.replace("BLOCK", _BLOCK),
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

import pytest

from suitewise import Workspace
from suitewise.files.disk import Disk
from suitewise.fixing import apply_edits, fixed
from suitewise.source import Source
from suitewise_rules import RULES
from tests.support.checks import IMPORT, REASON, report_for
from tests.support.project import write_files

NAME = "a.spec.tsx"
SELECTED = ("WAIT-001", "WAIT-003", "LOC-001", "SUP-001", "SUP-101", "SUP-102")
SLEEP = "await page.waitForTimeout(1);"


def spec(body):
    return f"{IMPORT}test('a', async ({{ page }}) => {{\n{body}\n}});\n"


def directive(ids="WAIT-001"):
    return f"suitewise-disable-next-line {ids} -- {REASON}"


def sup_findings(root, body, select=SELECTED):
    findings = report_for(root, {NAME: spec(body)}, *select).findings
    return [finding for finding in findings if finding.dimension == "suppressions"]


@pytest.mark.parametrize(
    ("comment", "words"),
    [
        ("suitewise-disable-next-line WAIT-001 -- it is ok", "has 8 characters"),
        (f"suitewise-disable-next-line WAIT-001: {REASON}", "Put ` -- ` between"),
        (directive(""), "names no rule"),
        (directive("SUP-001"), "SUP-001 cannot be suppressed"),
        (directive("WAIT-003, LOC-001"), "no WAIT-003 or LOC-001 finding on the next line"),
    ],
)
def test_the_message_says_what_to_do(tmp_path, comment, words):
    (finding,) = sup_findings(tmp_path, f"// {comment}\n{SLEEP}")
    assert words in finding.message


@pytest.mark.parametrize(
    "name", ["WAIT-01", "wait_001", "WIAT-001", "playwright/no-wait-for-timeout"]
)
def test_the_nearest_id_is_offered(tmp_path, name):
    body = f"/* é */ // {directive(name)}\n{SLEEP}"
    (finding,) = sup_findings(tmp_path, body)
    assert (finding.match, finding.fix.safe) == (name, False)
    assert apply_edits(Source(spec(body).encode()), finding.fix.edits).decode() == spec(
        body.replace(name, "WAIT-001")
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"  // {directive()}\n  String();", "  String();"),
        (f"String(); // {directive()}\nString();", "String();\nString();"),
        (f"  /* {directive()} */ String();", "  String();"),
        (f"String();/* {directive()}\n*/String();", "String();\nString();"),
        (f"/**\n * {directive()}\n */\nString();", "String();"),
        (f"/**\n * Why.\n * {directive()}\n */\nString();", "/**\n * Why.\n */\nString();"),
        (
            f"String(<p>\n  {{/* {directive()} */}}\n  <b /></p>);",
            "String(<p>\n  <b /></p>);",
        ),
        (f"if (a)\n{{/* {directive()} */}}\nString();", "if (a)\n{ }\nString();"),
        (f"// {directive('WAIT-003, WAIT-001, LOC-001')}\n{SLEEP}", f"// {directive()}\n{SLEEP}"),
        (f"// {directive('WAIT-003 LOC-001 WAIT-001')}\n{SLEEP}", f"// {directive()}\n{SLEEP}"),
        (f"// {directive('LOC-001')}\n// {directive()}\n{SLEEP}", f"// {directive()}\n{SLEEP}"),
    ],
)
def test_what_is_unused_is_removed(tmp_path, before, after):
    write_files(tmp_path, {NAME: spec(before)})
    result = fixed(
        lambda files: Workspace(tmp_path, RULES, files=files, select=SELECTED),
        Disk(),
        f"{tmp_path}/{NAME}",
        lambda fix: not fix.safe,
    )
    assert result.after.decode() == spec(after)


def test_a_directive_that_a_formatter_left_behind_keeps_its_reason(tmp_path):
    (finding,) = sup_findings(
        tmp_path, f"// {directive('LOC-001')}\nawait page\n  .locator('.a > b')\n  .click();"
    )
    assert (finding.fix, finding.message) == (
        None,
        "The LOC-001 finding starts on line 5. Move this directive right above that line.",
    )


def test_nothing_is_unused_where_its_rule_did_not_run(tmp_path):
    assert sup_findings(tmp_path, f"// {directive()}\nString();", ["SUP-102"]) == []
    assert sup_findings(tmp_path, f"// {directive()}\nString();\nconst = ;") == []


CART = "export class Cart {\n  constructor(private page) {}\n  async open() { await this.page.goto('/'); }\n}\n"
ALIASES = '{"compilerOptions": {"paths": {"@shop/*": ["./shop/*"]}}}'


@pytest.mark.parametrize("line", ["new Cart(page).open();", "cart.open();", "visit(cart);"])
@pytest.mark.parametrize(
    "damage",
    [
        {"shop/cart.ts": CART.replace("open() {", "open( {")},
        {"shop/cart.ts": ""},
        {"tsconfig.json": '{"extends": "./generated/tsconfig.json"}'},
        {"tsconfig.json": ALIASES[:-9]},
    ],
    ids=["half typed", "emptied", "base missing", "broken tsconfig"],
)
@pytest.mark.parametrize("reach", ["next-line", "file"])
def test_nothing_is_unused_above_code_that_cannot_be_followed(tmp_path, line, damage, reach):
    comment = directive("WAIT-102").replace("next-line", reach)
    text = (
        "import { Cart } from '@shop/cart';\nconst visit = (cart: Cart) => cart.open();\n"
        + spec(f"const cart = new Cart(page);\n// {comment}\n{line}")
    )
    files = {NAME: text, "shop/cart.ts": CART, "tsconfig.json": ALIASES}
    assert len(report_for(tmp_path, files, "WAIT-102", "SUP-102").suppressed) == 1
    assert report_for(tmp_path, damage, "WAIT-102", "SUP-102").findings == []


def test_nothing_is_unused_above_a_constant_that_cannot_be_followed(tmp_path):
    body = f"// {directive('LOC-001')}\nawait page.locator(ROW).click();"
    text = "import { ROW } from './missing';\n" + spec(body)
    assert report_for(tmp_path, {NAME: text}, *SELECTED).findings == []

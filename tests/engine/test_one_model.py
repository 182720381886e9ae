"""What rules and reports once each worked out for themselves, they now agree on."""

import json

import pytest

from suitewise import Workspace
from suitewise.api import WARNING, Problem, SuiteFile, registry, rule
from suitewise.model.statements import statements_of
from suitewise_probe.selection import named_tests, serial_chain
from suitewise_probe.suite_files import SuiteFiles
from suitewise_rules import RULES
from tests.support.checks import IMPORT, report_for
from tests.support.model import one_test, read_tests
from tests.support.project import git, init_repository, run_cli, write_files


@pytest.mark.parametrize(("mention", "ticket"), [("UTF-8", None), ("SHOP-8", "SHOP-8")])
def test_check_and_audit_see_the_same_ticket(tmp_path, mention, ticket):
    spec = IMPORT + f"test.skip('exports {mention} names', async () => {{}});\n"
    findings = report_for(tmp_path, {"a.spec.ts": spec}, "HLT-102").findings
    audit = run_cli("audit", "--json", cwd=tmp_path).stdout
    assert len(findings) == (ticket is None)
    assert f'"ticket": {json.dumps(ticket)}' in json.dumps(json.loads(audit))


@pytest.mark.parametrize("command", ["check", "audit"])
def test_check_and_audit_mask_the_same_password(tmp_path, command):
    line = "await page.locator('#a > b').fill(await signIn({ token: 'Zq7-plum-4410' }));"
    spec = (
        IMPORT + f"test('t', async ({{ page }}) => {{\n{line} await page.waitForTimeout(9);\n}});"
    )
    shown = run_cli(command, cwd=write_files(tmp_path, {"a.spec.ts": spec})).stdout
    assert "a.spec.ts:3" in shown
    assert "Zq7-plum-4410" not in shown


def test_a_rule_with_another_prefix_is_run_and_suppressed(tmp_path):
    @rule(id="SHOP-001", title="Long title", severity=WARNING, bad="", good="")
    def long_title(file: SuiteFile):
        """Short titles read better."""
        return (Problem(test.head, "Shorten it.") for test in file.tests)

    directive = "// suitewise-disable-next-line SHOP-001 -- the title is quoted from the contract\n"
    write_files(
        tmp_path,
        {"a.spec.ts": f"{IMPORT}test('a', () => {{}});\n{directive}test('b', () => {{}});"},
    )
    report = Workspace(tmp_path, registry({"ci-hygiene": [long_title]})).check()
    assert [(each.rule_id, each.dimension) for each in report.findings] == [
        ("SHOP-001", "ci-hygiene")
    ]
    assert len(report.suppressed) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_password_that_only_another_file_types_is_masked(tmp_path, encoding):
    data = "export const tester = { word: 'Zq7plum4410' };\ntest.only('t', () => {});\n"
    typing = """
    import { tester } from './data';
    test('u', async ({ page }) => { await page.getByLabel('Password').fill(tester.word); });
    """
    files = {"data.ts": IMPORT + data, "a.spec.ts": (IMPORT + typing).encode(encoding)}
    shown = run_cli("check", "data.ts", cwd=write_files(tmp_path, files)).stdout
    assert "{ word: '***********' }" in shown


@pytest.mark.parametrize("may_run", [False, True])
def test_tests_and_audit_agree_that_an_unreadable_config_may_run_a_file(tmp_path, may_run):
    files = {
        "playwright.config.ts": "export default { testMatch: '*.e2e.ts' };",
        "a.spec.ts": IMPORT + "test('t', async ({ page }) => { await page.goto('/'); });",
    }
    write_files(tmp_path, files | ({"playwright.ci.config.ts": b"\0\xff\1"} if may_run else {}))
    (test,) = json.loads(run_cli("tests", "--json", cwd=tmp_path).stdout)["tests"]
    dead = json.loads(run_cli("audit", "--json", cwd=tmp_path).stdout)["deadTests"]
    assert (not test["skipped"], not dead) == (may_run, may_run)


def rule_ids(root, files, *select):
    return [each.rule_id for each in report_for(root, files, *select).findings]


def listed(root, files):
    done = run_cli("tests", "--json", "--sort", "path", cwd=write_files(root, files))
    return json.loads(done.stdout)["tests"]


def one_spec(body, above=""):
    return {"a.spec.ts": f"{IMPORT}{above}\ntest('t', async ({{ page }}) => {{\n{body}\n}});"}


CHECK = "await expect(page).toHaveURL('/');"
OPENS = "test('t', async ({ page }) => { await page.goto('/'); });"


@pytest.mark.parametrize("is_imported", [False, True])
@pytest.mark.parametrize(
    ("use", "body", "wanted"),
    [
        ("test.afterEach(FN);" + OPENS, CHECK, []),
        ("test.afterEach(FN);" + OPENS, f"await test.step('s', async () => {{ {CHECK} }});", []),
        ("test.afterEach(FN);" + OPENS, "await page.close();", ["ASR-001"]),
        ("test.beforeEach(FN);", "await page.request.post('/api/coupons');", ["ISO-003"]),
        ("test.beforeEach(FN);", "await page.request.post('/api/login');", []),
        ("test('t', FN);", "await page.context().storageState({ path: 's.json' });", []),
        ("test('t', FN);", "test.fail(); await page.goto('/');", []),
        ("test('t', FN);", "await page.goto('/');", ["ASR-001"]),
    ],
)
def test_a_callback_means_the_same_wherever_it_is_written(tmp_path, is_imported, use, body, wanted):
    function = f"async ({{ page }}: {{ page: import('@playwright/test').Page }}) => {{ {body} }}"
    spec = use.replace("FN", "shared" if is_imported else function)
    files = {
        "shared.ts": f"{IMPORT}export const shared = {function};",
        "a.spec.ts": f"{IMPORT}import {{ shared }} from './shared';\n{spec}",
    }
    assert rule_ids(tmp_path, files, "ASR-001", "ISO-003") == wanted


@pytest.mark.parametrize(
    "around",
    [
        "test.describe('d', () => { BODY });",
        "const group = test.describe; group('d', () => { BODY });",
        "function area(title, body) { test.describe(title, body); } area('d', () => { BODY });",
        "['d'].forEach(() => { BODY });",
    ],
)
def test_since_sees_a_change_to_the_code_that_declares_a_test(tmp_path, around):
    spec = IMPORT + around.replace("BODY", f"process.env.ROLE = 'admin'; {OPENS}")
    git(init_repository(write_files(tmp_path, {"a.spec.ts": spec})), "add", "-A")
    git(tmp_path, "commit", "-qm", "Start")
    write_files(tmp_path, {"a.spec.ts": spec.replace("admin", "guest")})
    assert run_cli("tests", "--since", "HEAD", cwd=tmp_path).stdout == "a.spec.ts:2\n"


TITLES = {"titles.ts": "export const T = { pays: 'pays @smoke', verb: 'pays', bug: 'SHOP-8' };"}
CONSTANTS = "import { T } from './titles';\nconst TC1 = 'pays @smoke', N = 3;\n"


@pytest.mark.parametrize(
    ("written", "title", "tags"),
    [
        ("TC1", "pays @smoke", ["@smoke"]),
        ("T.pays", "pays @smoke", ["@smoke"]),
        ("`${T.verb} @p${N}`", "pays @p3", ["@p3"]),
    ],
)
def test_a_constant_title_is_the_one_that_playwright_gives(tmp_path, written, title, tags):
    spec = f"{IMPORT}{CONSTANTS}test({written}, () => {{}});\ntest('{title}', () => {{}});"
    files = {"a.spec.ts": spec, **TITLES}
    assert [(each["title"], each["tags"]) for each in listed(tmp_path, files)] == [
        (title, tags)
    ] * 2
    assert rule_ids(tmp_path, files, "HLT-105") == ["HLT-105"]


@pytest.mark.parametrize(
    "loop",
    [
        "for (const n of ['a', 'b']) test(`pays ${n}`, () => {});",
        "let n = 0; for (const _ of [1, 2]) { n++; test(`pays ${n}`, () => {}); }",
        "const o = { n: 0 }; for (const _ of [1, 2]) { o.n++; test(`pays ${o.n}`, () => {}); }",
        "for (const on of [true, false]) test(`pays ${on && 'twice'}`, () => {});",
        "for (const { n = 'a' } of [{}, { n: 'b' }]) test(`pays ${n}`, () => {});",
    ],
)
def test_a_title_that_changes_is_given_as_written(tmp_path, loop):
    files = {"a.spec.ts": IMPORT + loop}
    assert listed(tmp_path, files)[0]["title"] == loop.split("`")[1]
    assert rule_ids(tmp_path, files, "HLT-105") == []


def test_a_ticket_in_a_constant_title_explains_a_skip(tmp_path):
    spec = f"{IMPORT}{CONSTANTS}test.skip(T.bug, () => {{}});\ntest.skip(T.verb, () => {{}});"
    findings = report_for(tmp_path, {"a.spec.ts": spec, **TITLES}, "HLT-102").findings
    assert [each.range.line for each in findings] == [5]


@pytest.mark.parametrize(
    "opening",
    [
        "test.describe.serial('d', () => {",
        "test.describe('d', () => { test.describe.configure({ mode: 'serial' });",
        "test.describe('d', () => { [1].forEach(() => test.describe.configure({ mode: 'serial' }));",
    ],
)
def test_rules_and_probe_agree_on_a_serial_group(tmp_path, opening):
    inside = "let id; test('w', () => { id = 1; }); test('r', () => { console.log(id); });"
    tests = read_tests(tmp_path, f"test('alone', () => {{}});\n{opening} {inside} }});")
    chains = [[each.title for each in serial_chain(test)] for test in tests]
    assert chains == [[], ["w"], ["w", "r"]]
    assert rule_ids(tmp_path, {}, "ISO-001", "ISO-002") == ["ISO-002"]


@pytest.mark.parametrize(
    ("body", "milliseconds"),
    [
        ("await page.waitForTimeout(300);", 300),
        ("await Promise.all([page.waitForURL('/'), page.waitForTimeout(300)]);", 300),
        ("await Promise.race([page.waitForURL('/'), page.waitForTimeout(300)]);", 0),
        ("await Promise.any([page.waitForURL('/'), new Promise((r) => setTimeout(r, 300))]);", 0),
    ],
)
def test_the_time_asleep_is_that_of_the_sleeps_that_are_reported(tmp_path, body, milliseconds):
    (test,) = listed(tmp_path, one_spec(body + CHECK))
    assert test["sleepMs"] == milliseconds
    assert any(each["ruleId"] == "WAIT-001" for each in test["findings"]) == bool(milliseconds)


@pytest.mark.parametrize(
    ("form", "runs"),
    [
        ("return; CODE", False),
        ("if (false) { CODE }", False),
        ("for (const _ of [1]) { try { return; CODE } finally {} }", False),
        ("await test.step.skip('s', async () => { CODE });", False),
        ("if (false) {} else { CODE }", True),
        ("if (process.env.A) return; CODE", True),
        ("switch (process.env.A) { case 'a': return; default: CODE }", True),
        ("return await later(); async function later() { CODE }", True),
    ],
)
def test_code_that_never_runs_counts_for_nothing(tmp_path, form, runs):
    body = form.replace("CODE", "await page.waitForTimeout(300);" + CHECK)
    (test,) = listed(tmp_path, one_spec("await page.goto('/');" + body))
    assert test["sleepMs"] == 300 * runs
    found = {each["ruleId"] for each in test["findings"]} & {"ASR-001", "WAIT-001"}
    assert found == {"WAIT-001" if runs else "ASR-001"}


@pytest.mark.parametrize(
    "form", ["await test.step.skip('s', async () => { CODE });", "return; CODE"]
)
def test_code_that_never_runs_is_no_statement_of_a_test(tmp_path, form):
    test = one_test(tmp_path, "await page.goto('/');" + form.replace("CODE", CHECK))
    statements = statements_of(test.file.resolver, test.body, flat=True)
    assert list(map(test.file.source.slice, statements)) == ["page.goto('/')"]


POSITIONAL = """
const SECOND = 'li:nth-child(2)';
class List {
  constructor(private page: import('@playwright/test').Page) { this.second = page.locator(SECOND); }
  row(n: number) { return this.page.locator(`li:nth-child(${n})`); }
  async pick(selector: string) { await this.page.locator(selector).click(); }
}"""


@pytest.mark.parametrize(
    ("action", "is_offered"),
    [
        ("page.locator('li.plum').click()", True),
        ("new List(page).pick('li.plum')", True),
        ("page.locator('li').nth(1).click()", False),
        ("page.locator('li >> nth=1').click()", False),
        ("page.locator('li:first-child').getByRole('link').click()", False),
        ("page.locator('//li[2]').click()", False),
        ("page.click(SECOND)", False),
        ("new List(page).second.click()", False),
        ("new List(page).row(2).click()", False),
        ("new List(page).pick(SECOND)", False),
    ],
)
def test_a_sleep_stays_before_an_element_that_is_picked_by_position(tmp_path, action, is_offered):
    body = f"await page.getByLabel('Find').fill('p');\nawait page.waitForTimeout(300);\nawait {action};"
    (finding,) = report_for(tmp_path, one_spec(body, POSITIONAL), "WAIT-001").findings
    assert (finding.fix is not None) == is_offered


@pytest.mark.parametrize(
    ("matcher", "same"),
    [
        ("toBeVisible({ visible: false })", "not.toBeVisible()"),
        ("toBeVisible({ visible: true })", "toBeVisible()"),
        ("not.toBeVisible({ visible: false })", "toBeVisible()"),
        ("toBeAttached(GONE)", "not.toBeAttached()"),
        ("toBeChecked({ checked: false })", "not.toBeChecked()"),
        ("toBeEnabled({ enabled: false })", "not.toBeEnabled()"),
        ("toBeEditable({ editable: false })", "not.toBeEditable()"),
    ],
)
def test_a_matchers_switch_negates_as_not_does(tmp_path, matcher, same):
    def meaning(written):
        body = f"await page.goto('/'); await expect(page.getByText('Admin')).{written};"
        test = one_test(tmp_path, body, "const GONE = { attached: false };")
        (assertion,) = test.file.assertions
        return assertion.claim, assertion.is_negated, rule_ids(tmp_path, {}, "ASR-108")

    assert meaning(matcher) == meaning(same)


def test_a_declaration_that_is_broken_over_lines_is_found_at_playwrights_line(tmp_path):
    spec = IMPORT + "test\n  .describe('d', () => {\n    test\n      .fail('t', () => {});\n});"
    (test,) = read_tests(tmp_path, spec)
    assert (test.line, test.listed_line) == (4, 5)
    assert listed(tmp_path, {})[0]["line"] == 5
    files = SuiteFiles(Workspace(tmp_path, RULES))
    assert [each.title for each in named_tests(files, [f"{tmp_path}/a.spec.ts:3"])] == ["t"]

"""The milder forms of error-level rules, and what points into another file."""

import pytest

from tests.support.checks import IMPORT, report_for

HELPERS = """
async function log() { console.log('here'); }
async function open(page) { await page.goto('/'); await page.getByRole('main').waitFor(); }
async function refuse(page) { if (await page.title()) throw new Error('titled'); }
async function expectHome(page) { await page.waitForURL('/'); await page.reload(); }
async function home(page) { await page.waitForRequest('/'); return page.url(); }
async function expectCall(page) { const url = home(page); await page.click('a'); return await url; }
async function waitForLog(page, n) { if (n) await page.waitForFunction('n'); return page.title(); }
async function goHome(page) { await page.waitForURL('/'); await page.reload(); }
"""
AT_HOME, MENU = "expect(page).toHaveURL('/')", "expect(page.getByRole('menu'))"
QUIET = "let seen = %s; page.on('request', () => { %s }); await page.waitForTimeout(900); %s;"


@pytest.mark.parametrize(
    ("rule", "severity", "body"),
    [
        ("ASR-001", "error", "await page.waitForURL('/'); await page.reload();"),
        ("ASR-001", "error", "await page.waitForTimeout(5);"),
        ("ASR-001", "warning", "await page.waitForURL('/');"),
        ("ASR-001", "warning", "await waitForLog(page, 1);"),
        ("ASR-001", "warning", "await open(page); await page.close();"),
        ("ASR-001", "warning", "const seen = page.waitForRequest('/'); await Promise.all([seen]);"),
        ("ASR-001", "warning", "await refuse(page); await page.reload();"),
        ("ASR-001", "warning", "await page.waitForRequest('/'); await page.unroute('/');"),
        ("ASR-001", "warning", "await test.step('s', () => expectHome(page));"),
        ("ASR-001", "warning", "await expectCall(page);"),
        ("ASR-001", "error", "await goHome(page);"),
        ("ASR-001", "error", "await expectHome(page); await page.click('a');"),
        ("ASR-002", "warning", f"expect(1).toBe(1); try {{ await {AT_HOME}; }} catch (e) {{ await log(); throw e; }}"),
        ("ASR-002", "error", f"expect(1).toBe(1); try {{ await {AT_HOME}; }} catch (e) {{ if (e.soft) return; throw e; }}"),
        ("WAIT-001", "warning", QUIET % ("0", "seen++", "expect(seen).toBe(0)")),
        ("WAIT-001", "warning", QUIET % ("false", "seen = true", "expect(seen).toBeFalsy()")),
        ("WAIT-001", "warning", QUIET % ("[]", "seen.push(1)", "expect(seen.length).toBe(0)")),
        ("WAIT-001", "warning", QUIET % ("[]", "seen.push(1)", "expect(seen).toEqual([])")),
        ("WAIT-001", "error", QUIET % ("0", "seen++", "expect(seen).toBe(1)")),
        ("WAIT-001", "error", QUIET % ("[]", "seen.push(1)", "expect(seen).not.toHaveLength(0)")),
        ("WAIT-001", "error", QUIET % ("0", "", "expect(seen).toBe(0)")),
        ("WAIT-001", "error", QUIET % ("0", "seen++", f"await {MENU}.toHaveCount(0)")),
        ("WAIT-102", "error", "open(page);"),
        ("WAIT-102", "warning", "log();"),
        ("WAIT-102", "warning", "await new Promise((done) => { open(page).then(done); });"),
        ("LOC-004", "warning", "await page.$('a');"),
        ("WAIT-102", "warning", "await page.route('/', async (route) => { route.abort(); });"),
        ("ASR-002", "error", "expect(1).toBe(1); expect(2).toBe(2);"),
        ("ASR-002", "warning", "expect(1).toBe(1); await expect(page).toHaveURL('/');"),
        ("ASR-002", "warning", "test.fixme(); expect(1).toBe(1);"),
        ("ASR-103", "warning", f"await {AT_HOME}.catch(() => {{}}); expect(page.url()).toBe('');"),
        ("ASR-108", "warning", f"await page.reload(); await {MENU}.toBeHidden();"),
        (
            "ASR-108",
            "info",
            f"await page.reload(); await {MENU}.toBeHidden(); await page.click('b'); await {MENU}.toBeVisible();",
        ),
        ("ASR-103", "error", "await expect(page).toHaveURL('/').catch(() => {});"),
        (
            "ASR-103",
            "warning",
            "const waitForHome = () => expect(page).toHaveURL('/').catch(() => {});",
        ),
    ],
)  # fmt: skip
def test_severity(tmp_path, rule, severity, body):
    spec = f"{IMPORT}test('t', async ({{ page }}) => {{ {body} }});{HELPERS}"
    findings = report_for(tmp_path, {"a.spec.ts": spec}, rule).findings
    assert {finding.severity for finding in findings} == {severity}


def selector_severity(root, selector, config="{}"):
    spec = f"{IMPORT}test('t', ({{ page }}) => page.locator('{selector}').click());"
    files = {"a.spec.ts": spec, "suitewise.config.json": config}
    [finding] = report_for(root, files, "LOC-001").findings
    return finding.severity


@pytest.mark.parametrize(
    "selector",
    ["//li", "ul > li", "h2 + p", "nav ul a", ".a >> .b .c", ".css-1x9z3kq", ".Card_title__3xKp9"],
)
def test_a_selector_that_spells_out_the_layout_is_a_warning(tmp_path, selector):
    assert selector_severity(tmp_path, selector) == "warning"


@pytest.mark.parametrize(
    "selector",
    ["#total", ".cart .total", ".col-md-6", ".a, .b, .c", '.a:has-text("x > y z")', ".select2-box"],
)
def test_any_other_selector_is_an_info(tmp_path, selector):
    assert selector_severity(tmp_path, selector) == "info"


@pytest.mark.parametrize("config", ['{"preset": "qaiq"}', '{"rules": {"LOC-001": "error"}}'])
def test_the_qaiq_preset_and_a_configured_severity_hold_for_a_milder_form(tmp_path, config):
    assert selector_severity(tmp_path, "#total", config) == "error"


PAGE_OBJECT = """import { expect, type Page } from '@playwright/test';
export class Cart {
  constructor(private page: Page) {}
  get badge() { return this.page.getByTestId('badge'); }
  async open() { await this.page.goto('/'); }
  async nap(ms: number) { await this.page.waitForTimeout(ms); }
  async isEmpty() { await expect(this.badge).toBeHidden(); }
  isShown() { return this.badge.isVisible(); }
}
"""


@pytest.mark.parametrize(
    ("rule", "body", "line"),
    [
        ("ASR-001", "await cart.open();", 5),
        ("ASR-101", "expect(cart.badge).toBeTruthy();", 4),
        ("ASR-103", "await cart.isEmpty().catch(() => {});", 7),
        ("ASR-107", "await cart.isShown();", 8),
        ("WAIT-001", "await cart.nap(5);", 6),
        ("WAIT-002", "expect(await cart.isShown()).toBe(true);", 8),
        ("WAIT-102", "cart.open();", 5),
    ],
)
def test_a_finding_points_at_its_cause_in_another_file(tmp_path, rule, body, line):
    spec = f"{IMPORT}import {{ Cart }} from './cart';\ntest('t', async ({{ page }}) => {{ const cart = new Cart(page); {body} }});"
    [finding] = report_for(tmp_path, {"a.spec.ts": spec, "cart.ts": PAGE_OBJECT}, rule).findings
    assert [(each.path, each.range.line) for each in finding.related] == [
        (str(tmp_path / "cart.ts"), line)
    ]


def test_a_password_is_masked_in_every_finding_near_it(tmp_path):
    spec = f"""{IMPORT}const secret = 'hünter2-of-mine';
test('t', async ({{ page }}) => {{ await page.locator('#password').fill(secret); await page.goto('/?p=hünter2-of-mine'); }});
"""
    findings = report_for(tmp_path, {"a.spec.ts": spec}).findings
    assert {"ISO-101", "LOC-001", "ASR-001"} <= {finding.rule_id for finding in findings}
    assert "nter2" not in repr(findings)
    assert next(f.match for f in findings if f.rule_id == "ISO-101") == "secret"


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("use(page);", "warning"),
        ("use(page); await page.close();", "error"),
        ("try { use(page); } finally { await page.close(); }", "error"),
        ("if (ready) use(page); await page.close();", "error"),
    ],
)
def test_a_dropped_use_is_an_error_only_before_a_teardown(tmp_path, body, severity):
    fixture = (
        "import { test as base } from '@playwright/test';\n"
        f"export const test = base.extend({{ shop: async ({{ page }}, use) => {{ {body} }} }});\n"
    )
    (found,) = report_for(tmp_path, {"tests/fixtures.ts": fixture}, "WAIT-102").findings
    assert found.severity == severity


@pytest.mark.parametrize(
    ("first", "said"),
    [
        ("process.env.CI === '1'", "never runs"),
        ("!isLocal", "never runs"),
        ("'old'", "would throw if that ran"),
    ],
)
def test_a_test_inside_a_skip_is_told_what_playwright_does_with_it(tmp_path, first, said):
    spec = f"{IMPORT}test.skip({first}, () => {{ test('pays', async () => {{}}); }});\n"
    (found,) = report_for(tmp_path, {"tests/a.spec.ts": spec}, "HLT-106").findings
    assert said in found.message


SWITCH = """
async function switchOn(page) {
  if (!(await page.getByRole('switch').isChecked())) {
    %s
    await expect(page.getByRole('switch')).toBeChecked();
  }
}
test('renews', async ({ page }) => { await switchOn(page); });
"""


@pytest.mark.parametrize(
    ("action", "severity"), [("await page.getByRole('switch').click();", "info"), ("", "warning")]
)
def test_a_helper_that_checks_its_own_optional_work_is_an_info(tmp_path, action, severity):
    files = {"tests/a.spec.ts": IMPORT + SWITCH % action}
    (found,) = report_for(tmp_path, files, "ASR-104").findings
    assert found.severity == severity


@pytest.mark.parametrize(("title", "count"), [("Verify the new name", 0), ("Rename it", 1)])
def test_a_last_click_in_a_step_titled_as_a_check_is_left_alone(tmp_path, title, count):
    spec = f"""{IMPORT}
    async function enter(page) {{ await page.goto('/'); await {AT_HOME}; }}
    test('renames', async ({{ page }}) => {{
      await enter(page);
      await test.step('{title}', async () => {{ await page.getByText('Atlas').click(); }});
    }});"""
    assert len(report_for(tmp_path, {"tests/a.spec.ts": spec}, "ASR-109").findings) == count


def found(root, rule, text, name="a.spec.ts"):
    files = {name: text, "playwright.config.ts": "export default { testDir: './e2e' };"}
    return [(each.range.line, each.severity) for each in report_for(root, files, rule).findings]


def journey(first, last, mode="describe.serial", takes=""):
    return f"""{IMPORT}test.{mode}('order', () => {{ let page;
      test('fills', async ({takes}) => {{ {first} }});
      test('shows', async ({takes}) => {{ {last} }});
      test.beforeAll(async ({{ browser }}) => {{ page = await browser.newPage(); }});
    }});
    async function enter(page) {{ await page.goto('/'); await {AT_HOME}; }}"""


FILL, CHECK = "await page.getByLabel('Name').fill('Ann');", f"await {AT_HOME};"
ENTER_AND_FILL = f"await enter(page); {FILL}"


@pytest.mark.parametrize(
    ("rule", "text", "wanted"),
    [
        ("ASR-001", journey(FILL, CHECK), [(3, "warning")]),
        ("ASR-001", journey(CHECK, FILL), [(4, "error")]),
        ("ASR-001", journey(FILL, FILL), [(3, "error"), (4, "error")]),
        ("ASR-001", journey(FILL, CHECK, "describe"), [(3, "error")]),
        ("ASR-001", journey(FILL, CHECK, takes="{ page }"), [(3, "error")]),
        ("ASR-109", journey(ENTER_AND_FILL, CHECK), []),
        ("ASR-109", journey(CHECK, ENTER_AND_FILL), [(4, "warning")]),
        ("ASR-109", journey(ENTER_AND_FILL, CHECK, takes="{ page }"), [(3, "warning")]),
    ],
)
def test_a_serial_step_may_leave_its_check_to_a_later_test(tmp_path, rule, text, wanted):
    assert found(tmp_path, rule, text) == wanted


@pytest.mark.parametrize(
    ("second_group", "severity"),
    [("", "warning"), ("}); test.describe.serial('b', () => {", "error")],
)
def test_a_variable_of_one_serial_group_is_a_warning(tmp_path, second_group, severity):
    text = f"""{IMPORT}let id;
    test.describe.serial('a', () => {{
      test('makes', async ({{ page }}) => {{ id = page.url(); }});
      {second_group}
      test('reads', async ({{ page }}) => {{ await page.goto(id); }});
    }});"""
    assert found(tmp_path, "ISO-001", text) == [(2, severity)]


@pytest.mark.parametrize(
    ("head", "wanted"), [("test.skip", [(3, "warning")]), ("test", [(3, "error"), (4, "error")])]
)
def test_a_skipped_test_that_is_meant_as_a_group_gets_one_warning(tmp_path, head, wanted):
    text = f"""{IMPORT}{head}('group', () => {{
      test.beforeEach(async () => {{}});
      test('t', async () => {{}});
    }});"""
    assert found(tmp_path, "HLT-106", text) == wanted


@pytest.mark.parametrize(
    ("caller", "sends", "severity"),
    [
        ("onMessage", "fetch('/ping')", "warning"),
        ("async onMessage", "fetch('/ping')", "error"),
        ("onMessage", "this.page.getByText('Ping').click()", "error"),
    ],
)
def test_a_simulator_may_send_without_waiting(tmp_path, caller, sends, severity):
    text = f"""export class Charger {{
      async ping() {{ await {sends}; }}
      {caller}() {{ this.ping(); }}
    }}"""
    assert found(tmp_path, "WAIT-102", text, "e2e/charger.ts") == [(3, severity)]


def test_where_only_a_skip_gets_round_a_check_the_conditional_ones_are_left_alone(tmp_path):
    text = f"""{IMPORT}test('t', async ({{ page }}) => {{
      test.skip(await page.getByText('Closed').isVisible());
      if (await page.getByText('Menu').count()) await {MENU}.toBeVisible();
      {CHECK}
    }});"""
    assert found(tmp_path, "ASR-104", text) == [(5, "warning")]


def test_an_assertion_in_a_later_case_of_a_switch_is_not_dead_code(tmp_path):
    text = f"""{IMPORT}test('t', async ({{ page, browserName }}) => {{
      switch (browserName) {{ case 'webkit': return; default: {CHECK} }}
    }});"""
    assert found(tmp_path, "ASR-001", text) == []


SOFT_WAIT = f"await {MENU}.toBeVisible().catch(() => {{}});"
ENTER = "await enter(page);"


@pytest.mark.parametrize(
    ("name", "body", "wanted"),
    [
        ("open", f"{FILL} {SOFT_WAIT}", ["warning"]),
        ("open", SOFT_WAIT, ["error"]),
        ("rows", f"{SOFT_WAIT} return page.getByRole('row').count();", ["warning"]),
        ("open", f"await Promise.race([{AT_HOME}.catch(() => {{}}), page.waitForURL('/a')]);", ["warning"]),
        ("verifyMenu", f"{FILL} {SOFT_WAIT}", ["error"]),
        ("open", f"{FILL} try {{ expect(page.url()).toBe('/'); }} catch {{}}", ["error"]),
        ("open", f"try {{ {ENTER} }} catch (cleanupError) {{}}", []),
        ("open", f"try {{ {ENTER} }} catch {{ console.log('Clean-up failed'); }}", []),
        ("open", f"try {{ {ENTER} }} catch {{ console.log('Failed'); }}", ["error"]),
        ("open", f"for (let i = 0; i < 9; i++) {{ try {{ {ENTER} }} catch {{ continue; }} return; }}", []),
        ("open", f"for (const each of pages) {{ try {{ {ENTER} }} catch {{ continue; }} }}", ["error"]),
    ],
)  # fmt: skip
def test_what_a_helper_may_catch(tmp_path, name, body, wanted):
    text = f"""{IMPORT}import type {{ Page }} from '@playwright/test';
    export async function {name}(page: Page) {{ {body} }}
    async function enter(page: Page) {{ {CHECK} }}"""
    assert [severity for _, severity in found(tmp_path, "ASR-103", text, "a.ts")] == wanted


@pytest.mark.parametrize(
    ("name", "option", "severity"),
    [
        ("globalSetup.ts", "", "warning"),
        ("boot.ts", "globalSetup: require.resolve('./boot')", "warning"),
        ("boot.ts", "globalTeardown: ['./first.ts', './boot.ts']", "warning"),
        ("boot.ts", "globalSetup: './reboot.ts'", "error"),
    ],
)
def test_what_global_set_up_catches_turns_no_test_green(tmp_path, name, option, severity):
    text = f"{IMPORT}export default async (page) => {{ try {{ {CHECK} }} catch {{}} }};"
    files = {name: text, "playwright.config.ts": f"export default {{ {option} }};"}
    assert [each.severity for each in report_for(tmp_path, files, "ASR-103").findings] == [severity]


READS_IT = "test('reads', async ({ page }) => { await page.goto(url); });"
WRITES_IT = "test('writes', async ({ page }) => { url = page.url(); });"


@pytest.mark.parametrize(
    ("tests", "severity"),
    [
        (f"{WRITES_IT} {READS_IT}", "error"),
        (f"{READS_IT} {WRITES_IT}", "warning"),
        (f"{READS_IT} {WRITES_IT} {READS_IT}", "error"),
        (f"for (const each of [1, 2]) {{ {READS_IT} {WRITES_IT} }}", "error"),
        (f"for (const each of [1, 2]) {{ {READS_IT} }} {WRITES_IT}", "warning"),
    ],
)
def test_a_variable_that_only_a_later_test_writes_is_a_warning(tmp_path, tests, severity):
    assert found(tmp_path, "ISO-001", f"{IMPORT}let url = '/';\n{tests}") == [(2, severity)]


@pytest.mark.parametrize(("name", "severity"), [("pause", "warning"), ("open", "error")])
def test_a_helper_that_is_there_to_pause_is_not_emptied(tmp_path, name, severity):
    text = f"""import type {{ Page }} from '@playwright/test';
    export async function {name}(page: Page) {{
      await page.pause();
    }}"""
    [finding] = report_for(tmp_path, {"a.ts": text}, "HLT-104").findings
    assert (finding.severity, finding.fix is None) == (severity, name == "pause")


PAUSE, CLICK_A = "await page.pause();", "await page.click('a');"


@pytest.mark.parametrize(
    ("title", "body", "said"),
    [
        ("t", f"{CLICK_A} {PAUSE} {CLICK_A}", "left over"),
        ("t", f"// Look at it here.\n{PAUSE}", "left over"),
        ("t", f"await page.context().storageState({{ path: 'a' }}); {PAUSE}", "left over"),
        ("t", f"// A manual check.\n{CLICK_A} {CLICK_A} {PAUSE}", "left over"),
        ("t", f"if (await page.isVisible('a')) {{ {PAUSE} }}", "left over"),
        ("t", f"if (process.env.DEBUG) {{ {PAUSE} }}", "still needed"),
        ("t", f"{PAUSE} {CLICK_A} await page.context().storageState({{ path: 'a' }});", "a person"),
        ("t", f"// Solve the reCAPTCHA, then resume.\n{PAUSE}", "a person"),
        ("t", f"{CLICK_A}\n{PAUSE} // Type the OTP.\n", "a person"),
        ("t", f"console.log('Sign in manually'); {PAUSE} {CLICK_A}", "a person"),
        ("signs in with 2FA", f"{CLICK_A} {PAUSE} {CLICK_A}", "a person"),
        ("t", f"async function manualLogin() {{ {CLICK_A} {PAUSE} }}", "a person"),
    ],
)  # fmt: skip
def test_a_pause_that_is_there_on_purpose_is_not_removed(tmp_path, title, body, said):
    text = f"{IMPORT}test('{title}', async ({{ page }}) => {{\n{body}\n}});"
    [finding] = report_for(tmp_path, {"a.spec.ts": text}, "HLT-104").findings
    wanted = ("error", True) if said == "left over" else ("warning", False)
    assert said in finding.message and (finding.severity, finding.fix is not None) == wanted


def test_the_advice_names_the_promise_all_that_lacks_its_await(tmp_path):
    text = f"{IMPORT}test('t', async ({{ page }}) => {{ Promise.all([page.click('a')]); }});"
    [finding] = report_for(tmp_path, {"a.spec.ts": text}, "WAIT-102").findings
    assert finding.message.endswith("Add `await` before `Promise.all`.")


@pytest.mark.parametrize(
    "wait",
    [
        "await page.waitForResponse('/x');",
        "return page.waitForResponse('/x');",
        "await new Promise((done) => page.on('response', done));",
    ],
)
def test_no_await_is_offered_that_would_make_the_next_wait_late(tmp_path, wait):
    text = (
        f"{IMPORT}test('t', async ({{ page }}) => {{ page.evaluate(() => fetch('/x')); {wait} }});"
    )
    [finding] = report_for(tmp_path, {"a.spec.ts": text}, "WAIT-102").findings
    assert finding.fix is None and "first, then await this" in finding.message

"""The milder forms of error-level rules, and what points into another file."""

import pytest

from tests.support.checks import IMPORT, report_for

HELPERS = """
async function log() { console.log('here'); }
async function open(page) { await page.goto('/'); await page.getByRole('main').waitFor(); }
async function refuse(page) { if (await page.title()) throw new Error('titled'); }
"""
AT_HOME, MENU = "expect(page).toHaveURL('/')", "expect(page.getByRole('menu'))"


@pytest.mark.parametrize(
    ("rule", "severity", "body"),
    [
        ("ASR-001", "error", "await page.waitForURL('/'); await page.reload();"),
        ("ASR-001", "error", "await page.waitForTimeout(5);"),
        ("ASR-001", "warning", "await page.waitForURL('/');"),
        ("ASR-001", "warning", "await open(page); await page.close();"),
        ("ASR-001", "warning", "const seen = page.waitForRequest('/'); await Promise.all([seen]);"),
        ("ASR-001", "warning", "await refuse(page); await page.reload();"),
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
)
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
    [("process.env.CI === '1'", "never runs"), ("!isLocal", "never runs"), ("'old'", "throws")],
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

"""The milder forms of error-level rules, and what points into another file."""

import pytest

from tests.support.checks import IMPORT, report_for

HELPERS = """
async function log() { console.log('here'); }
async function open(page) { await page.goto('/'); await page.getByRole('main').waitFor(); }
async function refuse(page) { if (await page.title()) throw new Error('titled'); }
"""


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
    [finding] = report_for(tmp_path, {"a.spec.ts": spec}, rule).findings
    assert finding.severity == severity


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

"""What each fix writes, to the character."""

import pytest

from suitewise.fixing import apply_edits
from suitewise.source import Source
from tests.support.checks import IMPORT, report_for

SAFE, OFFER = True, False
FIXES = [
    ("WAIT-002", OFFER, "expect(await box.isVisible()).toBe(true);", "await expect(box).toBeVisible();"),
    ("WAIT-002", OFFER, "expect.soft(await box.isChecked(), 'why').toBeFalsy();", "await expect.soft(box, 'why').not.toBeChecked();"),
    ("WAIT-002", OFFER, "await expect(await box!.isHidden()).not.toBe(false);", "await expect(box!).toBeHidden();"),
    ("WAIT-002", OFFER, "expect((await page.isEnabled('a')) as boolean).toBeTruthy();", "await expect(page.locator('a').first()).toBeEnabled();"),
    ("WAIT-004", SAFE, "await page.goto('/');\n  await page.waitForLoadState('domcontentloaded');", "await page.goto('/');"),
    ("WAIT-101", OFFER, "await page.waitForSelector('a', { state: 'hidden' });", "await page.locator('a').first().waitFor({ state: 'hidden' });"),
    ("WAIT-101", OFFER, "await page.waitForNavigation({ url: '/a', timeout: 5 });", "await page.waitForURL('/a', { timeout: 5 });"),
    ("WAIT-102", SAFE, "(box as any).click();", "await (box as any).click();"),
    ("WAIT-102", OFFER, "page.waitForEvent('popup');", "await page.waitForEvent('popup');"),
    ("WAIT-102", OFFER, "page.waitForEvent('popup');\n  await box.click();", "const popupPromise = page.waitForEvent('popup');\n  await box.click();\n  await popupPromise;"),
    ("WAIT-102", OFFER, "const got = page.waitForResponse('/a')\n  await box.click() // why\n  ;[1].length", "const got = page.waitForResponse('/a')\n  await box.click() // why\n  await got\n  ;[1].length"),
    ("WAIT-102", OFFER, "{ const got = page.waitForResponse('/a'); await box.click() }", "{ const got = page.waitForResponse('/a'); await box.click(); await got; }"),
    ("WAIT-102", OFFER, "const text = box.innerText();", "const text = await box.innerText();"),
    ("WAIT-102", OFFER, "try { box.click(); } catch {}", "try { await box.click(); } catch {}"),
    ("WAIT-102", OFFER, "async function save() { box.click(); }", "async function save() { await box.click(); }"),
    ("WAIT-102", OFFER, "for (const n of [1, 2]) { await page.reload(); box.click(); }", "for (const n of [1, 2]) { await page.reload(); await box.click(); }"),
    ("WAIT-102", OFFER, "page.reload(); await expect(box).toBeVisible(); await expect(box).toBeHidden();", "await page.reload(); await expect(box).toBeVisible(); await expect(box).toBeHidden();"),
    ("WAIT-102", SAFE, "await test.step('a', async () => { box.click(); });", "await test.step('a', async () => { await box.click(); });"),
    ("WAIT-105", OFFER, "const r = await page.request.get('/'); await r.headersArray();", "const r = await page.request.get('/'); r.headersArray();"),
    ("WAIT-004", SAFE, "await page.goto('/')\n  await page.waitForLoadState('domcontentloaded')\n  // why\n  ;[1].map(go)", "await page.goto('/')\n  // why\n  ;[1].map(go)"),
    ("HLT-104", SAFE, "await page.pause() // why\n  go()", "// why\n  go()"),
    ("ASR-106", OFFER, "expect(await box.innerText({ timeout })).toBe(name);", "await expect(box).toHaveText(name, { useInnerText: true, timeout });"),
    ("ASR-106", OFFER, "expect(await box.innerText(), 'why').not.toBe('a');", "await expect.poll(() => box.innerText(), 'why').not.toBe('a');"),
    ("WAIT-102", OFFER, "if (!box.isVisible()) return;", "if (!await box.isVisible()) return;"),
    ("WAIT-102", OFFER, "Promise.all([box.click()]);", "await Promise.all([box.click()]);"),
    ("WAIT-102", OFFER, "const asked = page.waitForEvent('dialog'); box.click(); await asked;", "const asked = page.waitForEvent('dialog'); await box.click(); await asked;"),
    ("WAIT-105", SAFE, "const row = await\n    box.first();", "const row = box.first();"),
    ("LOC-004", OFFER, "await (await page.$('a'))!.click();", "await (page.locator('a').first())!.click();"),
    ("LOC-004", OFFER, "const rows = await page.$$('tr');", "const rows = await page.locator('tr').all();"),
    ("LOC-004", OFFER, "await page.$eval('a', (e, n) => e[n], 'id');", "await page.locator('a').first().evaluate((e, n) => e[n], 'id');"),
    ("LOC-101", OFFER, "await page.fill('input', name as string, { timeout: 5 });", "await page.locator('input').fill(name as string, { timeout: 5 });"),
    ("ASR-004", SAFE, "expect.poll(() => 1).toBe(1);", "await expect.poll(() => 1).toBe(1);"),
    ("ASR-004", SAFE, "async function seen() { expect(box).toBeVisible(); } await seen();", "async function seen() { await expect(box).toBeVisible(); } await seen();"),
    ("ASR-004", OFFER, "async function seen() { expect(box).toBeVisible(); } await seen(); await box.click();", "async function seen() { await expect(box).toBeVisible(); } await seen(); await box.click();"),
    ("ASR-101", OFFER, "expect(await box).not.toBeNull();", "await expect(box).toBeVisible();"),
    ("ASR-101", OFFER, "expect(box.isVisible()).toBeTruthy();", "expect(await box.isVisible()).toBeTruthy();"),
    ("ASR-105", OFFER, "expect((a + '/').includes('c')).toBe(false);", "expect((a + '/')).not.toContain('c');"),
    ("ASR-105", OFFER, "expect(a !== b).toBeFalsy();", "expect(a).toBe(b);"),
    ("ASR-106", OFFER, "expect(await box.getAttribute('id')).not.toBe('a');", "await expect(box).not.toHaveAttribute('id', 'a');"),
    ("ASR-106", OFFER, "expect(await box.innerText()).toContain('a');", "await expect(box).toContainText('a', { useInnerText: true });"),
    ("ASR-107", OFFER, "await box.isDisabled();", "await expect(box).toBeDisabled();"),
    ("HLT-101", SAFE, "(test as any).describe.only('a', () => {});", "(test as any).describe('a', () => {});"),
    ("HLT-104", SAFE, "go(); await page.pause(); stop();", "go(); stop();"),
    ("HLT-104", SAFE, "go()\n  await page.pause();\n  [1].map(stop)", "go()\n  ;\n  [1].map(stop)"),
]  # fmt: skip
NO_FIX = [
    ("WAIT-102", "const run = () => { box.click(); };"),
    ("WAIT-102", "[1, 2].forEach(() => box.click());"),
    ("WAIT-105", "go()\n  await (box as any).first()"),
    ("LOC-004", "const found = await page.$('a'); if (found) await found.click();"),
    ("ASR-004", "const run = () => { expect(box).toBeVisible(); };"),
    ("HLT-101", "test./* why */only('a', () => {});"),
    ("HLT-101", "const mine = { only: test.only }; mine.only('a', () => {});"),
    ("WAIT-102", "box.click();\n  await page.waitForResponse('/a');"),
    ("WAIT-102", "async function listen() { const got = page.waitForResponse('/a'); }"),
    ("WAIT-102", "const got = page.waitForResponse('/a'); return box.click();"),
    ("WAIT-102", "class Row { shown = !box.isVisible(); }"),
    ("WAIT-002", "expect(await box.isEnabled(options)).toBe(true);"),
    ("WAIT-002", "expect(await box.isVisible()) // why\n  .toBe(true);"),
    ("WAIT-101", "await page.waitForNavigation({ url: '/a', ...options });"),
    ("WAIT-105", "if (slow) await { box }.box.first();"),
    ("LOC-004", "const found: ElementHandle = await page.$('a'); await found.click();"),
    ("LOC-101", "await page.click('a', /* why */ { force: true });"),
    ("ASR-101", "expect(page.waitForURL('/a')).toBeTruthy();"),
    ("LOC-101", "await page.click('a', { strict: false });"),
    ("ASR-106", "expect.soft(await box.innerText()).not.toBe('a');"),
    ("HLT-104", "// eslint-disable-next-line\n  await page.pause();"),
    ("HLT-104", "if (slow) await page.pause();"),
]


def spec(body):
    return f"{IMPORT}test('t', async ({{ page }}) => {{\n  const box = page.getByRole('a');\n  {body}\n}});\n"


@pytest.mark.parametrize(("rule", "safe", "before", "after"), FIXES)
def test_fix(tmp_path, rule, safe, before, after):
    [finding] = report_for(tmp_path, {"a.spec.ts": spec(before)}, rule).findings
    assert finding.fix.safe is safe
    assert apply_edits(Source(spec(before).encode()), finding.fix.edits).decode() == spec(after)
    assert report_for(tmp_path, {"a.spec.ts": spec(after)}, rule).findings == []


@pytest.mark.parametrize(("rule", "body"), NO_FIX)
def test_no_fix_where_it_could_break_the_code(tmp_path, rule, body):
    [finding] = report_for(tmp_path, {"a.spec.ts": spec(body)}, rule).findings
    assert finding.fix is None


def test_the_advice_follows_a_negated_read(tmp_path):
    body = "expect(!(await box.isDisabled())).toBe(true);"
    [finding] = report_for(tmp_path, {"a.spec.ts": spec(body)}, "WAIT-002").findings
    assert "not.toBeDisabled()" in finding.message

"""The offers that move or remove code: what each writes, and where it holds back."""

import textwrap

import pytest

from suitewise.files.disk import Disk
from suitewise.fixing import apply_edits, fixed
from suitewise.source import Source
from suitewise.workspace import Workspace
from suitewise_rules import RULES
from tests.support.checks import IMPORT, report_for
from tests.support.project import write_files

CLICK, SLEEP = "await box.click();", "await page.waitForTimeout(500);"
NEXT = "page.getByText('Next')"
HELPERS = """
function saved(page) { return page.waitForRequest('/a'); }
async function reloaded(page) { await page.waitForResponse('/a'); await page.reload(); }
"""
FIXES = [
    ("WAIT-002", "const seen = await box.isVisible();\nexpect(seen).toBe(true);", "await expect(box).toBeVisible();"),
    ("WAIT-002", "const can = !(await box.isDisabled()); expect(can).toBe(true);", "await expect(box).not.toBeDisabled();"),
    ("WAIT-002", "const seen = await box.isVisible({ timeout: 900 });\nexpect.soft(seen).toBeFalsy();", "await expect.soft(box).not.toBeVisible({ timeout: 900 });"),
    ("WAIT-002", "expect(await box.isChecked()).toBe(wanted);", "await expect.poll(() => box.isChecked()).toBe(wanted);"),
    ("WAIT-002", "const seen = await box.isVisible().catch(() => false);\nexpect(seen).toBe(true);", "await expect.poll(() => box.isVisible().catch(() => false)).toBe(true);"),
    ("ASR-106", "// one\nconst text = await box.textContent() // two\n// three\nexpect(text).toBe('a')", "// one\n// two\n// three\nawait expect(box).toHaveText('a')"),
    ("ASR-106", "const text = await box.textContent();\nconst wanted = `${n} left`;\nexpect(text!.trim()).toBe(wanted);", "const wanted = `${n} left`;\nawait expect(box).toHaveText(wanted);"),
    ("ASR-106", "const raw = await box.innerText();\nconst text = raw.toLowerCase();\nexpect(text).toMatch(/a/);", "await expect.poll(async () => (await box.innerText()).toLowerCase()).toMatch(/a/);"),
    ("ASR-106", "const n = await box.count();\nexpect(n - 1).toBe(2);", "await expect.poll(async () => (await box.count()) - 1).toBe(2);"),
    ("ASR-106", "const sum = await box.innerText();\nexpect(Number(sum)).toBeCloseTo(2, 1);", "await expect.poll(async () => Number(await box.innerText())).toBeCloseTo(2, 1);"),
    ("ASR-106", "const text = await box.textContent() as string;\nexpect(text.length).toBe(2);", "await expect.poll(async () => (await box.textContent() as string).length).toBe(2);"),
    ("ASR-106", "const id = await box.getAttribute('id');\nexpect(id).not.toBeNull(); // why\nuse(id);", "await expect.poll(() => box.getAttribute('id')).not.toBeNull(); // why\nconst id = await box.getAttribute('id');\nuse(id);"),
    ("ASR-106", "let n = await box.count();\nexpect(n).toBe(1);\nn = 2;\nuse(n);", "await expect(box).toHaveCount(1);\nconst n = 2;\nuse(n);"),
    ("ASR-106", "let n = await box.count();\nexpect(n).toBe(1);\nif (odd) n = 2;\nuse(n);", "await expect(box).toHaveCount(1);\nlet n = await box.count();\nif (odd) n = 2;\nuse(n);"),
    ("ASR-106", "const rows = await box.all();\nexpect(rows).toHaveLength(2);", "await expect(box).toHaveCount(2);"),
    ("ASR-106", "const rows = await box.all();\nexpect(rows.length).toBeLessThan(2);", "await expect.poll(() => box.count()).toBeLessThan(2);"),
    ("ASR-106", "expect((await box.allInnerTexts()).length).not.toBe(2);", "await expect(box).not.toHaveCount(2);"),
    ("ASR-106", "expect((await box.allInnerTexts()).filter(Boolean).length).toBe(2);", "await expect.poll(async () => (await box.allInnerTexts()).filter(Boolean).length).toBe(2);"),
    ("ASR-106", "const name = (n) => box.nth(n).innerText();\nconst first = await name(0);\nexpect(first).toBe('a');", "const name = (n) => box.nth(n).innerText();\nawait expect.poll(() => name(0)).toBe('a');"),
    ("ASR-106", f"{CLICK}\nexpect(page.url()).toMatch(/a/);", f"{CLICK}\nawait expect(page).toHaveURL(/a/);"),
    ("ASR-106", f"{CLICK}\nexpect(page.url()).toContain('a');", f"{CLICK}\nawait expect.poll(() => page.url()).toContain('a');"),
    ("WAIT-001", f"{CLICK}\n// why\n{SLEEP}\nawait expect(box).toHaveText('a');", f"{CLICK}\n// why\nawait expect(box).toHaveText('a');"),
    ("WAIT-001", f"{CLICK}\n{SLEEP}\nconst next = {NEXT};\nawait next.click();", f"{CLICK}\nconst next = {NEXT};\nawait next.click();"),
    ("WAIT-001", f"const go = () => {NEXT}.click();\n{CLICK}\n{SLEEP}\nawait go();", f"const go = () => {NEXT}.click();\n{CLICK}\nawait go();"),
    ("WAIT-001", f"{CLICK}\nawait new Promise((r) => setTimeout(r, 50));\nawait box.waitFor({{ state: 'visible' }});", f"{CLICK}\nawait box.waitFor({{ state: 'visible' }});"),
    ("WAIT-104", f"// why\n{CLICK}\nconst file = await page.waitForEvent('download');", f"const downloadPromise = page.waitForEvent('download');\n// why\n{CLICK}\nconst file = await downloadPromise;"),
    ("WAIT-104", "go() // why\nawait box.click()\nawait page.waitForResponse('/a')", "go() // why\nconst responsePromise = page.waitForResponse('/a')\nawait box.click()\nawait responsePromise"),
    ("WAIT-104", f"go(requestPromise); {CLICK} await saved(page);", f"go(requestPromise); const requestPromise2 = saved(page); {CLICK} await requestPromise2;"),
    ("WAIT-104", f"// one\n{CLICK}\n// two\npage.once('dialog', (d) => d.accept()); // three", f"// two\npage.once('dialog', (d) => d.accept()); // three\n// one\n{CLICK}"),
    ("LOC-001", "page.locator('[data-testid=\"a b\"] input[type=\"file\"]');", "page.getByTestId('a b').locator('input[type=\"file\"]');"),
    ("LOC-001", "box.locator(`ul [data-testid=\"row-${n + 1}\"] a`);", "box.locator('ul').getByTestId(`row-${n + 1}`).locator('a');"),
    ("LOC-001", "page.locator(\"//*[@data-testid='a']//input\");", "page.getByTestId(\"a\").locator(\"input\");"),
    ("LOC-001", "page.locator('xpath=//input[@id=\"a\"]');", "page.locator('input#a');"),
    ("LOC-001", "page.locator('//*[@id=\"1.a\"]');", "page.locator('[id=\"1.a\"]');"),
    ("LOC-001", "const row = '//*[@data-testid=\"a\"]';\npage.click(row);", "const row = '[data-testid=\"a\"]';\npage.click(row);"),
    ("WAIT-106", "if (await box.isVisible({ timeout: 900 }).catch(() => false)) go();", "if (await box.waitFor({ state: 'visible', timeout: 900 }).then(() => true).catch(() => false)) go();"),
    ("WAIT-106", "const gone = (timeout = 900) => box.isHidden({ timeout });", "const gone = (timeout = 900) => box.waitFor({ state: 'hidden', timeout }).then(() => true, () => box.isHidden());"),
    ("WAIT-107", "await page.waitForFunction(() => a, { timeout: 900 });", "await page.waitForFunction(() => a, undefined, { timeout: 900 });"),
    ("WAIT-108", "await page.waitForFunction(async () => await a(), { polling: 5 });", "await expect.poll(() => page.evaluate(async () => await a()), { intervals: [5] }).toBeTruthy();"),
]  # fmt: skip
NO_FIX = [
    ("WAIT-002", f"const seen = await box.isVisible();\n{CLICK}\nexpect(seen).toBe(true);"),
    ("WAIT-002", "const seen = await box.isVisible();\nif (odd) expect(seen).toBe(true);"),
    ("WAIT-002", "const seen = await box.isVisible(), n = 1;\nexpect(seen).toBe(true);"),
    ("ASR-106", "const was = await box.innerText();\nawait expect(box).toBeHidden();\nexpect(was).toBe('a');"),
    ("ASR-106", "const text = await box.innerText();\nconst n = await box.count();\nexpect(text).toBe('a');"),
    ("ASR-106", "let at = 0;\nconst text = await box.nth(at).innerText();\nat++;\nexpect(text).toBe('a');"),
    ("ASR-106", "const text = await box.getByText(names[0]).innerText();\nnames.shift();\nexpect(text).toBe('a');"),
    ("ASR-106", "const names = await box.allInnerTexts();\nnames.sort();\nexpect(names).toEqual(['a']);"),
    ("ASR-106", "const names = await box.allInnerTexts();\nexpect(names.sort()).toEqual(['a']);\nuse(names);"),
    ("ASR-106", "const text = await box.innerText();\nexpect(text, text).toBe('a');"),
    ("ASR-106", "// @ts-expect-error\nconst text = await box.innerText();\nexpect(text).toBe('a');"),
    ("ASR-106", "expect(await box.nth(at++).count()).toBeGreaterThan(1);"),
    ("ASR-106", f"let n = 0;\nwhile (odd) {{\n  use(n);\n  {CLICK}\n  n = await box.count();\n  expect(n).toBe(1);\n}}"),
    ("ASR-106", "const text = await box.innerText();\nexpect(text).not.toContain('secret');\nuse(text);"),
    ("ASR-106", "expect(await box.innerText()).toMatchSnapshot();"),
    ("ASR-106", f"const next = async () => {{ {CLICK} return box.innerText(); }};\nexpect(await next()).toBe('a');"),
    ("ASR-106", "let at = 0;\nconst row = () => box.nth(at++).innerText();\nexpect(await row()).toBe('a');"),
    *(
        ("WAIT-001", f"{CLICK}\n{SLEEP}\n{then}")
        for then in (
            "",
            "await expect(box).toBeHidden();",
            "await expect(box).toHaveCount(0);",
            "await expect(box).toHaveCount(n);",
            "await expect(box).not.toHaveText('a');",
            "await expect(box).toHaveValue('');",
            "await expect(box).toBeVisible({ visible: false });",
            "await expect(box).toBeVisible(options);",
            "await expect(page).toHaveScreenshot();",
            "await expect.poll(() => errors.length).toBe(0);",
            f"await expect(box).toBeVisible();\nawait expect({NEXT}).toBeHidden();",
            "await expect(box).toBeVisible();\nexpect(errors).toEqual([]);",
            "await box.waitFor({ state: 'detached' });",
            "await page.keyboard.press('Enter');",
            "await page.reload();",
            "await expect(box).toBeVisible();\nawait page.reload();",
            "await unknown();",
            CLICK,
            f"await {NEXT}.click({{ force: true }});",
            f"await {NEXT}.click().catch(() => {{}});",
            f"const row = {NEXT}.first();\nawait row.getByRole('link').click();",
            f"if (odd) await {NEXT}.click();",
            f"const n = errors.length;\nawait {NEXT}.click();",
        )
    ),
    ("WAIT-001", f"const go = async () => {{ if (odd) await {NEXT}.click(); }};\n{CLICK}\n{SLEEP}\nawait go();"),
    ("WAIT-001", f"await expect(box).toHaveText('a');\n{SLEEP}\nawait expect(box).toHaveText('a');"),
    ("WAIT-001", f"await expect(box).toBeVisible();\n{SLEEP}\nawait {NEXT}.click();"),
    ("WAIT-001", f"{CLICK}\nawait page.waitForTimeout(2500);\nawait {NEXT}.click();"),
    ("WAIT-001", f"await expect(box).toHaveText('a');\n{CLICK}\n{SLEEP}\nawait expect(box).toHaveText('a');"),
    ("WAIT-001", f"await page.request.post('/index');\n{SLEEP}\n{CLICK}"),
    ("WAIT-001", f"{CLICK}\nawait page.waitForTimeout(5000);\nawait expect(box).toBeVisible();"),
    ("WAIT-001", f"{CLICK}\nawait page.waitForTimeout(expiry);\nawait expect(box).toBeVisible();"),
    ("WAIT-001", f"const go = async (ms) => {{ await page.waitForTimeout(ms); await page.reload(); }};\n{CLICK}\nawait go(5);\nawait expect(box).toBeVisible();"),
    ("WAIT-104", f"const add = async () => {{ {CLICK} return 1; }};\nconst id = await add();\nawait page.waitForResponse((r) => r.url().endsWith(id));"),
    ("WAIT-104", f"{CLICK}\nawait page.waitForResponse(await address);"),
    ("WAIT-104", f"{CLICK}\nawait reloaded(page);"),
    ("WAIT-104", f"{CLICK}\nconst answer = 'a';\npage.once('dialog', (d) => d.accept(answer));"),
    ("LOC-001", "page.locator('#a');"),
    ("LOC-001", "page.locator('[data-testid=a] .b');"),
    ("LOC-001", "page.locator('[data-testid=a] ul li');"),
    ("LOC-001", "page.locator('[data-testid=a] > b');"),
    ("LOC-001", "page.locator('[data-testid=a] b, i');"),
    ("LOC-001", "page.locator('[data-testid^=a] b');"),
    ("LOC-001", "page.locator('[data-test=a] b');"),
    ("LOC-001", "page.locator(`[data-testid=a] b ${rest}`);"),
    ("LOC-001", "page.locator('[data-testid=a] b', { hasText: 'c' });"),
    ("LOC-001", "page.locator('//*[@id=\"a\"]//li[1]');"),
    ("LOC-001", "const row = '//*[@id=\"a\"]';\npage.locator(row);\nuse(`${row}/..`);"),
    ("WAIT-106", "const seen = (timeout?: number) => box.isVisible({ timeout });"),
]  # fmt: skip


def spec(body):
    body = textwrap.indent(f"const box = page.getByRole('a');\n{body}", "  ")
    return f"{IMPORT}test('t', async ({{ page }}) => {{\n{body}\n}});\n{HELPERS}"


def offered(tmp_path, rule, text, files=None):
    [finding] = report_for(tmp_path, {"a.spec.ts": text, **(files or {})}, rule).findings
    if finding.fix is None:
        return None
    assert not finding.fix.safe
    return apply_edits(Source(text.encode()), finding.fix.edits).decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(("rule", "before", "after"), FIXES)
def test_offer(tmp_path, rule, before, after, newline):
    before, after = (spec(each).replace("\n", newline) for each in (before, after))
    assert offered(tmp_path, rule, before) == after


@pytest.mark.parametrize(("rule", "body"), NO_FIX)
def test_no_offer_where_the_test_would_mean_something_else(tmp_path, rule, body):
    assert offered(tmp_path, rule, spec(body)) is None


DESKTOP = "{ name: 'a', use: { ...devices['Desktop Chrome'] } }"


@pytest.mark.parametrize(
    ("config", "selector", "after"),
    [
        ("use: { testIdAttribute: 'id' }", "#a", "getByTestId('a')"),
        ("use: { testIdAttribute: 'id' }", "id=a", "getByTestId('a')"),
        ("use: { testIdAttribute: 'id' }", "#a.open", None),
        ("use: { testIdAttribute: 'data-qa' }", "[data-testid=a] b", None),
        (f"use: {{ testIdAttribute: 'data-qa' }}, projects: [{DESKTOP}]", "[data-qa=a] b", "getByTestId('a').locator('b')"),
        (f"projects: [{DESKTOP}]", "[data-testid=a] b", "getByTestId('a').locator('b')"),
        (f"projects: [{DESKTOP}, {{ use: {{ testIdAttribute: 'id' }} }}]", "#a", None),
        ("use: { testIdAttribute: process.env.ATTRIBUTE }", "[data-testid=a] b", None),
        ("...base", "[data-testid=a] b", None),
    ],
)  # fmt: skip
def test_a_test_id_is_what_every_project_takes_for_one(tmp_path, config, selector, after):
    imports = "import { devices } from '@playwright/test';\nimport base from 'shared-config';"
    files = {"playwright.config.ts": f"{imports}\nexport default {{ {config} }};"}
    written = offered(tmp_path, "LOC-001", spec(f"page.locator('{selector}');"), files)
    assert written == (after and spec(f"page.{after};"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "const a = await box.innerText();\nconst b = await box.count();\nexpect(a).toBe('a');\nexpect(b).toBe(1);",
            "await expect(box).toHaveText('a', { useInnerText: true });\nawait expect(box).toHaveCount(1);",
        ),
        (
            "const a = await box.inputValue();\nexpect(a).not.toBe('a');\nexpect(a).toBe('b');",
            "await expect(box).not.toHaveValue('a');\nawait expect(box).toHaveValue('b');",
        ),
        (
            "let n = await box.count();\nexpect(n).toBe(1);\n" + f"{CLICK}\nn = await box.count();\nexpect(n).toBe(2);\n" * 2,
            "await expect(box).toHaveCount(1);\n" + f"{CLICK}\nawait expect(box).toHaveCount(2);\n" * 2,
        ),
        (
            f"{CLICK}\nawait page.waitForResponse('/a');\n" * 2,
            "".join(f"const {name} = page.waitForResponse('/a');\n{CLICK}\nawait {name};\n" for name in ("responsePromise", "responsePromise2")),
        ),
    ],
)  # fmt: skip
def test_offers_that_share_code_can_be_applied_together(tmp_path, before, after):
    write_files(tmp_path, {"a.spec.ts": spec(before)})
    path = str(tmp_path / "a.spec.ts")
    result = fixed(lambda files: Workspace(tmp_path, RULES, files=files), Disk(), path, bool)
    assert result.after.decode() == spec(after)

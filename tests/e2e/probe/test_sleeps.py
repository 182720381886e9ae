"""Each kind of sleep gets the replacement that fits it, or is left alone with a reason."""

import pytest

from tests.support.checks import IMPORT
from tests.support.probing import installed, line_of, probe

PAGE = """<h1>Shop</h1>
<button onclick="this.textContent = 'Opened'">Open</button>
<button onclick="fetch('/api').then(() => history.pushState({}, '', '/orders/17?key=1'))">Order</button>
<button onclick="fetch('/api').then(() => this.after('Paid'))">Pay</button>
<button>Nothing</button>"""
FILES = {
    "package.json": '{"type": "module"}',
    "playwright.config.ts": "export default { expect: { timeout: 2000 }, use: { launchOptions: { executablePath: process.env.CHROMIUM } } };",
    "shop.ts": f"""\
import type {{ Page }} from '@playwright/test';
export const sleep = (ms: number) => new Promise((done) => setTimeout(done, ms));
export async function visit(page: Page) {{
  await page.route('**/*', (route) => route.fulfill({{ contentType: 'text/html', body: `{PAGE}` }}));
  await page.goto('http://127.0.0.1/');
}}
export async function open(page: Page) {{
  await page.getByText('Open').click();
  await sleep(1001);
}}
""",
    "a.spec.ts": f"""{IMPORT}import {{ open, sleep, visit }} from './shop';
test.beforeEach(({{ page }}) => visit(page));
test('has two', async ({{ page }}) => {{
  await page.getByText('Open').click();
  // Kept for the reader.
  await page.waitForTimeout(1002);
  await page.getByText('Order').click();
  await sleep(1503);
  expect(page.url()).toContain('/orders/');
}});
test('reads once', async ({{ page }}) => {{
  await page.getByText('Pay').click();
  await new Promise((done) => setTimeout(done, 1504));
  expect(await page.getByText('Paid').count()).toBe(1);
}});
test('shows that nothing happens', async ({{ page }}) => {{
  await page.getByText('Nothing').click();
  await page.waitForTimeout(505);
  await expect(page.getByRole('alert')).toBeHidden();
}});
test('shares a sleep', async ({{ page }}) => {{
  await open(page);
  await expect(page.getByText('Opened')).toBeVisible();
}});
""",
    "b.spec.ts": f"""{IMPORT}import {{ open }} from './shop';
test('is not named', async ({{ page }}) => {{
  await open(page);
}});
""",
}


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    root = installed(tmp_path_factory.mktemp("shop"), FILES)
    return root, probe(root, "a.spec.ts", "--only", "sleeps", "--fix")


def test_each_sleep_is_dropped_or_waits_for_what_happened(probed):
    assert (probed[0] / "a.spec.ts").read_text() == (
        FILES["a.spec.ts"]
        .replace("  await page.waitForTimeout(1002);\n", "")
        .replace("sleep(1503)", r"page.waitForURL((url) => /^\/orders\/[^/]+$/.test(url.pathname))")
        .replace(
            "new Promise((done) => setTimeout(done, 1504))",
            "page.getByText('Paid').waitFor()",
        )
    )


def test_a_sleep_that_shows_that_nothing_happens_stays(probed):
    root, report = probed
    (entry,) = report["notProbed"]
    assert line_of(root, entry) == "await page.waitForTimeout(505);"
    assert "nothing was seen to happen" in entry["reason"]


def test_a_shared_sleep_stays_while_one_of_its_tests_is_untried(probed):
    root, report = probed
    (finding,) = report["findings"]
    assert (root / "shop.ts").read_text() == FILES["shop.ts"]
    assert line_of(root, finding) == "await sleep(1001);"
    assert "1 more test that reaches it went untried" in finding["message"]

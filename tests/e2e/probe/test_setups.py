"""A CommonJS suite with all that makes a project hard to run, probed once.

It runs on the Playwright of a year ago, and the other tests of this folder on the newest.
"""

from pathlib import Path

import pytest

from tests.support.probing import contents, installed, line_of, probe

SERVER = """
const pages = {
  '/worker.js': `
    oninstall = () => skipWaiting();
    onactivate = (event) => event.waitUntil(clients.claim());
    onfetch = (event) => event.request.url.includes('/cached') && event.respondWith(new Response('Stored'));`,
  '/': `<h1>Shop</h1><output>Empty</output>
    <button onclick="fetch('/cached?token=s3cret').then((r) => r.text()).then(show)">Cached</button>
    <button onclick="ask('/price/4711')">Price</button>
    <script>
      if (location.search) ask('/price/1');
      const show = (text) => (document.querySelector('output').textContent = text);
      function ask(url) {
        const request = new XMLHttpRequest();
        request.onload = () => show(request.responseText);
        request.open('GET', url);
        request.send();
      }
    </script>`,
};
require('http').createServer((request, response) => {
  response.setHeader('content-type', request.url.endsWith('.js') ? 'text/javascript' : 'text/html');
  response.end(pages[request.url.split('?')[0]] ?? 'Nine');
}).listen(process.env.PORT, '127.0.0.1');
"""
CONFIG = """
const url = `http://127.0.0.1:${process.env.PORT}`;
module.exports = {
  workers: 2,
  retries: 2,
  updateSnapshots: 'all',
  snapshotPathTemplate: '{arg}{ext}',
  reporter: [['json', { outputFile: 'report.json' }]],
  expect: { timeout: 3000 },
  use: { baseURL: url, launchOptions: { executablePath: process.env.CHROMIUM } },
  webServer: { command: 'node server.js', url },
  projects: [
    { name: 'setup', testMatch: /setup\\.js/ },
    { name: 'wide', dependencies: ['setup'] },
    { name: 'narrow', dependencies: ['setup'], grep: /@both/, use: { viewport: { width: 400, height: 600 } } },
  ],
};
"""
HEAD = "const { test, expect } = require('@playwright/test');\nconst fs = require('fs');\n"
SPEC = """
const next = (name) => {
  const file = `${process.env.STATE}/${name}`;
  fs.appendFileSync(file, '.');
  return fs.statSync(file).size;
};

test('races a service worker', async ({ page }) => {
  await page.goto('/');
  await page.evaluate(async () => {
    const claimed = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
    await navigator.serviceWorker.register('/worker.js');
    await claimed;
  });
  await page.getByText('Cached').click();
  await page.waitForTimeout(2000);
  expect(await page.getByRole('status').textContent()).toBe('Stored');
});

test('waits for its own route @both', async ({ page }) => {
  await page.route('**/price/*', (route) => route.fulfill({ body: 'Five' }));
  await page.clock.install();
  await page.goto('/');
  await page.getByText('Price').click();
  await expect(page.getByRole('status')).toHaveText('Five', { timeout: 750 });
});

test('waits for an idle network', async ({ page }) => {
  await page.goto('/?priced', { waitUntil: 'networkidle' });
  expect(await page.getByRole('status').textContent()).toBe('Nine');
});

test('fails every other time', async ({ page }) => {
  await page.goto('/');
  await page.getByText('Price').click();
  expect(await page.getByRole('heading').count()).toBe(next('turns') % 2);
});

test('has wrong snapshots', async () => {
  expect.soft('text').toMatchSnapshot('missing.txt');
  expect('text').toMatchSnapshot('old.txt');
});
"""
SERIAL = """
test.describe.configure({ mode: 'serial' });
let page;
test.beforeAll(async ({ browser }) => {
  page = await browser.newPage();
});

test('opens the shop', async () => {
  expect(fs.existsSync(`${process.env.STATE}/setup`)).toBe(true);
  await page.goto('/');
});

test('races a request', async () => {
  await page.getByText('Price').click();
  await page.waitForTimeout(2000);
  expect(await page.getByRole('status').innerText()).toBe('Nine');
});

test('is hollow', async () => {
  await page.getByRole('button', { name: 'Price' }).dblclick();
  await expect(page.getByRole('status')).toHaveText('Nine');
});
"""
FILES = {
    "package.json": "{}",
    "server.js": SERVER,
    "playwright.config.js": CONFIG,
    "state.setup.js": HEAD
    + "test('prepares', () => fs.writeFileSync(`${process.env.STATE}/setup`, ''));",
    "shop.spec.js": HEAD + SPEC,
    "serial.spec.js": HEAD + SERIAL,
    "old.txt": "an earlier snapshot",
    "report.json": "an earlier report",
    "test-results/trace.zip": "an earlier trace",
}


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    root = installed(tmp_path_factory.mktemp("shop"), FILES, Path(__file__).parent)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STATE", str(tmp_path_factory.mktemp("state")))
        return root, probe(root, "--only", "slow,skip")


def test_the_races_and_the_hollow_test_are_found_and_nothing_else(probed):
    root, report = probed
    assert [
        (line_of(root, each), each["message"].replace(".", ",").partition(",")[0])
        for each in report["findings"]
    ] == [
        (
            "expect(await page.getByRole('status').innerText()).toBe('Nine');",
            "Reads the page while GET /price/* is still under way",
        ),
        (
            "await page.getByRole('button', { name: 'Price' }).dblclick();",
            "Still passes without this dblclick",
        ),
        (
            "expect(await page.getByRole('status').textContent()).toBe('Stored');",
            "Reads the page while GET /cached is still under way",
        ),
    ]


def test_a_flaky_test_and_a_failing_one_are_not_probed(probed):
    root, report = probed
    titles = {line_of(root, each).split("'")[1] for each in report["notProbed"]}
    assert titles == {"fails every other time", "has wrong snapshots"}


def test_no_report_or_snapshot_is_written_and_no_query_is_stored(probed):
    root, _ = probed
    assert contents(root) == {name: text.encode() for name, text in FILES.items()}
    assert "s3cret" not in (root / ".suitewise/probes.json").read_text()

"""No surface shows a password, however and wherever it is written. Each one here holds `Zq`."""

import json
import re

import pytest

from tests.support.command_line import CONFIG, suitewise
from tests.support.lsp import Editor
from tests.support.mcp import call, mcp_client
from tests.support.project import git, init_repository, write_files

FIELD = "page.getByLabel('Password')"
# Each gets a line with a finding, which brings it into every output.
WAYS = [
    f"{FIELD}.fill('Zq-plain1');",
    f"{FIELD}.fill('Zq-badger2');",
    f"{FIELD}.fill('Zqletters');",
    f"{FIELD}.fill('Zq is three words');",
    f"{FIELD}.fill('Zq-\\'quoted\\'-é3');",
    f"{FIELD}.fill(process.env.MEMBER ?? 'Zq-fallback4');",
    f"{FIELD}.fill(process.env.CI ? 'Zq-there5' : 'Zq-here6');",
    f"{FIELD}.fill(`Zq-template7${{Date.now()}}`);",
    f"{FIELD}.fill('Zq-sum8' + Date.now());",
    f"{FIELD}.fill(ADMIN.pw); {FIELD}.fill(GUEST.second); {FIELD}.fill(fresh());",
    f"for (const [, word] of [['ann', 'Zq-row9']]) {FIELD}.fill(word);",
    f"for (const user of USERS) {FIELD}.fill(user.word);",
    "enter(page, 'ann', 'Zq-argument10');",
    "page.goto('https://ann:Zq-url11@shop.test/');",
    "page.goto('/in?user=ann&password=Zq-query12&next=1');",
    "page.goto(`redis://:Zq-nameless13@cache/${process.env.DB_PASS || 'Zq-short14'}`);",
    "request.post('/in', { data: { password: process.env.X || 'Zq-body15' } });",
    "page.setExtraHTTPHeaders({ 'X-Auth': 'Bearer Zq-bearer16' });",
    "const password: string = 'Zq-typed17'; page.goto('/');",
    f"page.goto('/'); // await {FIELD}.fill('Zq-commented18');",
    "page.goto('/'); // the password is Zq-prose19.",
    f"expect(await {FIELD}.inputValue()).toBe('Zq-plain1');",
    "page.locator('form > div > div > input[value=\"Zq-plain1\"]:nth-child(2)').click();",
]
TESTS = "".join(
    f"test('way {number}', async ({{ page, request }}) => {{\n  {way}\n}});\n"
    for number, way in enumerate(WAYS)
)
SPEC = f"""import {{ expect, test }} from '@playwright/test';
import {{ ADMIN, GUEST, USERS, enter, fresh }} from '../pages/users';
{TESTS}
test('enters as ann/Zq-plain1', async ({{ page }}) => {{
  // suitewise-disable-next-line WAIT-001 -- slow for the password Zq-reason20 alone
  await page.waitForTimeout(5);
  // suitewise-disable-next-line LOC-001 -- only Zq-imported21 gets this far
  await page.goto('/');
}});
test('enters as ann/Zq-plain1', async () => {{}});
test.skip('with Zq-there5', async () => {{ test.fixme(true, 'until Zq-here6 works again'); }});
"""
NAP = "export const nap{} = (page: Page) => page.waitForTimeout(5);"
FILES = {
    "package.json": '{"devDependencies": {"@playwright/test": "1.50.0"}}',
    "playwright.config.ts": CONFIG.replace(
        "use: { trace: 'on' },",
        "retries: 9, use: { httpCredentials: { password: process.env.P ?? 'Zq-config22' } },",
    ),
    "tests/a.spec.ts": SPEC,
    "tests/b.spec.ts": """import { test } from '@playwright/test';
test('waits', async ({ page }) => {
  // suitewise-disable-next-line WAIT-001 -- signing in with Zq-badger2 takes long
  await page.waitForTimeout(5);
});
""",
    "pages/users.ts": f"""import type {{ Page }} from '@playwright/test';
export const ADMIN = {{ user: 'root', pw: 'Zq-imported21' }}; {NAP.format(1)}
export const GUEST = {{ first: 'guest', second: 'Zq-unnamed23' }}; {NAP.format(2)}
export const USERS = [{{ word: 'Zq-table24' }}]; {NAP.format(3)}
export function fresh() {{ return 'Zq-returned25'; }} {NAP.format(4)}
export async function enter(page: Page, a: string, b: string) {{ await {FIELD}.fill(b); }}
""",
    ".github/workflows/e2e.yml": """on: push
jobs:
  e2e:
    runs-on: ubuntu-latest
    env:
      E2E_PASSWORD: Zq-yaml26
    container: mcr.microsoft.com/playwright:latest
    steps:
      - run: DB_PASS=Zq-shell27 npx playwright test --token Zq-flag28 || true
      - run: A=${ADMIN_PASSWORD:-Zq-default29} npx playwright test || true
      - run: curl -u ann:Zq-curl30 shop.test; npx playwright test || true
      - run: docker login -u ann -p Zq-login36; npx playwright test || true
      - run: git clone https://Zq-token-as-the-user-37@shop.test/a; npx playwright test || true
      - env:
          PASSWORD: Zqbare
        continue-on-error: true
        run: npx playwright test
      - env:
          PASSWORD: >-
            Zq-folded38
        continue-on-error: true
        run: npx playwright test
      - env:
          TOKEN: ${{ secrets.TOKEN || 'Zq-expression31' }}
        continue-on-error: true
        run: npx playwright test
      # suitewise-disable-next-line CI-102 -- fails until Zq-yaml26 is renewed
      - run: npx playwright test || true
""",
    "Dockerfile": "ARG API_TOKEN=Zq-arg32\nFROM mcr.microsoft.com/playwright:latest\n"
    "ENV PASSWORD Zq-env33\n",
    "features/in.feature": """Feature: Entering
  Scenario Outline: enters
    Given I enter the password "Zq-step34"
    Examples:
      | user | password   |
      | ann  | Zq-cell-35 |
      # suitewise-disable-next-line WAIT-001
""",
}
REPORT = """<testsuites><testsuite hostname="Zq-plain1">
<testcase name="with Zq-there5" classname="a.spec.ts"><flakyFailure>Zq-error39</flakyFailure></testcase>
</testsuite></testsuites>"""
COMMANDS = [
    *(f"check --format {form}" for form in ("text", "json", "sarif", "github")),
    *(f"check {path}" for path in FILES if path != "package.json"),
    "check --diff",
    "hook",
    *(f"{command}{flag}" for command in ("score", "audit") for flag in ("", " --html out.html")),
    "score --json",
    "audit --json",
    "preflight tests/a.spec.ts",
    "preflight --json features/in.feature",
    "scan --json",
    "runs run.xml",
    "runs --json --clear run.xml",
    "suppressions",
    "suppressions --json",
    "quality report",
    "quality similar tests/a.spec.ts:3",
    "quality evidence tests/a.spec.ts:3",
]


def passwords_in(text):
    return sorted(set(re.findall(r"Zq[^\s'\"]{0,14}", text)))


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    root = init_repository(tmp_path_factory.mktemp("shop"))
    git(root, "commit", "--quiet", "--allow-empty", "-m", "Begin")
    git(write_files(root, FILES), "add", "-A")
    (root / "run.xml").write_text(REPORT)
    return root


@pytest.mark.parametrize("command", COMMANDS)
def test_the_command_line(suite, command):
    done = suitewise(*command.split(), cwd=suite)
    assert done.code != 2, done.err
    page = (suite / "out.html").read_text() if "--html" in command else ""
    assert done.out + done.err
    assert passwords_in(done.out + done.err + page) == []


def test_every_way_is_on_a_line_that_is_shown_and_the_rest_stays_legible(suite):
    report = suitewise("check", "--json", cwd=suite).json
    lines = {one["line"] for one in report["findings"] if one["path"] == "tests/a.spec.ts"}
    assert lines >= {4 + 3 * number for number in range(len(WAYS))}
    assert report["skipped"] == []
    text = suitewise("check", cwd=suite).out
    for kept in ("user: 'root', pw: '*************'", "first: 'guest'", "E2E_PASSWORD: *********"):
        assert kept in text


def test_the_editor(suite):
    with Editor(suite) as editor:
        for name in FILES:
            editor.open(suite / name)
            if "-disable" in FILES[name]:
                assert editor.hover(suite / name, "suitewise-dis|able")
        assert passwords_in(json.dumps(editor.received)) == []


async def test_an_agent(suite):
    async with mcp_client(suite) as client:
        results = [
            await call(client, "scan"),
            await call(client, "scan", limit=200),
            await call(client, "review_snippet", code=SPEC, path="tests/c.spec.ts"),
            await call(client, "preflight", path="tests/a.spec.ts"),
        ]
    assert not any("error" in result for result in results)
    assert passwords_in(json.dumps(results)) == []

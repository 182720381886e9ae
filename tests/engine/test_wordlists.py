"""Each word list has a case in which the product says something else once the list is empty."""

import pytest

from suitewise import wordlists
from tests.support.audit import CHECK, CLICK, audit, case, config, cucumber, spec, workflow
from tests.support.checks import report_for
from tests.support.command_line import suitewise
from tests.support.probing import left_out
from tests.support.project import git, init_repository, write_files
from tests.support.quality import comment, quality
from tests.support.scanning import scan


def rule(id):
    def lines(root, files):
        report = report_for(root, {"package.json": "{}", **files}, id)
        return [(each.path, each.range.line, each.severity) for each in report.findings]

    return lines


def shown(root, files):
    return [each.match for each in report_for(root, {"package.json": "{}", **files}).findings]


def signal(id):
    def values(root, files):
        categories = audit(root, files)["categories"]
        signals = (each for category in categories for each in category["signals"])
        return [(each["value"], each["evidence"]) for each in signals if each["id"] == id]

    return values


def skip_reasons(root, files):
    return audit(root, files)["deadTests"]


def addresses(root, files):
    write_files(root, files)
    return suitewise("preflight", "--json", "features", cwd=root).json["checklist"][-1]["findings"]


def evidence(root, files):
    if not (root / ".git").exists():
        git(init_repository(write_files(root, files)), "add", "-A")
        git(root, "commit", "--quiet", "-m", "Fix the cart")
    return quality(root, "evidence", "tests/a.spec.ts:2").out


def scanned(root, files):
    return scan(root, files).document["findings"]


def python_test(name="test_it", body="assert run()", above="", folder="tests"):
    return {f"{folder}/test_{name}.py": f"import pytest\n{above}def {name}():\n    {body}\n"}


def skipped_for(reason):
    return python_test(above=f"@pytest.mark.skip(reason='{reason}')\n")


def body(*statements, above=""):
    return spec(above, case("works", *statements))


def titled(title):
    return spec(case(title))


def hook(statement):
    return spec(f"test.beforeEach(async ({{ page, request }}) => {{ {statement} }});\n", case())


def steps(*lines, above="", times=1):
    scenario = f"{above}Scenario: Buying\n" + "".join(f"  {line}\n" for line in lines)
    return cucumber(scenario * times, "Then('it works', () => expect($('h1')).toHaveText('A'));\n")


def noted(note):
    return spec(comment((4, 1, 4, 4), note), case())


def helper(path, text="export async function open(app) { await app.start(); }\n"):
    """A test that asserts nothing, unless the helper does."""
    return {
        **body("await open();", above=f"import {{ open }} from '../{path}';\n"),
        f"{path}.ts": text,
    }


def under_test_dir(folder, text):
    return {**config(f"testDir: './{folder}'"), f"{folder}/nap.ts": text + NAP}


def named_config(name):
    return {name: config()["playwright.config.ts"], **spec(case())}


def money(subject, title="tax"):
    return spec(case(title, f"await expect(page.getByTestId('{subject}')).toBeVisible();"))


def uploading(step):
    return {**spec(case()), **workflow("run: npx playwright test", step)}


def twice(*statements, above=""):
    return spec(above, case("one", *statements, CHECK), case("two", *statements, CHECK))


NAP = "export async function nap(page) { await page.waitForTimeout(500); }\n"
PASSWORD = "await page.getByLabel('Password').fill('%s');"
SIGN_IN = "await page.getByLabel('Password').fill(process.env.PW); await page.click('#login');"
SIGN_UP = (
    "await page.getByLabel('Username').fill('ann');",
    "await page.getByText('Register').click();",
)
SKIPPED = case(head="test.skip")
NO_CHECK, SLEEPS, SECRET, LEFT = rule("ASR-001"), rule("WAIT-001"), rule("ISO-101"), rule("ISO-003")
LOOSE, ACCOUNTS, CLEAN_UP = (
    signal("loose-amounts"),
    signal("shared-accounts"),
    signal("inline-clean-up"),
)

CASES = {
    "OTHER_TOOLS": (SLEEPS, under_test_dir("e2e", "import 'vitest';\n")),
    "OTHER_TOOLS_GLOBALS": (SLEEPS, under_test_dir("e2e", "cy.visit('/');\n")),
    "APPLICATION_PACKAGES": (SLEEPS, under_test_dir("e2e", "import 'react';\n")),
    "APPLICATION_FOLDERS": (NO_CHECK, helper("src/start")),
    "MAY_ASSERT": (NO_CHECK, helper("src/start", "import { verify } from 'checks';\nexport function open() { verify(ready); }\n")),
    "SOURCE_FOLDERS": (SLEEPS, {**config("testDir: './src'"), "src/nap.ts": "export async function nap() { await new Promise(r => setTimeout(r, 500)); }\n"}),
    "SUITE_FOLDERS": (NO_CHECK, helper("src/e2e/start")),
    "TEST_FOLDERS": (evidence, {**body("await page.getByText('Restore item').click();"), "e2e/cart.ts": "Restore item"}),
    "CLEARING_AWAY": (left_out, spec("async function closeToast(page) { await page.getByText('x').click(); }\n" + case("works", f"{CLICK} await closeToast(page); {CHECK}"))),
    "MOCKS": (signal("credentials"), spec(case("works", PASSWORD % "Tr0ub4dor&3"), name="mocks/a.spec.ts")),
    "BASELINE_FOLDERS": (signal("baselines"), {**body("await expect(page).toHaveScreenshot();"), "golden/a.png": ""}),
    "SETUP": (NO_CHECK, spec(case("works", CLICK), name="tests/auth.setup.ts")),
    "PREPARING": (NO_CHECK, {**config("projects: [{ name: 'auth', testDir: 'first' }, { name: 'web', testDir: 'tests', dependencies: ['auth'] }]"), **spec(case("works", CLICK), name="first/a.spec.ts")}),
    "TOOL_FOLDERS": (SLEEPS, {"scripts/nap.ts": NAP}),
    "BASE_CONFIGS": (rule("CI-101"), named_config("playwright.base.config.ts")),
    "LOCAL_CONFIGS": (rule("CI-101"), named_config("playwright.local.config.ts")),
    "REFUSALS": (SECRET, spec(case("rejects it", PASSWORD % "Tr0ub4dor&3"))),
    "PLACEHOLDERS": (signal("placeholders"), titled("dummy test")),
    "SKIP_TAGS": (signal("skipped"), steps("Then it works", above="@wip\n")),
    "LIVE_SERVICE_TAGS": (signal("live-services"), titled("ships @external")),
    "DEVICE_PRESETS": (signal("mobile-project"), {**spec(case()), **config("projects: [presets.tabletWebkit]")}),
    "FAILURES": (signal("failure-paths"), titled("a declined card")),
    "EDGES": (signal("edge-cases"), titled("the longest name")),
    "CRITICAL": (signal("critical-skips"), spec(case(), case("checkout", head="test.skip"))),
    "SUMS": (LOOSE, money("price")),
    "MONEY": (signal("exact-amounts"), titled("the invoice")),
    "AMOUNTS": (LOOSE, money("balance")),
    "ABOUT_MONEY": (LOOSE, money("price-button")),
    "COMPLIANCE": (LOOSE, money("disclaimer", "works")),
    "ABOUT_SIGN_IN": (signal("ui-sign-ins"), spec(case("the session ends", SIGN_IN))),
    "MOBILE": (signal("mobile-behaviour"), {**titled("the mobile menu"), **config("use: { isMobile: true }")}),
    "ACCESSIBILITY": (signal("accessibility-checks"), steps("Then the page meets WCAG")),
    "KEYBOARD": (signal("keyboard"), spec(case("shortcuts", "await page.keyboard.press('Tab');"))),
    "OVERLAYS": (signal("focus"), titled("the modal opens")),
    "PROVIDERS": (signal("live-services"), body("await page.goto('https://checkout.stripe.com');")),
    "MISSPELLED": (signal("titles"), titled("shoud work")),
    "CHECKING": (NO_CHECK, body("await verifyCart(page);", above="import { verifyCart } from 'shop-kit';\n")),
    "ASSERTION_PACKAGES": (NO_CHECK, body("ok(ready);", above="import { ok } from 'assert';\n")),
    "VISUAL_PACKAGES": (signal("comparisons"), body("await percy(page);", above="import percy from '@percy/playwright';\n")),
    "JUDGING_PACKAGES": (NO_CHECK, body("await playAudit({ page });", above="import { playAudit } from 'playwright-lighthouse';\n")),
    "ACCESSIBILITY_SCANS": (signal("accessibility-checks"), body("await axeUtils.audit();")),
    "PAUSING": (signal("sleeps"), cucumber("Scenario: A\n  When I rest\n", "When('I rest', async () => { await utils.sleep(500); });\n")),
    "SLEEPING": (SLEEPS, body("await settle(page, 500);", above="async function settle(page, ms) { await page.reload(); await page.waitForTimeout(ms); }\n")),
    "STARTING": (SLEEPS, body("await player.play();", "await page.waitForTimeout(500);", "await player.pause();")),
    "STOPPING": (SLEEPS, body("await player.play();", "await page.waitForTimeout(500);", "await player.pause();")),
    "SLEEP_PACKAGES": (SLEEPS, body("await delay(500);", above="import delay from 'delay';\n")),
    "LOGGERS": (SLEEPS, body("await nap(page);", above="async function nap(page, ms = 500) { console.log(ms); await page.waitForTimeout(ms); }\n")),
    "STANDARD_GLOBALS": (NO_CHECK, body(CLICK, "console.log('done');")),
    "STANDARD_METHODS": (NO_CHECK, body(CLICK, "const name = given.trim();", above="let given;\n")),
    "BROWSER_GLOBALS": (rule("HLT-107"), body("await page.evaluate(() => location.href);", above="const location = 'Oslo';\n")),
    "CONVERSIONS": (rule("ASR-106"), body("expect(parseFloat(await page.getByRole('alert').innerText())).toBe(2);")),
    "TIDYING": (NO_CHECK, body(CLICK, "await page.waitForURL('/done');", "await page.close();")),
    "ANSWERING_A_REQUEST": (SLEEPS, spec("export async function slow(route) { await new Promise(r => setTimeout(r, 500)); await route.continue(); }\n", case())),
    "COLLECTING": (rule("WAIT-005"), body("const rows = [];", "while (true) { const row = await page.title(); if (!row) break; rows.push(row); }")),
    "CHANGING_A_COLLECTION": (rule("ISO-001"), spec("const ids = [];\n", case("one", "ids.push(1);"), case("two", "expect(ids[0]).toBe(1);"))),
    "RECORDING_A_FAILURE": (rule("ASR-103"), body("const errors = [];", f"try {{ {CHECK} }} catch (error) {{ errors.push(error); }}")),
    "WAITING": (rule("ASR-103"), body("await waitForDone(page);", above=f"async function waitForDone(page) {{ try {{ {CHECK} }} catch {{}} }}\n")),
    "CREATING": (LEFT, hook("await createOrder();")),
    "NO_RECORD": (LEFT, hook("await createServer();")),
    "NO_CHANGE": (LEFT, hook("await request.post('/search');")),
    "SESSIONS": (LEFT, hook("await request.post('/login');")),
    "SIGN_IN": (signal("ui-sign-ins"), body(SIGN_IN)),
    "IDENTITIES": (rule("ISO-004"), body(*SIGN_UP)),
    "ACCOUNT_FIELDS": (ACCOUNTS, twice("await page.getByLabel('User ID').fill('ann');", SIGN_IN)),
    "ACCOUNT_PARAMETERS": (ACCOUNTS, twice("await login(page, 'ann');", above=f"async function login(page, account) {{ {SIGN_IN} }}\n")),
    "SUBMITTING_A_NEW_RECORD": (rule("ISO-004"), body(*SIGN_UP)),
    "OUTCOMES": (CLEAN_UP, steps("Then it works", "And I see that the order was deleted")),
    "CLEAN_UP": (CLEAN_UP, steps("Then it works", "And I delete the order")),
    "VIEW_STATE": (CLEAN_UP, steps("Then it works", "And I delete the filter")),
    "GOING": (addresses, steps('Given I visit "https://shop.test"')),
    "WAITING_A_WHILE": (signal("sleeps"), steps("When I wait 5 seconds")),
    "BEFORE_AN_ACCOUNT": (ACCOUNTS, steps('Given I log in as "ann" with her password', times=2)),
    "BASKETS": (signal("broken-steps"), steps('When I add "Tea" to the cart', 'And I remove "Jam" from the cart')),
    "TEST_RUNS": (signal("runs-in-ci"), {**spec(case()), **workflow("run: make e2e")}),
    "NO_TEST_RUN": (signal("runs-in-ci"), {**spec(case()), **workflow("run: make e2e-lint")}),
    "PUBLISHING": (signal("results-published"), uploading("uses: actions/upload-artifact@v4")),
    "PUBLISHING_ONLY_RESULTS": (signal("report-published"), uploading("{ uses: dorny/test-reporter@v1, if: always() }")),
    "REPORT_FOLDERS": (signal("results-published"), uploading("run: 'true'\n  keep:\n    steps:\n      - { uses: actions/upload-artifact@v4, with: { path: playwright-report } }")),
    "PASSWORDS": (signal("ui-sign-ins"), body(SIGN_IN)),
    "SECRETS": (SECRET, body(PASSWORD % "Tr0ub4dor&3")),
    "SESSION_KEYS": (signal("stored-session"), body("await page.context().addCookies([{ name: 'sid', value }]);")),
    "ABOUT_A_SECRET": (SECRET, body("await request.post('/users', { data: { passwordHint: 'Tr0ub4dor&3' } });")),
    "SHORT_FOR_PASSWORD": (shown, body("page.goto('/?pw=Tr0ub4dor');")),
    "NO_SECRET": (SECRET, body(PASSWORD % "correct")),
    "NEAR_A_SECRET": (scanned, skipped_for("needs pin 4711")),
    "FIXES": (evidence, spec(case())),
    "JUDGING_ACTIONS": (rule("CI-102"), spec(case()) | workflow("run: npx playwright test || true", "uses: mikepenz/action-junit-report@v5")),
    "BUILD_FOLDERS": (NO_CHECK, {**body("await open();", above="import { open } from 'kit';\n"), "package.json": '{"workspaces": ["kit"]}', "kit/package.json": '{"name": "kit", "main": "dist/open.js"}', "kit/src/open.ts": "export function open() {}\n"}),
    "MADE_UP": (SECRET, body(PASSWORD % "my-test-password")),
    "NO_REAL_ACCOUNT": (signal("credentials"), body("await page.goto('/register');", PASSWORD % "Tr0ub4dor&3")),
    "PLAINLY_WRONG": (SECRET, body(PASSWORD % "wrong-one-1")),
    "LINTERS": (rule("HLT-102"), spec("// eslint-disable-next-line no-console, playwright/no-skipped-test, playwright/expect-expect\n", SKIPPED)),
    "NO_REASON": (skip_reasons, cucumber("# TODO\n@skip\nScenario: A\n  When I rest\n")),
    "NO_TICKET": (rule("HLT-102"), spec(case("reads UTF-16", head="test.skip"))),
    "BASELINES": (signal("update-workflow"), {**body("await expect(page).toHaveScreenshot();"), "README.md": "Run `make update-baselines`."}),
    "DOCUMENTATION": (rule("HLT-103"), spec("// Example:\n// test('adds', async () => {\n// });\n", case())),
    "LAYOUT": (rule("QLT-105"), noted("Only the layout")),
    "LOWER_LEVELS": (rule("QLT-105"), noted("A unit test has it")),
    "VAGUE": (rule("QLT-105"), noted("Covered by other tests")),
    "SUBMITTING": (rule("WAIT-109"), body("await page.getByText('Save').click();", "await page.reload();")),
    "NOT_SUBMITTING": (rule("WAIT-109"), body("await page.getByRole('link', { name: 'Create' }).click();", "await page.reload();")),
    "LOADING": (rule("ASR-108"), body("await page.goto('/');", "await expect(page.getByRole('progressbar')).toBeHidden();")),
    "BY_A_PERSON": (rule("HLT-104"), body("console.log('Solve the captcha');", "await page.pause();")),
    "CHORES": (rule("ASR-103"), body("try { await dismissTour(page); } catch {}", above=f"async function dismissTour(page) {{ {CHECK} }}\n")),
    "GIVING_ACCESS": (SECRET, body("await page.request.post('/a', { data: { accessToken: 'QWERTZ' } });")),
    "SPEED": (rule("WAIT-111"), spec("test('opens instantly', async ({ page }) => { await page.click('a'); await page.getByText('Hi').waitFor({ timeout: 500 }); });")),
    "LEAVING": (rule("ASR-109"), body("await prepare();", "await page.getByText('Cancel').click();")),
    "TEST_CODE_FOLDERS": (scanned, {"tests/helper.py": "x = 1\n"}),
    "SIDE_FOLDERS": (scanned, {"examples/shop.py": "x = 1\n"}),
    "VENDORED_FOLDERS": (scanned, {"third_party/shop.py": "x = 1\n"}),
    "SNAPSHOT_FOLDERS": (scanned, {**python_test(), "tests/golden/cart.json": "{}"}),
    "DATA_FOLDERS": (scanned, {**python_test(), "tests/fixtures/cart.json": "{}"}),
    "BENCHMARK_FOLDERS": (scanned, python_test(folder="tests/benchmarks")),
    "SLOW_SCRIPTS": (scanned, {"package.json": '{"scripts": {"test:integration": "jest"}}', "a.test.js": "it('adds', () => {});\n"}),
    "PAGE_REPORTERS": (signal("html-report"), {**spec(case()), **config("reporter: 'html'")}),
    "NO_WEBDRIVER": (signal("sleeps"), {"wdio.conf.js": "exports.config = {};", "a.js": "it('a', async () => { await browser.url('/'); });", "b.js": "import 'jquery';\nasync function nap() { await browser.pause(500); }"}),
    "E2E_PLACES": (scanned, python_test(folder="acceptance")),
    "INTEGRATION_PLACES": (scanned, python_test(folder="functional")),
    "SIDE_SCRIPTS": (scanned, {"package.json": '{"scripts": {"test:watch": "jest"}}', "a.test.js": "it('adds', () => {});\n"}),
    "ASSERTING_NAMES": (scanned, python_test(body="verify_total()")),
    "SIGN_IN_PATHS": (scanned, {"login.py": "def run():\n" + "    step()\n" * 20}),
    "PAYMENT_PATHS": (scanned, {"billing.py": "def run():\n" + "    step()\n" * 20}),
    "ERROR_TITLES": (scanned, {path: text for n in range(10) for path, text in python_test(f"test_rejects_{n}").items()}),
    "ONLY_RUNS": (scanned, python_test("test_does_not_raise", "run()")),
    "KNOWN_FAULTS": (scanned, skipped_for("broken on Windows")),
    "FLAKINESS": (scanned, skipped_for("intermittent")),
}  # fmt: skip


def test_every_list_has_a_case():
    lists = {name for name, each in vars(wordlists).items() if isinstance(each, wordlists.Words)}
    assert lists == CASES.keys()


@pytest.mark.parametrize("name", CASES)
def test_the_list_changes_what_is_reported(name, tmp_path, monkeypatch):
    observe, files = CASES[name]
    with_list = observe(tmp_path, files)
    monkeypatch.setattr(wordlists, name, wordlists.Words(""))
    without = observe(tmp_path, files)
    assert without != with_list
    # Otherwise the difference may be that of a second run, and none of the list's.
    monkeypatch.undo()
    assert observe(tmp_path, files) == with_list

"""Each red flag that code can show, and the look-alikes that must not raise one."""

import pytest

from tests.support.audit import (
    CHECK,
    CLICK,
    audit,
    case,
    category,
    cited,
    config,
    cucumber,
    signal,
    spec,
    workflow,
)

A, FEATURE, STEPS = "tests/a.spec.ts", "features/shop.feature", "steps/shop.steps.js"
HOOK = "test.beforeEach(async ({ page }) => { %s });\n"
TOTAL = "page.getByTestId('order-total')"
THEN = "Then('it works', async () => { await expect($('h1')).toHaveText('Done'); });\n"
LOGIN = (
    "async function login(page, username, password) {"
    " await page.getByLabel('User').fill(username);"
    " await page.getByLabel('Password').fill(password); }\n"
)
AS_ANN = "await login(page, 'ann', process.env.PASSWORD);"
SCAN = "expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);"
AXE = "import AxeBuilder from '@axe-core/playwright';\n"


def scenario(*steps, title="Buying", above=""):
    return f"{above}Scenario: {title}\n" + "".join(f"  {step}\n" for step in steps)


def page_object(name, body):
    text = f"class {name} {{\n{body}}}\nmodule.exports = new {name}();\n"
    return {f"pages/{name}.js": text}


OPEN = "  async open() { await browser.url('/'); }\n"
SHARDED = {"package.json": '{"scripts": {"e2e": "playwright test --shard=1/4"}}'}
FLAGS = [
    ("critical-skips", cucumber(scenario("Then it works", title="Checkout", above="@skip\n") + scenario("Then it works"), THEN), [f"{FEATURE}:3"]),
    ("placeholders", cucumber(scenario("Then it works", title="Dummy scenario"), THEN), [f"{FEATURE}:2"]),
    ("placeholders", spec(case(), "test('later', async () => {});\n"), [f"{A}:5"]),
    ("boolean-assertions", cucumber(scenario("Then it works"), "Then('it works', async () => {\nexpect(await $('a').isDisplayed()).toBe(true);\nexpect(text.includes(MESSAGE)).to.be.true;\n});"), [f"{STEPS}:3", f"{STEPS}:4"]),
    ("cannot-fail", cucumber(scenario("When I buy"), "When('I buy', async () => { await $('a').click(); });"), [f"{FEATURE}:2"]),
    ("flags", spec(case("tax", "let flag = false;", "if (price === 5) flag = true;", "expect(flag).toBe(true);")), [f"{A}:5"]),
    ("tolerances", spec(case("tax", "let flag = false;", "if (difference === 0.01) flag = true;", "expect(flag).toBe(true);")), [f"{A}:4"]),
    ("loose-amounts", spec(case("a", "expect(text.includes(COMPLIANCE_MSG)).toBe(true);", "expect(price).toBeGreaterThan(0);", f"await expect({TOTAL}).toBeVisible();")), [f"{A}:3", f"{A}:4", f"{A}:5"]),
    ("long-tests", cucumber(scenario(*["Then it works"] * 21), THEN), [f"{FEATURE}:2"]),
    ("huge-page-objects", cucumber(scenario("Then it works"), THEN) | page_object("ShopPage", OPEN + "\n" * 1000), ["pages/ShopPage.js:1"]),
    ("commented-steps", cucumber(scenario("Then it works", "# And I pay", "# When this fails, ask."), THEN), [f"{FEATURE}:4"]),
    ("commented-steps", spec(case("a", f"// {CLICK}", "// await the reply, then go on", CHECK)), [f"{A}:3"]),
    ("inline-clean-up", cucumber(scenario("Then it works", "And I clear the cart"), THEN), [f"{FEATURE}:4"]),
    ("inline-clean-up", spec(case("a", CHECK, "await request.delete('/orders/1');")), [f"{A}:4"]),
    ("credentials", cucumber(scenario('Given I log in with "ann" and "hunter2x"', 'And the password "wrong-one"', "And these users:", "| name | password |", "| bob | Pa55word |")), [f"{FEATURE}:3", f"{FEATURE}:7"]),
    ("credentials", cucumber(scenario("Then it works"), "Then('it works', async () => {\nawait $('#password').setValue('hunter2x');\n});"), [f"{STEPS}:3"]),
    ("credentials", cucumber(scenario("Then it works"), "Then('it works', async function () {\nawait this.shop.login('ann', 'hunter2x');\n});"), [f"{STEPS}:3"]),
    ("fixed-data", spec("const sku = '10442';\nconst otherSku = process.env.SKU ?? '7';\n", case()), [f"{A}:2"]),
    ("fixed-data", cucumber(scenario('Given I add SKU "10442"')), [f"{FEATURE}:3"]),
    ("navigating-setup", spec(HOOK % "await page.goto('/');", case()), [f"{A}:2"]),
    ("ui-setup", spec(HOOK % CLICK, case()), [f"{A}:2"]),
    ("shared-accounts", spec(LOGIN, case("a", AS_ANN, CHECK), case("b", AS_ANN, CHECK)), [f"{A}:4"]),
    ("sleeps", cucumber(scenario("When I wait for 120 seconds", "And I wait up to 5 seconds"), "When('I wait for {int} seconds', async (n) => { await browser.pause(n * 1000); });\nBefore(async () => { await wait(WaitTime.LARGE); });"), [f"{FEATURE}:3", f"{STEPS}:3"]),
    ("live-services", cucumber(scenario("Then it works", above="@PaypalDependent\n") + scenario("Then it works", above="@independent\n"), THEN), [f"{FEATURE}:3"]),
    ("live-services", spec(case("a", "await page.goto('https://www.paypal.com/pay');", CHECK)), [f"{A}:2"]),
    ("shared-state", spec("let id;\n", case("a", "id = 1;", CHECK), case("b", "expect(id).toBe(1);")), [f"{A}:2"]),
    ("silent-mobile-pages", cucumber(scenario("Then it works"), THEN) | page_object("MobileCartPage", OPEN), ["pages/MobileCartPage.js:1"]),
    ("small-screen", cucumber(scenario("Then it works", above="@desktop @mobile\n"), THEN), [f"{FEATURE}:3"]),
    ("mobile-behaviour", spec(case("a @desktop @mobile")) | config("use: devices['Pixel 7']"), ["playwright.config.ts:2"]),
    ("untracked-skips", cucumber(scenario("Then it works", above="@skip\n") + scenario("Then it works", above="@skip @SHOP-12\n"), THEN), [f"{FEATURE}:3"]),
    ("titles", spec(case("saves sucessfully")), [f"{A}:2"]),
    ("broken-steps", cucumber(scenario("Then it works", "And it works", "And it flies"), THEN), [f"{FEATURE}:5"]),
    ("broken-steps", cucumber(scenario('Given I add "Pen" to the cart', 'When I remove "Ink" from the cart')), [f"{FEATURE}:4"]),
    ("commented-tests", cucumber(scenario("Then it works", "# Scenario: Old", "#   Then it works"), THEN), [f"{FEATURE}:4"]),
    ("focused", spec(case(head="test.only")), [f"{A}:2"]),
    ("ignored-failures", cucumber(scenario("Then it works"), THEN) | {"package.json": '{"scripts": {"test": "wdio run wdio.conf.js"}}', "Jenkinsfile": "node {\n  sh 'npm test || true'\n}\n"}, ["Jenkinsfile:2"]),
    ("runs-in-ci", spec(case()) | workflow("run: npm run types") | {"package.json": '{"scripts": {"types": "npx tsc -p e2e"}}'}, [".github/workflows/e2e.yml:1"]),
    ("ui-sign-ins", spec("import { idamPage, api } from '@acme/testing';\n", case("a", "await idamPage.login(user);", CHECK), case("b", "await api.login(user);", CHECK)), [f"{A}:4"]),
    ("results-published", spec(case()) | workflow("run: npx playwright test"), [".github/workflows/e2e.yml:5"]),
    ("report-published", spec(case()) | {".gitlab-ci.yml": "e2e:\n  script: npx playwright test\n  artifacts:\n    paths: [playwright-report]\n"}, [".gitlab-ci.yml:3"]),
    ("fused-scans", spec(AXE, case("changes the shopping method", CLICK, SCAN, CHECK)), [f"{A}:3"]),
    ("focus", spec(case("opens the modal")), [f"{A}:2"]),
    ("ui-sign-ins", cucumber(scenario("Given I login with valid username and password")), [f"{FEATURE}:3"]),
    ("repeated-setup", spec(HOOK % CLICK, case()) | spec(HOOK % CLICK, case(), name="tests/b.spec.ts"), [f"{A}:2", "tests/b.spec.ts:2"]),
    ("uncompared", spec(case("a", "await page.screenshot();", CHECK)), [f"{A}:3"]),
    ("update-workflow", spec(case("a", "await expect(page).toHaveScreenshot();")), [f"{A}:3"]),
    ("trace", spec(case()) | config("use: { trace: 'on-first-retry', screenshot: 'on' }"), ["playwright.config.ts:2"]),
    ("trace", spec(case()) | config("use: { trace: { mode: 'on-first-retry' }, screenshot: 'on' }"), ["playwright.config.ts:2"]),
    ("trace", spec(case()) | config("use: { trace: { mode: process.env.CI ? 'off' : 'on' }, screenshot: 'on' }"), ["playwright.config.ts:2"]),
    ("parallel", spec(case()) | config("workers: 1") | workflow("run: cd api && npm run e2e") | SHARDED | {"api/package.json": '{"scripts": {"e2e": "playwright test"}}'}, ["playwright.config.ts:2"]),
    ("video", spec(case()) | config("use: { trace: 'on', video: 'off' }"), ["playwright.config.ts:2"]),
]  # fmt: skip


@pytest.mark.parametrize(("id", "files", "places"), FLAGS, ids=[flag[0] for flag in FLAGS])
def test_a_red_flag_is_cited_where_it_stands(tmp_path, id, files, places):
    document = audit(tmp_path, files)
    assert signal(document, id)["score"] < 5
    assert cited(document, id) == places


JENKINS = "pipeline {\n stages { stage('e2e') { steps { sh 'npx playwright test' } } }\n post { always { archiveArtifacts 'playwright-report/**' } }\n}\n"
HARMLESS = [
    ("inexact-assertions", spec(case("a", "await expect(page.getByText('Paid')).toBeVisible();", "await expect(page.getByRole('dialog')).toBeHidden();", "expect(order.isPaid).toBe(true);"))),
    ("skipped", spec(case("a", "test.skip(process.platform === 'win32', 'no pipes');", CHECK))),
    ("skipped", cucumber(scenario("Then it works", above='@skip(browserName="firefox")\n'), THEN)),
    ("placeholders", spec(case("todo"))),
    ("inline-clean-up", spec(case("deletes an order", CHECK, "await request.delete('/orders/1');"))),
    ("credentials", cucumber(scenario('Given the password "<password>"', 'And the password "ADMIN_PASSWORD"', 'Then I see "Password is required"'))),
    ("live-services", spec(case("a @PaypalDependent", "await page.route('**/paypal', (r) => r.abort());", CHECK))),
    ("ui-setup", cucumber(scenario("Then it works"), THEN + "Before(function () { this.page.on('console', (m) => m.type()); });")),
    ("placeholders", spec(*(case(f"test {n}") for n in range(3)))),
    ("runs-in-ci", cucumber(scenario("Then it works"), THEN) | workflow("run: npm test") | {"package.json": '{"scripts": {"test": "npm run bdd", "bdd": "tsx bin/cucumber.js"}}'}),
    ("runs-in-ci", spec(case()) | workflow("run: ./scripts/run-e2e.sh")),
    ("runs-in-ci", spec(case()) | workflow("run: npm run ci") | {"package.json": '{"scripts": {"ci": "turbo run build && turbo run test:e2e"}}'}),
    ("accessibility-scan", spec("import { axeUtils } from '@acme/testing';\n", case("a11y", "await axeUtils.audit();"))),
    ("stored-session", spec(case("a", "await page.addInitScript((t) => localStorage.setItem('access_token', t), token);", CHECK))),
    ("loose-amounts", spec(case("refund", "await expect(page.locator('#refund-spinner')).toBeVisible();", f"await expect({TOTAL}).toHaveText('$5.00');"))),
    ("report-published", spec(case()) | {"Jenkinsfile": JENKINS}),
    ("parallel", spec(case()) | config()),
    ("trace", spec(case()) | config("retries: 1, use: { trace: 'on-first-retry' }")),
    ("parallel", spec(case()) | config("workers: 1") | workflow("run: npx playwright test --shard=1/4")),
    ("parallel", spec(case()) | config("workers: 1") | workflow("run: pnpm --filter web e2e") | SHARDED),
    ("parallel", spec(case()) | config("workers: 1") | workflow("run: cd web && npm run e2e") | {"web/package.json": SHARDED["package.json"]}),
    ("trace", spec(case()) | config("use: { trace: 'retain-on-failure-and-retries' }")),
    ("trace", spec(case()) | config("use: { trace: { mode: process.env.CI ? 'on' : 'off' } }")),
]  # fmt: skip


@pytest.mark.parametrize(("id", "files"), HARMLESS, ids=[each[0] for each in HARMLESS])
def test_a_look_alike_raises_nothing(tmp_path, id, files):
    assert signal(audit(tmp_path, files), id)["score"] == 5


def test_tests_of_signing_in_may_sign_in(tmp_path):
    document = audit(
        tmp_path, spec(LOGIN, case("logs in", AS_ANN, CHECK), case("logs out", AS_ANN, CHECK))
    )
    assert category(document, 12)["score"] is None
    assert cited(document, "shared-accounts") == []


@pytest.mark.parametrize(("name", "score"), [("theme", None), ("session", 5)])
def test_only_a_session_cookie_is_a_stored_session(tmp_path, name, score):
    files = spec(case("a", f"await page.context().addCookies([{{ name: '{name}' }}]);", CHECK))
    assert category(audit(tmp_path, files), 12)["score"] == score


def test_a_ci_system_that_cannot_be_read_is_not_scored_as_missing(tmp_path):
    found = category(audit(tmp_path, spec(case()) | {".drone.star": ""}), 9)
    assert found["score"] is None and ".drone.star" in found["notApplicable"]


def test_steps_lead_through_the_world_into_page_objects(tmp_path):
    typing = "  async signIn(secret) { await $('#password').setValue(secret); }\n"
    steps = r"Given(/^I am (\w+)$/i, async function (name) { await this.loginPage.signIn(name); });"
    outline = "Scenario Outline: Buying\n  Given i am <who>\n  Examples:\n  | who |\n  | ann |\n"
    document = audit(tmp_path, cucumber(outline, steps) | page_object("LoginPage", typing))
    assert document["runner"] == "WebdriverIO with Cucumber"
    assert cited(document, "ui-sign-ins") == [f"{FEATURE}:3"]
    assert category(document, 13)["score"] is None


def test_playwright_bdd_steps_may_be_decorators_in_any_language(tmp_path):
    steps = """import { Fixture, Given } from 'playwright-bdd/decorators';
import type { Page } from '@playwright/test';
export class Shop {
  constructor(private page: Page) {}
  @Given('ich kaufe {int} Buch/Bücher in {colour}')
  async buy() { await this.page.getByRole('button').click(); }
}
"""
    feature = "# language: de\nFunktionalität: Laden\nGrundlage:\n  Angenommen ich kaufe 2 Bücher in rot\nSzenario: Kauf\n  Wenn ich kaufe 1 Buch in blau\n"
    document = audit(tmp_path, config() | {"steps/shop.ts": steps, FEATURE: feature})
    assert document["runner"] == "playwright-bdd"
    assert cited(document, "ui-setup") == [f"{FEATURE}:3"]
    assert "failure-paths" not in [each["id"] for each in category(document, 1)["signals"]]


def test_webdriverio_specs_for_mocha(tmp_path):
    text = """describe('cart', () => {
  beforeEach(async () => { await browser.url('/'); });
  it('adds', async () => { await browser.pause(300); await expect($('b')).toHaveText('1'); });
  it.skip('removes', async () => { await $('a').click(); });
});
"""
    document = audit(tmp_path, {"wdio.conf.js": "exports.config = {};", "specs/cart.js": text})
    assert (document["runner"], document["tests"]) == ("WebdriverIO", 2)
    assert cited(document, "sleeps") == ["specs/cart.js:3"]
    assert [test["title"] for test in document["deadTests"]] == ["removes"]


def test_a_commented_test_keeps_a_title_with_an_escaped_quote(tmp_path):
    files = spec(case(), "// test('Ann\\'s cart', async () => {\n// });\n")
    assert [test["title"] for test in audit(tmp_path, files)["deadTests"]] == ["Ann's cart"]


@pytest.mark.parametrize("pattern", [r"/^(a|a)+$/", r"/((a{999}){999}){999}/", r"/(?<!/"])
def test_a_pattern_that_cannot_be_used_is_listed_and_the_others_still_match(tmp_path, pattern):
    steps = f"Given({pattern}, async () => {{}});\n{THEN}"
    document = audit(tmp_path, cucumber(scenario(f"Given {'a' * 60}!", "Then it works"), steps))
    [skipped] = document["skipped"]
    assert skipped["path"] == STEPS and "pattern on line 2" in skipped["reason"]
    assert cited(document, "broken-steps") == []
    assert "What 1 Gherkin step with no known definition would do" in document["notMeasured"]


FULFIL = "await page.route('**/me', (route) => route.fulfill({ json: { token: 'k3y-991-zq' } }));"
POST = "await request.post('/auth', { form: { password: 'hunter2x' } });"


@pytest.mark.parametrize(
    ("files", "score"),
    [
        (spec(case("a", FULFIL, CHECK)), 5),
        (spec(case("a", POST, CHECK), name="mock-api/a.spec.ts"), 4),
        (spec(case("a", FULFIL, POST, CHECK)), 2),
    ],
)
def test_a_mocks_password_is_a_minor_gap(tmp_path, files, score):
    assert category(audit(tmp_path, files), 5)["score"] == score


def test_projects_from_a_package_are_known_by_their_names(tmp_path):
    projects = "{ ...presets.chrome, retries: 1 }, presets.firefox, { ...presets.tabletWebkit }"
    document = audit(tmp_path, spec(case()) | config(f"projects: [{projects}]"))
    assert signal(document, "browser-engines")["value"] == 3
    assert cited(document, "mobile-project") == ["playwright.config.ts:2"]


def test_projects_that_are_out_of_sight_are_not_called_missing(tmp_path):
    document = audit(tmp_path, spec(case()) | config("projects: makeProjects()"))
    assert category(document, 16)["score"] is None


def test_a_shop_may_sell_mobile_phones(tmp_path):
    document = audit(tmp_path, spec(case("sorts mobile phones"), case()))
    assert "mobile-depth" not in [each["id"] for each in category(document, 7)["signals"]]


def test_an_image_diff_is_a_comparison(tmp_path):
    diff = case("a", "expect(match(stored, taken, null, 9, 9)).toBe(0);")
    document = audit(tmp_path, spec("import match from 'pixelmatch';\n", diff))
    assert cited(document, "comparisons") == [f"{A}:4"]


def test_cucumber_beside_playwright_is_not_playwright_bdd(tmp_path):
    steps = "const { Then } = require('@cucumber/cucumber');\nThen('it works', () => {});\n"
    files = {FEATURE: "Feature: Shop\n" + scenario("Then it works"), STEPS: steps}
    assert audit(tmp_path, files | spec(case()) | config())["runner"] == "Playwright and Cucumber"


def test_a_critical_gap_is_planned_before_a_slip_that_counts_twice(tmp_path):
    tests = (case(f"case {n}", POST, CHECK) for n in range(3))
    plan = audit(tmp_path, spec(*tests, case("b", f"// {CLICK}", CHECK)))["actionPlan"]
    titles = [step["title"].split()[0] for step in plan]
    assert titles.index("Take") < titles.index("Delete")

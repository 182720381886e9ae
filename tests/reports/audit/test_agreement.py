"""The audit takes a test's facts from the model, and so agrees with `check`."""

import pytest

from tests.support.audit import CHECK, CLICK, audit, case, cited, cucumber, signal, spec

SIGN_IN = "await page.getByRole('button', { name: 'Sign in' }).click();"
STATES = """export const admin = { storageState: 'admin.json' };
export const nobody = { cookies: [], origins: [] };"""


@pytest.mark.parametrize(
    ("options", "percent"),
    [
        ("admin", 50),
        ("{ ...admin, locale: 'de' }", 50),
        ("{ storageState: process.env.STATE }", 50),
        ("{ storageState: { cookies: [{ name: 'sid', value }], origins: [] } }", 50),
        ("{ storageState: nobody }", 0),
        ("{ storageState: { origins: [], cookies: [] } }", 0),
        ("{ storageState: undefined }", 0),
        ("{ locale: 'de' /* no storageState */ }", 0),
    ],
)
def test_a_stored_session_is_known_by_its_value(tmp_path, options, percent):
    head = f"import {{ admin, nobody }} from './states';\ntest.use({options});\n"
    by_form = case("b", "await page.getByLabel('Password').fill(word);", SIGN_IN, CHECK)
    files = spec(head, case()) | spec(by_form, name="tests/b.spec.ts")
    document = audit(tmp_path, files | {"tests/states.ts": STATES})
    assert signal(document, "stored-session")["value"] == percent


@pytest.mark.parametrize(
    ("typing", "signs_in"),
    [
        ("const box = page.getByLabel('Password'); await box.fill(word);", True),
        ("await page.locator('#pass').fill(word);", True),
        ("await page.locator('#second').fill(user.password, { force: true });", True),
        ("await page.getByTestId('no-password').getByLabel('Search').fill(word);", False),
        ("await page.getByLabel('API token').fill(word);", False),
    ],
)
def test_a_password_field_is_known_as_masking_knows_it(tmp_path, typing, signs_in):
    document = audit(tmp_path, spec(case("orders", typing, SIGN_IN, CHECK)))
    ids = {each["id"] for category in document["categories"] for each in category["signals"]}
    assert ("ui-sign-ins" in ids) is signs_in


def test_a_test_that_saves_the_session_may_sign_in(tmp_path):
    form = "await page.getByLabel('Password').fill(word);", SIGN_IN
    saving = case("prepares", *form, "await page.context().storageState({ path: 'a.json' });")
    document = audit(tmp_path, spec(saving, case("orders", *form, CHECK)))
    assert cited(document, "ui-sign-ins") == ["tests/a.spec.ts:8"]


AFTERWARDS = f"test.afterEach(async ({{ page }}) => {{ {CHECK} }});\n"


@pytest.mark.parametrize(
    ("body", "hook", "percent"),
    [
        (CHECK, "", 100),
        (CLICK, AFTERWARDS, 100),
        ("await page.waitForURL('/error');", "", 100),
        (f"expect(1).toBe(1); {CHECK}", "", 100),
        ("await expect.poll(() => page.title()).toBe('No');", "", 100),
        (f"try {{ {CHECK} }} catch (error) {{ log(); throw error; }}", "", 100),
        (CLICK, "", 0),
        ("expect(true).toBe(true);", "", 0),
        ("expect(page.getByRole('alert'));", "", 0),
        (f"try {{ {CHECK} }} catch {{}}", "", 0),
    ],
)
def test_only_a_test_that_can_fail_covers_a_failure_path(tmp_path, body, hook, percent):
    document = audit(tmp_path, spec(hook, case("rejects an invalid card", body)))
    assert signal(document, "failure-paths")["value"] == percent


@pytest.mark.parametrize(
    ("call", "helpers", "found"),
    [
        ("looksRight", "[]", ["features/shop.feature:2"]),
        ("looksRight", '["looksRight"]', []),
        ("verifyCart", "[]", []),
    ],
)
def test_a_helper_that_check_takes_for_an_assertion_is_one(tmp_path, call, helpers, found):
    steps = f"import {{ {call} }} from 'kit';\nThen('it works', async () => {{ await {call}(); }});"
    files = cucumber("Scenario: A\n  Then it works\n", steps)
    files["suitewise.config.json"] = f'{{ "assertionHelpers": {helpers} }}'
    assert cited(audit(tmp_path, files), "cannot-fail") == found


def test_a_locator_is_read_in_the_class_that_it_is_inherited_from(tmp_path):
    pages = """class Base { constructor(page: Page) { this.done = page.getByText('Done'); } }
export class Cart extends Base {}"""
    test = case("a", "await expect(new Cart(page).done).toBeVisible();")
    files = spec("import { Cart } from './cart';\n", test)
    files["tests/cart.ts"] = f"import type {{ Page }} from '@playwright/test';\n{pages}"
    assert signal(audit(tmp_path, files), "inexact-assertions")["value"] == 0


@pytest.mark.parametrize(
    ("step", "percent"),
    [
        ("await page.getByLabel('Name').clear();", 100),
        ("await page.mouse.down();", 100),
        ("cache.clear();", 0),
    ],
)
def test_an_action_is_what_the_model_calls_one(tmp_path, step, percent):
    hook = f"test.beforeEach(async ({{ page }}) => {{ {step} }});\n"
    assert signal(audit(tmp_path, spec(hook, case())), "ui-setup")["value"] == percent


@pytest.mark.parametrize(
    ("request_", "writes"),
    [
        ("fetch('/a', { method: 'POST' })", True),
        ("request.fetch('/a', PUT)", True),
        ("request.fetch('/a', { method: process.env.HOW })", True),
        ("fetch('/a', { method: 'GET' })", False),
        ("request.get('/a', { params: { method: 'card' } })", False),
    ],
)
def test_only_a_request_that_writes_sets_up_by_api(tmp_path, request_, writes):
    helper = "const PUT = { method: 'put' };\n"
    helper += f"async function open(page, request) {{ await {request_}; {CLICK} }}\n"
    hook = "test.beforeEach(async ({ page, request }) => { await open(page, request); });\n"
    document = audit(tmp_path, spec(helper, hook, case()))
    assert signal(document, "ui-setup")["value"] == (0 if writes else 100)


TIMER = "new Promise((done) => setTimeout(done, {}))"


@pytest.mark.parametrize(
    ("body", "count"),
    [
        (f"await {TIMER.format(500)};", 1),
        (f"while (!(await ready())) {{ await {TIMER.format(500)}; }}", 1),
        (f"await Promise.race([ready(), {TIMER.format(500)}]);", 0),
        (f"server.use(async (req, res) => {{ await {TIMER.format(500)}; res.end(); }});", 0),
        (f"for (let i = 1; i < 4; i++) {{ if (ok()) break; await {TIMER.format('i * 9')}; }}", 0),
    ],
)
def test_a_step_sleeps_where_a_spec_would(tmp_path, body, count):
    files = cucumber("Scenario: A\n  When it runs\n", f"When('it runs', async () => {{ {body} }});")
    assert cited(audit(tmp_path / "steps", files), "sleeps") == ["steps/shop.steps.js:2"] * count
    assert len(cited(audit(tmp_path / "spec", spec(case("a", body))), "sleeps")) == count


def test_a_sleep_that_check_reports_in_a_step_is_counted_once(tmp_path):
    steps = """import { When } from '@cucumber/cucumber'; import type { Page } from '@playwright/test';
When('I wait {int} seconds', async function (this: { page: Page }, n: number) {
  await this.page.waitForTimeout(n * 1000);
});"""
    feature = "Feature: Shop\nScenario: A\n  When I wait 2 seconds\n"
    document = audit(tmp_path, {"features/a.feature": feature, "features/steps.ts": steps})
    assert cited(document, "sleeps") == ["features/a.feature:3"]

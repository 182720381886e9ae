"""A score is earned by what running tests do, in proportion to the suite."""

import pytest

from tests.support.audit import (
    CHECK,
    CLICK,
    IMPORTS,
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

AXE = "import AxeBuilder from '@axe-core/playwright';\n"
SCAN = "await new AxeBuilder({ page }).analyze()"
MERITS = (
    f"expect(({SCAN}).violations).toEqual([]);",
    "await page.keyboard.press('Tab');",
    "await expect.soft(page.getByRole('link')).toBeFocused();",
    "await expect(page).toHaveScreenshot();",
    "await expect(page.getByTestId('price')).toHaveText('$5.00');",
    "await page.route('**/pay', (route) => route.fulfill({ json: {} }));",
    "await page.context().addCookies([{ name: 'session', value }]);",
    "await page.setViewportSize({ width: 375, height: 600 });",
    *[CHECK] * 30,
)
GOOD = " ".join(MERITS)
TITLE = "rejects a price over the limit on mobile, accessibly @smoke"
WEAK = ("await page.waitForTimeout(500);", "await expect(page.getByRole('main')).toBeVisible();")
TESTS = "".join(case(f"opens {n}", *WEAK) for n in range(2)) + case("closes", CLICK, CHECK)
CHROME = "{ name: 'chrome', use: devices['Desktop Chrome'] }"
SUITE = spec(AXE, TESTS) | config(f"testDir: 'tests', projects: [{CHROME}]")


def many(head="test", body=MERITS, name="tests/b.spec.ts"):
    return spec(AXE, *(case(f"{TITLE} {n}", *body, head=head) for n in range(40)), name=name)


def with_project(choice):
    shown = "trace: 'on', video: 'on', storageState: 'user.json'"
    more = (
        f"{{ name: 'smoke', {choice}, use: {{ ...devices['{device}'], {shown} }} }}"
        for device in ("iPhone 14", "Desktop Firefox")
    )
    return config(f"testDir: 'tests', projects: [{CHROME}, {', '.join(more)}]")


def scores(document):
    found = {each["number"]: each["score"] or 0 for each in document["categories"]}
    return found | {"overall": document["summary"]["overallScore"]}


FIXTURES = f"""import {{ test as base, expect }} from '@playwright/test';\n{AXE}
export const test = base.extend({{ a: async ({{ page }}, use) => {{ {GOOD} await use(1); }} }});"""
DEAD = {
    "helper": {"tests/unused.ts": f"{IMPORTS}{AXE}export async function f(page) {{ {GOOD} }}"},
    "local function": spec(AXE, TESTS, f"async function unused(page) {{ {GOOD} }}\n"),
    "fixture": {"tests/fixtures.ts": FIXTURES},
    "after return": spec(AXE, TESTS.replace(CHECK, f"{CHECK} return; {GOOD}")),
    "if false": spec(AXE, TESTS.replace(CHECK, f"if (false) {{ {GOOD} }} {CHECK}")),
    "unasserted scan": spec(AXE, TESTS.replace(CLICK, f"const r = {SCAN}; console.log(r);")),
    "skipped": many("test.skip"),
    "fixme inside": many(body=("test.fixme();", *MERITS)),
    "empty": many(body=("",)),
    "outside testDir": many(name="old/b.spec.ts"),
    "project with no file": with_project("testMatch: 'none'"),
    "project with no test": with_project("grep: /@never/"),
}


@pytest.mark.parametrize("added", DEAD.values(), ids=DEAD)
def test_what_never_runs_raises_no_score(tmp_path, added):
    before, after = (
        scores(audit(tmp_path / "a", SUITE)),
        scores(audit(tmp_path / "b", SUITE | added)),
    )
    assert {key: after[key] for key in after if after[key] > before[key]} == {}


def test_the_same_code_earns_when_it_runs(tmp_path):
    before, after = (
        scores(audit(tmp_path / "a", SUITE)),
        scores(audit(tmp_path / "b", SUITE | many())),
    )
    assert all(after[key] > before[key] for key in (1, 2, 3, 7, 10, 11, 12, 14, 17, "overall"))


def test_a_step_that_no_scenario_uses_earns_nothing(tmp_path):
    steps = "Then('it works', () => expect($('a')).toHaveText('A'));\n"
    unused = "Then('it is mocked', async () => { await browser.mock('**/pay'); });\n"
    feature = "Scenario: A\n  Then it works\n@skip\nScenario: B\n  Then it is mocked\n"
    assert cited(audit(tmp_path, cucumber(feature, steps + unused)), "mocks") == ["wdio.conf.js:1"]


@pytest.mark.parametrize(
    "files",
    [
        many("test.skip"),
        spec(case(head="test.skip")),
        spec(case()) | config("testMatch: '*.e2e.ts'"),
    ],
    ids=["all skipped", "the only one skipped", "none collected"],
)
def test_a_suite_in_which_nothing_runs_has_only_its_health(tmp_path, files):
    document = audit(tmp_path, files)
    assert (document["summary"]["scored"], document["summary"]["overallScore"]) == (1, 1)


@pytest.mark.parametrize("others", [1, 30])
def test_one_match_earns_no_4(tmp_path, others):
    plain = (case(f"tax {n}") for n in range(others))
    document = audit(tmp_path, spec(AXE, case(TITLE, *MERITS), *plain))
    assert max(scores(document)[number] for number in (1, 3, 7, 10, 11, 12, 14, 17)) < 4


@pytest.mark.parametrize(
    "route", ["'**/app/main.tsx*', (r) => r.abort()", "'**/api/*', (r) => r.continue()"]
)
def test_a_spy_or_a_mock_of_ones_own_file_is_no_isolation(tmp_path, route):
    document = audit(tmp_path, spec(case("a", f"await page.route({route});", CHECK)))
    assert signal(document, "mocks")["value"] == 0


@pytest.mark.parametrize(
    ("check", "score"),
    [
        ("page.getByText(text.discountApplied)).toBeVisible()", 2),
        ("page.getByText('Discount applied')).toBeVisible()", 2),
        ("page.getByTestId('discount')).toHaveText(text.discountApplied)", 2),
        ("page.getByText('$5.00')).toBeVisible()", 5),
        ("page.getByText(price)).toBeVisible()", 5),
    ],
)
def test_a_toast_is_no_exact_amount(tmp_path, check, score):
    text = "const text = { discountApplied: 'Your coupon was applied' };\n"
    document = audit(tmp_path, spec(text, case("a coupon", f"await expect({check};")))
    assert category(document, 3)["score"] == score


@pytest.mark.parametrize(
    "data",
    [
        "email: 'nonexistent@example.com', password: 'Tr0ub4dor&3'",
        "email: 'ann@shop.test', password: 'somepassword'",
        "email: 'ann@shop.test', password: 'Password123!'",
    ],
)
def test_a_made_up_password_is_in_no_plan(tmp_path, data):
    post = f"await request.post('/sign-in', {{ data: {{ {data} }} }});"
    document = audit(tmp_path, spec(*(case(f"headers {n}", post, CHECK) for n in range(3))))
    assert category(document, 5)["score"] >= 4
    assert all(5 not in step["categories"] for step in document["actionPlan"])


def test_a_gherkin_step_is_what_its_definition_does(tmp_path):
    steps = """When(/^I click (.*)$/, async (s) => { await $(s).click(); });
When(/^I pause (.*)$/, async (ms) => { await browser.pause(ms); });
When('I wait {int} seconds', async (n) => { await $('a').waitForExist({ timeout: n }); });
Then(/^I see (.*)$/, async (s) => { await expect($(s)).toBeDisplayed(); });
"""
    lines = ("When I pause 2000", "And I wait 5 seconds", "Then I see a", *["And I click b"] * 4)
    document = audit(tmp_path, cucumber("Scenario: A\n" + "\n".join(lines), steps))
    assert cited(document, "sleeps") == ["features/shop.feature:3"]
    assert category(document, 14)["score"] is None


def test_a_password_on_one_branch_of_a_helper_is_no_sign_in(tmp_path):
    pay = "async function pay(page, how) { if (how) await page.fill('#login_password', KEY); }\n"
    document = audit(tmp_path, spec(pay, case("buys", "await pay(page);", CHECK)))
    assert category(document, 12)["score"] is None


def test_a_command_that_runs_the_tests_is_cited_before_one_that_is_named_so(tmp_path):
    files = spec(case()) | workflow("run: make test-ui", "run: npx playwright test")
    assert cited(audit(tmp_path, files), "runs-in-ci") == [".github/workflows/e2e.yml:6"]


@pytest.mark.parametrize(("count", "effort"), [(5, "S"), (6, "M"), (26, "L")])
def test_effort_is_the_number_of_places(tmp_path, count, effort):
    plan = audit(tmp_path, spec(*(case(f"t {n}", *WEAK) for n in range(count))))["actionPlan"]
    [step] = (each for each in plan if "sleeps" in each["title"])
    assert (step["places"], step["effort"]) == (count, effort)
    assert "`tests/a.spec.ts:3`" in step["how"]


def test_advice_is_for_the_suites_own_tools_and_files(tmp_path):
    gitlab = {".gitlab-ci.yml": "e2e:\n  script: npx playwright test\n"}
    wdio = cucumber("Scenario: A\n  When I wait 5 seconds\n")
    ours, theirs = (
        " ".join(step["how"] for step in audit(tmp_path / name, files)["actionPlan"])
        for name, files in (("a", SUITE | gitlab), ("b", wdio))
    )
    assert "`playwright.config.ts:2`" in ours and "when: always" in ours
    assert "WebdriverIO" not in ours and "upload-artifact" not in ours
    assert "`wdio.conf.js:1`" in theirs and "waitForDisplayed" in theirs and "page." not in theirs


def test_the_screens_that_have_baselines_are_named(tmp_path):
    shot = "await page.goto('/cart'); await expect(page).toHaveScreenshot('full.png');"
    assert audit(tmp_path, spec(case("a full cart", shot)))["screens"] == [
        {"address": "/cart", "baseline": "full.png", "title": "a full cart"}
        | {"path": "tests/a.spec.ts", "line": 2}
    ]


def test_any_number_of_cores_gives_the_same_report(tmp_path):
    files = SUITE | {f"tests/{n}.spec.ts": IMPORTS + AXE + case(TITLE, *MERITS) for n in range(30)}
    assert audit(tmp_path, files, "-j", "2") == audit(tmp_path, files, "-j", "1")

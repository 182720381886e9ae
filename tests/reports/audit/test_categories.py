"""For each category, a suite that scores low and one that scores high."""

import pytest

from tests.support.audit import CHECK, CLICK, audit, case, category, config, spec, workflow

RUN = "run: npx playwright test"
UPLOAD = "{ uses: actions/upload-artifact@v4, if: always(), with: { path: playwright-report } }"
ARTIFACTS = """reporter: 'html',
use: { trace: 'retain-on-failure', video: 'retain-on-failure', screenshot: 'only-on-failure' }"""
MATRIX = """projects: [
  { name: 'smoke', grep: /@smoke/, use: { ...devices['Desktop Chrome'] } },
  { name: 'firefox', use: { ...devices['Desktop Firefox'] } },
  { name: 'phone', use: { ...devices['iPhone 15'] } },
]"""
SIGN_IN = (
    "await page.getByLabel('Email').fill('ann@shop.test');",
    "await page.getByLabel('Password').fill('Tr0ub4dor&3');",
    "await page.getByRole('button', { name: 'Sign in' }).click();",
)
SLEEP = "await page.waitForTimeout(500);"
SOFT = CHECK.replace("expect(", "expect.soft(")
ROUTE = (
    "await page.route('**/%s', (route) => route.fulfill({ json: route.request().postDataJSON() }));"
)
SHOT = "await expect(page).toHaveScreenshot();"
FIXTURES = """import { test as base } from '@playwright/test';
export const test = base.extend({
  cart: async ({ page }, use) => { await use(page); },
  user: async ({}, use) => { await use('ann'); },
});
"""
AXE = "import AxeBuilder from '@axe-core/playwright';\n"
PLAIN = spec(case())
WITH_CART = "import { test } from '../fixtures';\n" + case().replace("request", "cart")

SUITES = {
    1: (
        PLAIN,
        spec(*map(case, ("buys", "rejects a card", "fails at the limit", "stops at the maximum"))),
    ),
    2: (spec(case("a", "expect(await page.getByRole('main').isVisible()).toBe(true);")), PLAIN),
    3: (
        spec(case("adds tax", "expect(Math.abs(total - 21.59)).toBeLessThanOrEqual(0.01);")),
        spec(case("adds tax", "await expect(page.getByTestId('tax')).toHaveText('$1.60');")),
    ),
    4: (spec(case("does everything", *[CLICK, CHECK] * 11)), spec(case("a", CLICK, CHECK))),
    5: (
        spec(f"test.beforeEach(async ({{ page }}) => {{ {' '.join(SIGN_IN)} }});\n", case()),
        spec(case("a", "await page.getByLabel('Password').fill(process.env.PASSWORD);", CHECK)),
    ),
    6: (spec(case("a", SLEEP, CLICK, SLEEP, CLICK, SLEEP, CHECK)), PLAIN),
    7: (
        spec(case("menu @mobile")) | config(),
        spec(case("menu @mobile"), case("bar")) | config(MATRIX),
    ),
    8: (spec(case("a"), case("b", head="test.skip"), case("c", head="test.fixme")), PLAIN),
    9: (
        PLAIN | config(ARTIFACTS) | workflow(f"{RUN} || true", UPLOAD),
        PLAIN | config(ARTIFACTS) | workflow(RUN, UPLOAD),
    ),
    10: (
        PLAIN,
        spec(
            AXE,
            case(
                "home is accessible",
                "expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);",
                "await page.keyboard.press('Tab');",
                "await expect(page.getByRole('link')).toBeFocused();",
            ),
        ),
    ),
    11: (
        spec(case("a @PaypalDependent"), case("b @FedExDependent")),
        spec(case("a", ROUTE % "pay", ROUTE % "ship", ROUTE % "promo", CHECK)),
    ),
    12: (
        spec(case("a", *SIGN_IN, CHECK), case("b", *SIGN_IN, CHECK)),
        PLAIN | config("use: { storageState: 'user.json' }"),
    ),
    13: (PLAIN, {"fixtures/index.ts": FIXTURES, "tests/a.spec.ts": WITH_CART}),
    14: (spec(case("a", *[CHECK] * 4)), spec(case("a", *[SOFT] * 4))),
    15: (
        PLAIN | config("fullyParallel: true, workers: process.env.CI ? 1 : 4"),
        PLAIN | config("workers: process.env.CI ? 4 : 1"),
    ),
    16: (
        PLAIN | config("projects: [{ use: devices['Desktop Chrome'] }]"),
        spec(case("opens @smoke")) | config(MATRIX),
    ),
    17: (
        spec(case("a", "await page.screenshot({ path: 'a.png' });", CHECK)),
        spec(case("a", SHOT, SHOT, SHOT))
        | {"tests/a.spec.ts-snapshots/a.png": b"", "README.md": "Run with --update-snapshots."},
    ),
    18: (PLAIN | config(), PLAIN | config(ARTIFACTS) | workflow(RUN, UPLOAD)),
}


@pytest.mark.parametrize("number", range(1, 19))
def test_a_low_score_cites_real_lines_and_says_what_to_do(tmp_path, number):
    found = category(audit(tmp_path, SUITES[number][0]), number)
    assert found["score"] == (2 if number == 15 else 1)
    assert found["impact"] and found["recommendations"]
    for signal in (each for each in found["signals"] if each["score"] < 5):
        assert signal["evidence"]
        for place in signal["evidence"]:
            assert (tmp_path / place["path"]).read_text().splitlines()[place["line"] - 1].strip()


@pytest.mark.parametrize("number", range(1, 19))
def test_a_high_score(tmp_path, number):
    found = category(audit(tmp_path, SUITES[number][1]), number)
    assert found["score"] == 5, found["signals"][0]
    assert found["recommendations"] == []

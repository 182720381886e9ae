"""Each sleep here has a length of its own, and each locator a text, by which a test names it."""

import re

import pytest

from suitewise import Workspace
from suitewise.model.reached import ReachedCode, ReachedFindings, code_reached
from suitewise_rules import RULES
from tests.support.model import read_tests

SUPPORT = {
    "cart.ts": """\
import { type Page } from '@playwright/test';
export class Base {
  constructor(protected page: Page) {}
  async settle() { await this.page.waitForTimeout(101); }
}
export class Cart extends Base {
  readonly row = this.page.locator('div > .n102');
  constructor(page: Page) {
    super(page);
    this.total = page.locator('div > .n103');
  }
  get badge() { return this.page.locator('div > .n104'); }
  async add() { await this.settle(); await this.row.click(); }
  async dead() { await this.page.waitForTimeout(105); }
}
export async function again(page: Page) { await page.waitForTimeout(106); await again(page); }
""",
    "fixtures.ts": """\
import { test as base, expect as plain } from '@playwright/test';
import { Cart } from './cart';
export const test = base.extend({
  cart: async ({ page }, use) => { await use(new Cart(page)); },
  seeded: async ({ page }, use) => { await use(1); await page.waitForTimeout(201); },
  user: async ({ seeded }, use) => { await use(2); },
  tools: async ({ page }, use) => {
    await use({
      one: async () => { await page.waitForTimeout(202); },
      two: async () => { await page.waitForTimeout(203); },
    });
  },
});
export const expect = plain.extend({
  async toSettle(page: import('@playwright/test').Page) { await page.waitForTimeout(204); },
});
""",
}
IMPORTS = "import { test, expect } from './fixtures';\nimport { again } from './cart';\n"


def numbers(root, test):
    workspace = Workspace(root, RULES, select=["WAIT-001", "LOC-001"])
    findings = ReachedFindings(lambda path: workspace.check_file(path).findings)
    return {int(re.search(r"\d{3}", f.match)[0]) for f in findings.within(code_reached(test))}


@pytest.mark.parametrize(
    ("fixtures", "body", "expected"),
    [
        ("cart", "", set()),
        ("cart", "await cart.add();", {101, 102}),
        ("cart", "await cart.total.click();", {103}),
        ("cart", "const { total } = cart; await total.click();", {103}),
        ("cart", "await expect(cart.badge).toBeVisible();", {104}),
        ("cart", "await test.step('s', () => cart.settle());", {101}),
        ("cart", "await test.step.skip('s', () => cart.settle());", set()),
        ("cart", "const never = () => cart.dead();", set()),
        ("page", "await again(page); await page.waitForTimeout(300);", {106, 300}),
        ("user", "", {201}),
        ("tools", "await tools.one();", {202}),
        ("page", "await expect(page).toSettle();", {204}),
    ],
)
def test_what_a_test_reaches(tmp_path, fixtures, body, expected):
    spec = f"{IMPORTS}test('t', async ({{ {fixtures} }}) => {{ {body} }});"
    assert numbers(tmp_path, read_tests(tmp_path, spec, SUPPORT)[0]) == expected


NESTED = """
test.beforeEach(async ({ page }) => { await page.waitForTimeout(301); });
test.describe('d', () => {
  test.afterAll(async ({ page }) => { await page.waitForTimeout(302); });
  test('inside', async ({ page }) => { await page.waitForTimeout(303); });
  test.skip('off', async ({ page }) => { await page.waitForTimeout(304); });
});
test('outside', async () => {});
"""


def test_a_test_reaches_the_hooks_over_it_and_nothing_of_its_neighbours(tmp_path):
    reached = [numbers(tmp_path, test) for test in read_tests(tmp_path, NESTED)]
    assert reached == [{301, 302, 303}, {301, 302, 304}, {301}]


def test_only_running_tests_count_for_what_is_reached_at_all(tmp_path):
    tests = read_tests(tmp_path, NESTED)
    file, reached = tests[0].file, ReachedCode.of(tests)
    sleeps = file.api_calls("waitForTimeout")
    held = [reached.holds(file.path, file.source.position(each.call.start)) for each in sleeps]
    assert held == [True, True, True, False]

"""The scan takes a Playwright suite's facts from the model, and so agrees with `check`."""

import pytest

from tests.support.audit import CHECK, case, config, spec
from tests.support.scanning import scan

RENAMED = "import { test as scenario } from '@playwright/test';\n"


@pytest.mark.parametrize(
    ("code", "always", "conditional", "never_run"),
    [
        (case(head="test.skip"), 1, 0, 1),
        (RENAMED + case(head="scenario.fixme"), 1, 0, 1),
        (f"test.describe.serial.skip('all', () => {{ {case()} {case('b')} }});", 1, 0, 2),
        (RENAMED + case("a", "scenario.skip(isCI, 'no printer');", CHECK), 0, 1, 0),
        (case("a", "isCI && test.skip();", CHECK), 0, 1, 0),
        (case(head="test.fail"), 0, 0, 0),
    ],
)
def test_skips(tmp_path, code, always, conditional, never_run):
    result = scan(tmp_path, spec(code, case("runs")))
    skips = result.findings.get("test-quality/skipped-tests", {}).get("attributes", {})
    assert len(skips.get("unconditional", ())) == always
    assert len(skips.get("conditional", ())) == conditional
    assert result.stats["assertions"] == result.stats["test_functions"] - never_run


def test_a_skip_for_flakiness_is_a_flaky_marker(tmp_path):
    result = scan(tmp_path, spec(RENAMED, case("a", "scenario.skip(true, 'flaky on CI');", CHECK)))
    assert (result.stats["skipped_tests"], result.stats["flaky_markers"]) == (1, 1)


CART = """import { expect as must, type Page } from '@playwright/test';
export class Cart {
  constructor(private page: Page) {}
  async isShown() { await must(this.page).toHaveTitle('Cart'); await this.#isAt('/'); }
  async #isAt(url: string) { await must(this.page).toHaveURL(url); }
  async unused() { await must(this.page).toHaveTitle('Other'); }
}"""
FIXTURES = """import { test as base } from '@playwright/test'; import { Cart } from './cart';
export const test = base.extend<{ cart: Cart }>({ cart: ({ page }, use) => use(new Cart(page)) });"""


def test_the_assertions_are_those_that_running_tests_reach(tmp_path):
    test = "test('a', async ({ cart }) => { await cart.isShown(); });"
    files = {"e2e/cart.ts": CART, "e2e/fixtures.ts": FIXTURES}
    stats = scan(
        tmp_path, files | {"e2e/a.spec.ts": f"import {{ test }} from './fixtures'; {test}"}
    ).stats
    assert stats["assertions"] == 2
    assert stats["count_notes"] == [
        "assertions leaves out 1 that no running test was found to reach."
    ]


def test_a_spec_that_no_project_collects_never_runs(tmp_path):
    old = spec(case("b"), case("bare", "await page.goto('/');"), name="old/b.spec.ts")
    stats = scan(tmp_path, spec(case()) | old | config("testDir: 'tests'")).stats
    assert (stats["assertions"], stats["tests_without_assertion"]) == (1, 0)
    assert "include 2 tests that never run" in stats["count_notes"][0]


def test_a_discarded_read_cannot_fail(tmp_path):
    result = scan(tmp_path, spec(case("a", "await page.getByRole('alert').isVisible();", CHECK)))
    (found,) = result.findings["test-quality/assertion-strength"]["attributes"]["cannot_fail"]
    assert found.startswith("tests/a.spec.ts:3 ASR-107")

import pytest

from suitewise.model.assertions import Claim
from suitewise.model.setting import Setting
from suitewise.model.steps import Phase
from tests.support.checks import IMPORT
from tests.support.model import one_test, outline, read_tests

CART = """\
import { expect, type Page } from '@playwright/test';
export class Cart {
  constructor(private page: Page) {}
  async add(name: string) {
    await this.search(name);
    await this.page.getByText(name).click();
  }
  async search(name: string) {
    await this.page.getByLabel('Search').fill(name);
  }
}
"""


def test_each_kind_in_the_order_in_which_it_runs(tmp_path):
    test = one_test(
        tmp_path,
        """
        page.on('dialog', () => {});
        await page.goto('/');
        await request.post('/seed');
        await page.waitForURL('/home');
        await page.getByLabel('Name').fill(await page.title());
        await page.waitForTimeout(5);
        await somethingGlobal();
        await expect(page.getByText('Hi')).toBeVisible();
        """,
    )
    assert outline(test.steps) == [
        "listener on",
        "navigation goto",
        "request post",
        "wait waitForURL",
        "read title",
        "action fill",
        "sleep waitForTimeout",
        "unknown somethingGlobal",
        "assertion toBeVisible",
    ]


def test_a_stack_leads_from_the_test_through_page_objects(tmp_path):
    test = one_test(
        tmp_path,
        "await test.step('add', () => new Cart(page).add('Emma'));",
        above=IMPORT + "import { Cart } from './cart';",
        others={"cart.ts": CART},
    )
    stacks = [[each.call.name for each in step.stack] for step in test.steps]
    assert stacks == [["step", "add", "search", "fill"], ["step", "add", "click"]]
    assert {step.origin.name for step in test.steps} == {"add"}
    assert {step.site.module.path for step in test.steps} == {str(tmp_path / "cart.ts")}


@pytest.mark.parametrize(
    ("body", "setting"),
    [
        ("await CLICK;", Setting.PLAIN),
        ("CLICK;", Setting.UNAWAITED),
        ("if (process.env.CI) await CLICK;", Setting.CONDITION),
        ("if (await row.isVisible()) await CLICK;", Setting.CONDITION | Setting.PAGE_CONDITION),
        (
            "const n = await row.count(); if (!n) return; await CLICK;",
            Setting.CONDITION | Setting.PAGE_CONDITION,
        ),
        ("for (const n of [1, 2]) await CLICK;", Setting.LOOP),
        ("for (const n of await row.all()) await CLICK;", Setting.LOOP | Setting.PAGE_LOOP),
        ("await page.route('**', async () => { await CLICK; });", Setting.HANDLER),
        ("await expect(async () => { await CLICK; }).toPass();", Setting.RETRIED),
        ("try { await CLICK; } catch {}", Setting.CAUGHT),
        ("await CLICK.catch(() => {});", Setting.CAUGHT),
    ],
)
@pytest.mark.parametrize("click", ["row.click()", "press(row)"])
def test_the_setting_holds_inline_and_through_a_helper(tmp_path, body, setting, click):
    test = one_test(
        tmp_path,
        "const row = page.getByRole('row');\n" + body.replace("CLICK", click),
        above="async function press(target) { await target.click(); }",
    )
    assert [step.setting for step in test.steps if step.call.name == "click"] == [setting]


@pytest.mark.parametrize(
    "body",
    [
        "const saved = page.waitForResponse('/s'); await page.click('b'); await saved;",
        "await Promise.all([page.waitForResponse('/s'), page.click('b')]);",
    ],
)
def test_a_wait_that_starts_early_listens_first_and_waits_later(tmp_path, body):
    assert outline(one_test(tmp_path, body).steps) == [
        "listener waitForResponse",
        "action click",
        "wait waitForResponse",
    ]


@pytest.mark.parametrize(
    ("matcher", "claim"),
    [
        ("toBeVisible()", Claim.PRESENCE),
        ("not.toBeHidden()", Claim.PRESENCE),
        ("not.toHaveCount(0)", Claim.PRESENCE),
        ("not.toBeVisible()", Claim.ABSENCE),
        ("toHaveCount(0)", Claim.ABSENCE),
        ("toHaveText('a')", Claim.VALUE),
    ],
)
def test_an_assertion_claims_presence_absence_or_a_value(tmp_path, matcher, claim):
    (step,) = one_test(tmp_path, f"await expect(page.getByRole('row')).{matcher};").steps
    assert step.operation.assertion.claim is claim


def test_hooks_are_set_up_and_teardown(tmp_path):
    test = one_test(
        tmp_path,
        "await page.click('b');",
        above="""
        test.afterEach(({ page }) => page.reload());
        test.beforeEach(({ page }) => page.goto('/'));
        """,
    )
    phases = [(step.phase, step.call.name) for step in test.steps]
    assert phases == [(Phase.SETUP, "goto"), (Phase.BODY, "click"), (Phase.TEARDOWN, "reload")]
    assert outline(test.own_steps) == ["action click"]


def test_a_diamond_of_helpers_does_not_multiply_the_steps(tmp_path):
    helpers = "async function f0(page) { await page.click('b'); }\n" + "".join(
        f"async function f{n}(page) {{ await f{n - 1}(page); await f{n - 1}(page); }}\n"
        for n in range(1, 31)
    )
    steps = outline(one_test(tmp_path, "await f30(page); await page.reload();", helpers).steps)
    assert len(steps) < 4000
    assert (steps[0], steps[-2], steps[-1]) == ("action click", "unknown f29", "navigation reload")


def test_recursion_ends_in_an_unknown_step(tmp_path):
    helper = "async function next(page) { await page.click('b'); await next(page); }"
    steps = outline(one_test(tmp_path, "await next(page);", helper).steps)
    assert steps[-1] == "unknown next"
    assert set(steps[:-1]) == {"action click"}


@pytest.mark.parametrize(
    ("arguments", "tags"),
    [
        ("TITLE", ["@smoke"]),
        ("`pays ${SMOKE}`", ["@smoke"]),
        ("`pays @smoke @shard-${process.pid}`", ["@smoke"]),
        ("numbered(12, 'pays @smoke')", ["@smoke"]),
        ("'pays', { ...DETAILS }", ["@smoke", "@slow"]),
        ("'pays', { tag: DETAILS.tag }", ["@smoke", "@slow"]),
        ("'pays', { tag: SMOKE, ...linked(12) }", ["@smoke"]),
        ("'pays', process.env.CI ? { tag: SMOKE } : {}", []),
        ("'pays', { tag: process.env.CI ? '@smoke' : '@slow' }", []),
    ],
)
def test_tags_are_those_that_it_surely_has(tmp_path, arguments, tags):
    (test,) = read_tests(
        tmp_path,
        f"""
        const SMOKE = '@smoke', TITLE = 'pays @smoke', DETAILS = {{ tag: [SMOKE, '@slow'] }};
        test({arguments}, async () => {{}});
        """,
    )
    assert test.tags == tags


def test_title_tags_and_skip(tmp_path):
    paid, parked = read_tests(
        tmp_path,
        """
        test.describe('Cart @shop', { tag: '@slow' }, () => {
          test('pays', { tag: ['@smoke'] }, async () => {});
          // The voucher service is down, SHOP-12
          test.skip('redeems', async () => {});
        });
        """,
    )
    assert paid.full_title == "Cart @shop > pays"
    assert set(paid.tags) == {"@shop", "@slow", "@smoke"}
    assert (paid.runs, paid.skip) == (True, None)
    assert not parked.runs
    assert parked.skip[1:] == ("The voucher service is down, SHOP-12", "SHOP-12")

import pytest

from tests.support.command_line import CONFIG, suitewise
from tests.support.project import write_files
from tests.support.reports import FORBIDDEN_KEYS, keys_in

IMPORT = "import { expect, test, type Page } from '@playwright/test';\n"
CART = """import type { Page } from '@playwright/test';
export class Cart {
  constructor(readonly page: Page) { this.total = page.getByText('Total'); }
  async open() { await this.page.goto('/cart'); }
  async payNow() { await this.page.getByText('Pay').click(); }
}
"""
HELPERS = IMPORT + "export async function signIn(page: Page) { await page.goto('/in'); }\n"
ALL = {"Cart.total", "Cart.payNow", "signIn"}


def spec(body="", top=""):
    return (
        f"{IMPORT}import {{ Cart }} from './cart';\n{top}\n"
        f"test('t', async ({{ page }}) => {{ const cart = new Cart(page); await cart.open(); {body} }});"
    )


@pytest.fixture
def unused(tmp_path):
    base = {"playwright.config.ts": CONFIG, "cart.ts": CART, "helpers.ts": HELPERS}

    def names(files, *args):
        write_files(tmp_path, {**base, "a.spec.ts": spec(), **files})
        document = suitewise("unused", "--json", *args, cwd=tmp_path).json
        return {each["name"] for each in document["unused"]}

    return names


def test_the_list(unused, tmp_path):
    assert unused({}) == ALL
    outcome = suitewise("unused", cwd=tmp_path)
    assert outcome.code == 0
    assert "cart.ts\n  3  field   Cart.total\n  5  method  Cart.payNow\n" in outcome.out
    document = suitewise("unused", "helpers.ts", "--json", cwd=tmp_path).json
    assert document["unused"] == [
        {"kind": "function", "name": "signIn", "path": "helpers.ts", "line": 2}
    ]
    assert not FORBIDDEN_KEYS & set(keys_in(document))


def test_from_a_folder_of_helpers_the_specs_above_still_count(unused, tmp_path):
    user = spec("await signIn(page);", "import { signIn } from './support/helpers';")
    unused({"support/helpers.ts": HELPERS, "a.spec.ts": user})
    assert "Nothing was found to be unused" in suitewise("unused", cwd=tmp_path / "support").out


def test_no_suite_is_a_failure(tmp_path):
    assert suitewise("unused", cwd=tmp_path).failure == ".: no Playwright suite code was found"


@pytest.mark.parametrize(
    ("body", "top"),
    [
        ("await cart.payNow();", ""),
        ("await mystery().payNow();", ""),
        ("await Promise.all([1].map(cart.payNow.bind(cart)));", ""),
        ("const { payNow } = cart;", ""),
        ("let f; ({ payNow: f } = cart);", ""),
        ("await cart['payNow']();", ""),
        ("for (const name of ['payNow']) await cart[name]();", ""),
        ("await cart[process.env.ACTION]();", ""),
        ("await run(cart, process.env.A);", "import { run } from './run';"),
        ("await drive(cart);", "import { drive } from 'some-package';"),
        ("await drive({ cart });", "import { drive } from './missing';"),
        ("await new Proxy(cart, {}).anything();", ""),
        ("", "test.skip('s', async ({ page }) => { await new Cart(page).payNow(); });"),
        ("await pay(cart);", "class Till { payNow() {} }\nconst pay = (it: Till) => it.payNow();"),
    ],
)
def test_a_member_that_may_be_called_is_left_alone(unused, body, top):
    run = "export const run = (object, name) => object[name]();"
    assert "Cart.payNow" not in unused({"a.spec.ts": spec(body, top), "run.ts": run})


@pytest.mark.parametrize(
    ("body", "top"),
    [
        ("await signIn(page);", "import { signIn } from './helpers';"),
        ("await go(page);", "import { signIn as go } from './barrel';"),
        ("await all.signIn(page);", "import * as all from './barrel';"),
        ("for (const f of Object.values(all)) await f(page);", "import * as all from './barrel';"),
        ("await all[process.env.A](page);", "import * as all from './helpers';"),
        ("await signIn(page);", "const { signIn } = require('./helpers');"),
        ("await (await import('./helpers')).signIn(page);", ""),
        ("await signIn(page);", "import { signIn } from '@unknown/alias';"),
        ("", "import { signIn } from './helpers';\ntest.beforeEach(signIn);"),
        ("", "import { signIn } from './helpers';\ntype T = ReturnType<typeof signIn>;"),
    ],
)
def test_a_helper_that_may_be_called_is_left_alone(unused, body, top):
    files = {"a.spec.ts": spec(body, top), "barrel.ts": "export * from './helpers';"}
    assert unused(files) == ALL - {"signIn"}


USE = "import { signIn } from '../helpers';\nsignIn(null);"


@pytest.mark.parametrize(
    "files",
    [
        {"scripts/seed.ts": USE},
        {"old/b.spec.ts": USE, "suitewise.config.json": '{"exclude": ["old/**"]}'},
        {"old/b.spec.ts": IMPORT + "import { signIn } from '../helpers';\ntest('x', ( => signIn(;"},
        {"old/b.spec.ts": USE.encode("utf-16")},
        {"b.spec.ts": IMPORT + "test('x', async () => { await import(process.env.A); });"},
        {"playwright.config.ts": CONFIG.replace("use:", "globalSetup: './helpers', use:")},
        {"package.json": '{"name": "kit", "exports": "./helpers.ts"}'},
    ],
)
def test_uses_from_outside_the_suite_count(unused, files):
    assert "signIn" not in unused(files)


def test_a_published_package_keeps_what_it_may_hand_out(unused):
    entry = "import { Cart } from '../cart';\nexport const make = (page) => new Cart(page);"
    files = {"package.json": '{"name": "kit", "main": "dist/index.js"}', "src/index.ts": entry}
    assert unused(files) == {"signIn"}
    assert unused({"package.json": '{"private": true, "main": "dist/index.js"}'}) >= ALL


def test_what_only_unused_code_uses_is_unused_too(unused):
    dead = "import { Cart } from './cart';\nexport const buy = (c: Cart) => c.payNow() && buy(c);"
    idle = "import { signIn, buy } from './helpers';"
    assert unused({"helpers.ts": HELPERS + dead, "a.spec.ts": spec("", idle)}) == {*ALL, "buy"}


def test_a_namesake_on_another_object_is_no_use(unused):
    other = "class Till { payNow() {} }"
    cart = CART.replace("async payNow", "async reload() {}\n async payNow")
    files = {"a.spec.ts": spec("new Till().payNow(); await page.reload();", other), "cart.ts": cart}
    assert unused(files) == {*ALL, "Cart.reload"}


def test_inheritance(unused):
    top = """class Base { async go() { await this.ready(); } async ready() {} async idle() {} }
    class Home extends Base { async ready() { await super.ready(); } toString() {} }
    class Never { a() {} b() {} }
    import { Thing } from 'some-package';
    class Plugin extends Thing { onStart() {} }"""
    found = unused({"a.spec.ts": spec("await new Home().go(); new Plugin();", top)})
    assert found - ALL == {"Base.idle", "Never"}


def test_fields_that_are_parameters_and_plain_data(unused):
    top = """class Menu { name = 'x';
      constructor(page: Page, readonly bar = page.getByRole('menu'), readonly item = bar.first()) {} }"""
    assert unused({"a.spec.ts": spec("new Menu(page);", top)}) - ALL == {"Menu.item"}


def test_decorators(unused):
    top = """import { Given } from 'playwright-bdd/decorators';
    const step = (target) => function (...args) { return test.step('s', () => target.call(this, ...args)); };
    class Steps {
      @Given('a cart')
      async given() {}
    }
    class Inline { @Given('a till') async given() {} }
    class Menu {
      @step
      async idle() {}
    }"""
    assert unused({"a.spec.ts": spec("new Menu();", top)}) - ALL == {"Menu.idle"}


FIXTURES = """import { test as base } from '%s';
import { signIn } from './helpers';
export const test = base.extend({
  idle: async ({ page }, use) => { await signIn(page); await use(1); },
  inner: async ({}, use) => { await use(1); },
  outer: async ({ inner }, use) => { await use(inner); },
  always: [async ({}, use) => { await use(1); }, { auto: true }],
  role: ['admin', { option: true }],
  storageState: async ({}, use) => { await use('s.json'); },
});"""


@pytest.mark.parametrize(
    ("base", "wanted"), [("@playwright/test", {"idle", "signIn"}), ("playwright-kit", set())]
)
def test_fixtures(unused, base, wanted):
    user = "import { test } from './fixtures';\ntest('t', async ({ outer }) => {});"
    assert (
        unused({"fixtures.ts": FIXTURES % base, "b.spec.ts": user})
        - {
            "Cart.total",
            "Cart.payNow",
        }
        == wanted
    )


def test_commonjs(unused):
    helpers = """const { expect } = require('@playwright/test');
    function used() {} function idle() {} function renamed() {}
    module.exports = { used, idle, other: renamed };"""
    user = "const h = require('./old.js');"
    files = {"old.js": helpers, "a.spec.ts": spec("h.used(); h.other();", user)}
    assert unused(files) - ALL == {"idle"}


def test_what_playwright_loads_by_its_path_is_left_alone(unused):
    files = {
        "reporter.ts": IMPORT + "export default class Log { onEnd() {} }",
        "setup.ts": IMPORT + "async function setUp() {}\nexport default setUp;",
        "old.js": "require('@playwright/test');\nfunction down() {}\nmodule.exports = down;",
    }
    assert unused(files) == ALL


def test_a_call_that_could_go_anywhere_is_named(unused, tmp_path):
    assert unused({"a.spec.ts": spec("const seen = new Set(); seen[process.env.A](1);")}) == ALL
    top = "export const run = (object, name) => object[name]();"
    assert unused({"a.spec.ts": spec("run(find(), process.env.A);", top)}) == {"signIn"}
    assert "picked by name at a.spec.ts:3" in suitewise("unused", "--json", cwd=tmp_path).out
